package layout

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// An overlay lays a blank on a page. Paper curls and a feeder stretches it, so
// each place is first moved a little, by a mesh.
type overlay struct {
	frame     image.Rectangle
	toPicture homography
	// bends holds the moves at the nodes of the mesh, row by row.
	bends   []point
	columns int
	// found is the share of the landmarks within the picture that were found, when last looked for.
	found float64
}

// meshStep is the distance between nodes.
const meshStep = 110

func newOverlay(frame image.Rectangle, toPicture homography) *overlay {
	columns := frame.Dx()/meshStep + 2
	return &overlay{frame: frame, toPicture: toPicture, bends: make([]point, columns*(frame.Dy()/meshStep+2)), columns: columns}
}

// bend returns the move at a place, interpolated.
func (o *overlay) bend(p point) point {
	x, y := min(max(p.x, 0), float64(o.frame.Dx()))/meshStep, min(max(p.y, 0), float64(o.frame.Dy()))/meshStep
	between := func(a, b point, share float64) point { return point{mix(a.x, b.x, share), mix(a.y, b.y, share)} }
	nodes, across := o.bends[int(y)*o.columns+int(x):], x-math.Floor(x)
	return between(between(nodes[0], nodes[1], across), between(nodes[o.columns], nodes[o.columns+1], across), y-math.Floor(y))
}

// onto returns the map from the blank, reduced so many times, to a reduction of the picture.
func (o *overlay) onto(p *page, step int) func(point) point {
	h := o.toPicture.then(p.toPicture.inverse())
	return func(at point) point {
		at = at.times(float64(step))
		return h.apply(at.plus(o.bend(at)))
	}
}

// converge tracks landmarks for as long as more of them come near, and reports whether most have.
func (o *overlay) converge(landmarks []landmark, strength *image.Gray, toStrength func() func(point) point) bool {
	const mostRounds, enough, leastGain, leastNear = 8, 0.95, 0.02, 0.7
	near := 0.0
	for range mostRounds {
		before := near
		if near = o.track(landmarks, strength, toStrength()); near >= enough || near < before+leastGain {
			break
		}
	}
	return near >= leastNear
}

// track looks for landmarks in the strength of a page's ink, and moves the overlay to where they are.
// It returns the share of those that it found that were already near.
func (o *overlay) track(landmarks []landmark, strength *image.Gray, toStrength func(point) point) (near float64) {
	const (
		leastSeen  = 1.0 / 3 // of the landmarks, which must lie within the picture
		leastShare = 0.35    // of the share of a landmark that is plain to see
		// Bending sooner would hold on to what was found by mistake.
		leastToBend = 0.6
		nearness    = 1.5 // pixels of the reduction
	)
	var window image.Gray
	pairs, shares := make([]correspondence, 0, len(landmarks)), make([]float64, 0, len(landmarks))
	for i := range landmarks {
		l := &landmarks[i]
		if !isWithin(l.box, toStrength, strength.Rect) {
			continue
		}
		grey.Reshape(&window, l.window().Size()).Rect = l.window()
		warp(&window, strength, toStrength)
		move, share := l.find(&window)
		place := middleOf(l.box).times(float64(l.step))
		pairs, shares = append(pairs, correspondence{place, place.plus(move), l.weight}), append(shares, share)
	}
	if float64(len(pairs)) <= leastSeen*float64(len(landmarks)) {
		return 0
	}
	step, plain := float64(landmarks[0].step), slices.Sorted(slices.Values(shares))[len(shares)*3/4]
	var found []correspondence
	for i, c := range pairs {
		if shares[i] <= max(leastShare*plain, 0) {
			continue
		}
		if move := c.to.minus(c.from); max(math.Abs(move.x)*c.weight.x, math.Abs(move.y)*c.weight.y) <= nearness*step {
			near++
		}
		// Where a landmark is out of reach, writing may pass for it, but only faintly.
		sureness := min(shares[i]/plain, 1)
		c.weight = c.weight.times(sureness * sureness * sureness)
		found = append(found, c)
	}
	if len(found) == 0 {
		return 0
	}
	near, o.found = near/float64(len(found)), float64(len(found))/float64(len(pairs))
	o.follow(found, step, near >= leastToBend)
	return near
}

// follow moves the overlay by a homography, and may bend it by what that leaves. Landmarks
// that are off by much more than the tolerance, from what the others say, count for little.
func (o *overlay) follow(pairs []correspondence, tolerance float64, mayBend bool) {
	const fits, spreads = 4, 2
	trusted := slices.Clone(pairs)
	doubt := func(expected func(point) point) {
		for i, c := range pairs {
			off := c.to.minus(expected(c.from)).times(1 / tolerance)
			trusted[i].weight = point{c.weight.x / (1 + float64(off.x*off.x)), c.weight.y / (1 + float64(off.y*off.y))}
		}
	}
	correction := scaling(1)
	for range fits {
		correction = correction.refit(trusted, o.frame)
		doubt(correction.apply)
	}
	if o.toPicture = correction.then(o.toPicture); !mayBend {
		return
	}
	rest, more := make([]point, len(pairs)), newOverlay(o.frame, correction)
	for i, c := range pairs {
		rest[i] = c.to.minus(correction.apply(c.from))
	}
	for range spreads {
		more.spread(trusted, rest)
		doubt(func(p point) point { return correction.apply(p).plus(more.bend(p)) })
	}
	for i, bend := range more.bends {
		o.bends[i] = o.bends[i].plus(bend)
	}
}

// isTorn reports whether the mesh strains the paper far more at one landmark than at most. Paper
// that curls is strained all over, so this is print that has moved against its neighbours.
func (o *overlay) isTorn(landmarks []landmark) bool {
	const leastTear, overUsual = 0.045, 3
	strains := make([]float64, len(landmarks))
	for i := range landmarks {
		place := middleOf(landmarks[i].box).times(float64(landmarks[i].step))
		for _, reach := range [...]point{{meshStep / 2, 0}, {0, meshStep / 2}} {
			strains[i] = max(strains[i], distance(o.bend(place.minus(reach)), o.bend(place.plus(reach)))/meshStep)
		}
	}
	return slices.Max(strains) > leastTear+float64(overUsual*median(strains))
}

// isLike reports whether another overlay puts the blank in much the same place, and finds as much of it.
func (o *overlay) isLike(other *overlay) bool {
	const near, slack = 16, 0.02
	return o.found <= other.found+slack && o.toPicture.then(other.toPicture.inverse()).keeps(o.frame, near)
}

// spread sets each bend to the mean of the moves of the landmarks near it.
func (o *overlay) spread(pairs []correspondence, moves []point) {
	const radius, stiffness = 3 * meshStep, 0.02
	for node := range o.bends {
		place, sum, total := point{float64(node % o.columns * meshStep), float64(node / o.columns * meshStep)}, point{}, point{stiffness, stiffness}
		for i := range pairs {
			if away := pairs[i].from.minus(place); away.dot(away) < radius*radius {
				near := 1 - away.dot(away)/(radius*radius)
				weight := pairs[i].weight.times(near * near * near * near)
				sum, total = sum.plus(point{float64(weight.x * moves[i].x), float64(weight.y * moves[i].y)}), total.plus(weight)
			}
		}
		o.bends[node] = point{sum.x / total.x, sum.y / total.y}
	}
}
