package distort

import (
	"math"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
)

// The standard deviations of the distortions at a strength of 1, in radians or
// as shares of the glyph's size. They were chosen on held-out parts of MNIST's
// and EMNIST's training images.
const (
	turnSpread    = 0.11
	shearSpread   = 0.05
	bendSpread    = 0.11
	wobbleSpread  = 0.032 // the most, not a deviation
	stretchSpread = 0.04
	shiftSpread   = 0.013
	penSpread     = 0.012
)

// Jitter returns a slight change of a normalised outline, which is so many cells across.
func (d *Distorter) Jitter(cells float32) contour.Affine {
	return contour.Affine{
		XX: 1 + d.vary(stretchSpread), XY: d.vary(shearSpread), X: cells * d.vary(shiftSpread),
		YY: 1 + d.vary(stretchSpread), Y: cells * d.vary(shiftSpread),
	}
}

// offset starts from the outline of f, moved outwards or inwards as a slightly
// different pen would.
func (d *Distorter) offset(f *figure.Figure) {
	// The two sides of a stroke must not cross.
	f.Outline.Offset(max(d.dice.Normal(f.Moments.Size()*penSpread), -0.35*f.StrokeWidth()), &d.outline)
}

// bend moves the points of the outline by a smooth random field, which is the
// sum of a turn, a quadratic warp and a wobble, interpolated between knots.
func (d *Distorter) bend(m contour.Moments) {
	// The knots cover the glyph to this share of its size on each side of its centre.
	const knots, reach = 5, 0.625
	const gap = 2 * reach / (knots - 1)
	var terms [6]float32
	for i := range terms {
		terms[i] = d.vary(bendSpread)
	}
	size, angle := m.Size(), d.dice.Normal((1+d.Strength)/2*turnSpread)
	wobble := d.Strength * wobbleSpread / math.MaxInt32
	warp := func(terms []float32, x, y, turn float32, noise int32) float32 {
		return size * (turn + float32(terms[0]*x*x) + float32(terms[1]*x*y) + float32(terms[2]*y*y) + float32(wobble*float32(noise)))
	}
	var moves [knots * knots]contour.Point
	for i := range moves {
		x, y, bits := float32(float32(i%knots)*gap)-reach, float32(float32(i/knots)*gap)-reach, d.dice.Uint64()
		moves[i].X = warp(terms[:3], x, y, float32(-angle*y), int32(bits))
		moves[i].Y = warp(terms[3:], x, y, float32(angle*x), int32(bits>>32))
	}
	// Places between knots are in fixed point, which is quicker to clamp.
	const fraction = 12
	const one, last = 1 << fraction, (knots-1)<<fraction - 1
	left, top, scale := m.Centre.X-float32(reach*size), m.Centre.Y-float32(reach*size), one/(gap*size)
	points := d.outline.Points
	for i, p := range points {
		u, v := max(0, min(int((p.X-left)*scale), last)), max(0, min(int((p.Y-top)*scale), last))
		near := moves[v>>fraction*knots+u>>fraction:][:knots+2]
		across, down := float32(u&(one-1))*(1.0/one), float32(v&(one-1))*(1.0/one)
		move := figure.Between(figure.Between(near[0], near[1], across), figure.Between(near[knots], near[knots+1], across), down)
		points[i] = contour.Point{X: p.X + move.X, Y: p.Y + move.Y}
	}
}

// addSpeck adds a dot of the pen somewhere round the glyph.
func (d *Distorter) addSpeck(f *figure.Figure) {
	const corners = 8
	o, size, centre := &d.outline, f.Moments.Size(), f.Moments.Centre
	radius := size * max(figure.HairWidth, min(f.PenShare(), 0.15)) * d.dice.From(0.3, 0.7)
	place := figure.Shift(size*d.dice.From(0.4, 0.9), 0).Then(figure.Turn(d.dice.From(0, 2*math.Pi))).Then(figure.Shift(centre.X, centre.Y))
	for i := range corners {
		o.Points = append(o.Points, figure.Turn(2*math.Pi*float32(i)/corners).Then(place).Apply(contour.Point{X: radius}))
	}
	o.Loops = append(o.Loops, contour.Loop{End: len(o.Points)})
}

// Flip returns one of the four ways in which a silhouette can lie along its
// axis, a little off it; or, since a round one has no clear axis, any turn.
func (d *Distorter) Flip() contour.Affine {
	const anyTurnShare = 0.05
	ways := d.dice.Uint64()
	angle := float32(math.Pi*float32(ways&1)) + d.dice.Normal(turnSpread)
	if d.dice.Chance(anyTurnShare) {
		angle = d.dice.From(0, 2*math.Pi)
	}
	if ways&2 != 0 {
		return figure.Mirror.Then(figure.Turn(angle))
	}
	return figure.Turn(angle)
}
