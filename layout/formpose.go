package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/vector"
)

// A pose is a guess at how a blank lies on a page.
type pose struct {
	toBlank homography
	// support sums the likeness of the keypoints that it pairs, of which there are count. One that is like many counts for less.
	support float64
	count   int
}

// A likeness is a keypoint of a blank whose patch is like a page's.
type likeness struct {
	keypoint    int
	correlation float64
}

// A pairing has the keypoints of a page, and those of a blank that each may be.
type pairing struct {
	page, blank *keypoints
	// alike has a list for each row of the page's patches.
	alike [][]likeness
	// explained marks the rows whose best likeness is part of a pose.
	explained []bool
}

const (
	// leastLikeness is the correlation of two patches that may be the same.
	leastLikeness = 0.65
	// leastPaired is how many keypoints a pose must pair to be worth a closer look.
	leastPaired = 6
	// mostStarts bounds the search, and mostPoses the closer looks, for each size of the blank.
	mostStarts, mostPoses = 32, 4
	// The search ends sooner once a pose has paired plainShare of the blank's keypoints.
	plainShare = 0.4
	// leastSupportShare is how much of the best pose's support another must have.
	leastSupportShare = 0.7
)

// poses returns the likeliest ways that a blank lies on a page, the best first. A form repeats
// itself, so each is grown from one of the pairs that are least ambiguous.
func poses(page, blank *keypoints) (found []pose) {
	p := &pairing{page, blank, make([][]likeness, page.patches.Rows), make([]bool, page.patches.Rows)}
	starts := 0
	for _, row := range p.compare() {
		if p.explained[row] {
			continue
		}
		if guess := p.grow(row); guess.count >= leastPaired && !slices.ContainsFunc(found, p.isLike(guess)) {
			found = append(found, guess)
		}
		isPlain := func(guess pose) bool { return float64(guess.count) >= plainShare*float64(len(blank.places)) }
		if starts++; starts == mostStarts || starts >= mostStarts/4 && slices.ContainsFunc(found, isPlain) {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b pose) int { return cmp.Compare(b.support, a.support) })
	for i, guess := range found {
		if i == mostPoses || guess.support < leastSupportShare*found[0].support {
			return found[:i]
		}
	}
	return found
}

// compare fills p.alike, each list with its best first. It returns the rows that
// have any, those whose best stands out most first.
func (p *pairing) compare() (rows []int) {
	products := vector.Dense(make([]float32, turns*p.blank.patches.Columns), p.blank.patches.Columns)
	leads := make([]float64, len(p.alike))
	all := make([]likeness, 0, 4*len(p.alike))
	for row := range p.alike {
		if row%turns == 0 {
			clear(products.Data)
			vector.MatMul(products, vector.Dense(p.page.patches.Data[row*patchSize:][:turns*patchSize], patchSize), p.blank.patches)
		}
		first := len(all)
		for i, correlation := range products.Data[row%turns*products.Down:][:len(p.blank.places)] {
			if correlation >= leastLikeness {
				all = append(all, likeness{i, float64(correlation)})
			}
		}
		if list := all[first:]; len(list) > 0 {
			second := leastLikeness
			for i := 1; i < len(list); i++ {
				if list[i].correlation > list[0].correlation {
					list[0], list[i] = list[i], list[0]
				}
				second = max(second, list[i].correlation)
			}
			p.alike[row], leads[row], rows = list, 2*list[0].correlation-second, append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(leads[b], leads[a]) })
	return rows
}

// grow pairs the keypoints ever further from a first one, and fits the pose anew each time.
func (p *pairing) grow(seed int) pose {
	// A pair may be off by slack pixels, and by a share of its distance that falls as the fit improves.
	const slack = 2.5
	rounds := []struct{ radius, share float64 }{{45, 0.14}, {90, 0.07}, {180, 0.03}, {math.Inf(1), 0.015}, {math.Inf(1), 0}}
	centre, step := p.page.places[seed/turns], p.page.step(seed)
	guess := pose{toBlank: similarity(centre, p.blank.places[p.alike[seed][0].keypoint], point{step.x, -step.y})}
	var pairs []correspondence
	for round, r := range rounds {
		pairs, guess.support = pairs[:0], 0
		for i, place := range p.page.places {
			away := distance(place, centre)
			if away > r.radius {
				continue
			}
			row, expected, reach := p.rowFacing(i, step), guess.toBlank.apply(place), slack+float64(r.share*away)
			for rank, l := range p.alike[row] {
				if off := p.blank.places[l.keypoint].minus(expected); off.dot(off) <= reach*reach {
					pairs, guess.support = append(pairs, correspondence{place, p.blank.places[l.keypoint], point{1, 1}}), guess.support+l.correlation/math.Sqrt(float64(len(p.alike[row])))
					p.explained[row] = p.explained[row] || rank == 0 && round == len(rounds)-1
					break
				}
			}
		}
		if guess.count = len(pairs); guess.count <= round {
			break
		}
		guess.toBlank = guess.toBlank.refit(pairs, p.page.frame)
	}
	return guess
}

// rowFacing returns the row of a keypoint of the page whose patch is turned most nearly the given way.
func (p *pairing) rowFacing(keypoint int, step point) int {
	own := p.page.steps[keypoint]
	along, across := step.dot(own), determinant(own.x, own.y, step.x, step.y)
	ways := [turns]float64{along, across, -along, -across}
	return keypoint*turns + slices.Index(ways[:], max(along, across, -along, -across))
}

// isLike returns a test for a pose that is as good as the given one, and puts the blank in the same place.
func (p *pairing) isLike(guess pose) func(pose) bool {
	const near = 3
	return func(other pose) bool {
		return other.support >= guess.support && guess.toBlank.inverse().then(other.toBlank).keeps(p.blank.frame, near)
	}
}
