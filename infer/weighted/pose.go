package weighted

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// The network sees only a glyph's shape. Its pose counts only between classes that
// the network could not tell apart, such as o and O, and never changes how likely
// those are together. So a picture that is cropped otherwise costs nothing else.

// traits lists what can be measured of a pose. Their order is stored in models.
var traits = [...]struct {
	name string
	// leastSpread stands in for what a few examples cannot show.
	leastSpread float64
	// merit favours the size in the picture, which holds at any resolution.
	merit float64
}{
	{"size in the picture", 0.06, 1},
	{"size in pixels", 0.06, 0.8},
	{"place across the picture", 0.03, 1},
	{"place down the picture", 0.03, 1},
	{"slant", 0.06, 1},
}

// measures holds a number for each of the traits.
type measures [len(traits)]float64

func measure(p sample.Pose) (_ measures, known bool) {
	return measures{exact.Log(float64(p.Size)), exact.Log(float64(p.Pixels)), float64(p.X), float64(p.Y), float64(p.Slant)},
		p.Size > 0 && p.Pixels > 0
}

// lookalikes are classes of one shape, with the normal distributions of their poses.
type lookalikes struct {
	classes []int
	means   []measures // of each class
	// precisions holds the inverse of each variance, or 0 for a trait that is ignored.
	precisions measures
}

// maxPoseVote is the most log-odds that a pose can take from a class, so that a
// shape that leaves no doubt still wins.
const maxPoseVote = 8

// decide shares the probability of the lookalikes among them anew, by a pose. It
// sets the shifts of their scores, and adds them.
func (l *lookalikes) decide(scores, shifts []float32, pose sample.Pose) {
	measured, known := measure(pose)
	nearest, best := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for i, class := range l.classes {
		misfit := 0.0
		for trait, mean := range l.means[i] {
			if away := measured[trait] - mean; known {
				misfit += float64(away * away * l.precisions[trait] / 2)
			}
		}
		shifts[class] = float32(min(misfit, maxWeight))
		nearest, best = min(nearest, shifts[class]), max(best, scores[class])
	}
	var before, after float64
	for _, class := range l.classes {
		shifts[class] = max(nearest-shifts[class], -maxPoseVote)
		before += exact.Exp(float64(scores[class] - best))
		after += exact.Exp(float64(scores[class] - best + shifts[class]))
	}
	for _, class := range l.classes {
		shifts[class] += float32(exact.Log(before / after))
		scores[class] += shifts[class]
	}
}

// A poseTally sums the measures of a class's examples.
type poseTally struct {
	count         float64
	sums, squares measures
}

func (t *trainer) tallyPoses(class int) (tally poseTally) {
	for _, e := range t.sampler.pools[class].examples {
		if measured, known := measure(t.set.At(int(e.first)).Pose); known {
			tally.count++
			for trait, value := range measured {
				tally.sums[trait] += value
				tally.squares[trait] += float64(value * value)
			}
		}
	}
	return tally
}

func (p *poseTally) mean(trait int) float64 { return p.sums[trait] / p.count }

// variance returns that of a trait within the classes.
func variance(trait int, tallies ...poseTally) float64 {
	var scatter, freedom float64
	for _, p := range tallies {
		scatter, freedom = scatter+p.squares[trait]-float64(p.sums[trait]*p.mean(trait)), freedom+p.count-1
	}
	return max(scatter/max(1, freedom), traits[trait].leastSpread*traits[trait].leastSpread)
}

// tellingTrait returns the trait that best parts two classes, if any does so by
// more standard deviations than chance would.
func tellingTrait(a, b poseTally) (best int, tells bool) {
	if min(a.count, b.count) == 0 {
		return 0, false
	}
	least := 1.5 + 4/math.Sqrt(min(a.count, b.count))
	for trait := range traits {
		if apart := traits[trait].merit * math.Abs(a.mean(trait)-b.mean(trait)) / math.Sqrt(variance(trait, a, b)); apart > least {
			best, least, tells = trait, apart, true
		}
	}
	return best, tells
}

// confusedShare of the patterns of two classes must be taken for the other for
// their shape not to be enough.
const confusedShare = 0.15

// unshown patterns count as right, so that a few errors in a short training prove nothing.
const unshown = 200

// findLookalikes groups the classes that the network still confused at the end of
// its training, and that a trait tells apart.
func (t *trainer) findLookalikes() (groups []lookalikes) {
	for _, pair := range slices.SortedFunc(maps.Keys(t.confused), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		if float64(t.confused[pair]) < confusedShare*float64(t.shown[pair[0]]+t.shown[pair[1]]+unshown) {
			continue
		}
		trait, tells := tellingTrait(t.tallyPoses(pair[0]), t.tallyPoses(pair[1]))
		if !tells {
			continue
		}
		joined := lookalikes{classes: pair[:]}
		joined.precisions[trait] = 1
		groups = append(slices.DeleteFunc(groups, joined.absorb), joined)
	}
	for i := range groups {
		groups[i].fit(t)
	}
	return groups
}

// absorb takes in the classes and traits of a group that has a class in common, and reports whether it did.
func (l *lookalikes) absorb(other lookalikes) bool {
	if !slices.ContainsFunc(other.classes, func(class int) bool { return slices.Contains(l.classes, class) }) {
		return false
	}
	l.classes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.classes, other.classes))))
	for trait, precision := range other.precisions {
		l.precisions[trait] += precision
	}
	return true
}

func (l *lookalikes) fit(t *trainer) {
	var tallies []poseTally
	l.means = make([]measures, len(l.classes))
	for i, class := range l.classes {
		tallies = append(tallies, t.tallyPoses(class))
		for trait := range traits {
			l.means[i][trait] = tallies[i].mean(trait)
		}
	}
	for trait := range traits {
		if l.precisions[trait] > 0 {
			l.precisions[trait] = 1 / variance(trait, tallies...)
		}
	}
}

// describeLookalikes returns a text such as `"O", "o" by size in the picture`.
func (m *Model) describeLookalikes() string {
	var clauses []string
	for _, l := range m.lookalikes {
		var labels, used []string
		for _, class := range l.classes {
			labels = append(labels, fmt.Sprintf("%q", m.classes[class]))
		}
		for trait, precision := range l.precisions {
			if precision > 0 {
				used = append(used, traits[trait].name)
			}
		}
		clauses = append(clauses, strings.Join(labels, ", ")+" by "+strings.Join(used, " and "))
	}
	return strings.Join(clauses, "; ")
}

func (l *lookalikes) encode(w *wire.Writer) {
	w.Int(len(l.classes))
	for _, class := range l.classes {
		w.Int(class)
	}
	for _, row := range append([]measures{l.precisions}, l.means...) {
		for _, value := range row {
			w.Float(value)
		}
	}
}

func decodeLookalikes(r *wire.Reader, classes int) (l lookalikes) {
	for i := range r.Len() {
		l.classes = append(l.classes, r.Below(classes))
		r.Require(i == 0 || l.classes[i-1] < l.classes[i])
	}
	rows := make([]measures, 1+len(l.classes))
	for i := range rows {
		for trait := range traits {
			rows[i][trait] = r.Float()
			r.Require(math.Abs(rows[i][trait]) <= maxWeight && (i > 0 || rows[i][trait] >= 0))
		}
	}
	l.precisions, l.means = rows[0], rows[1:]
	return l
}
