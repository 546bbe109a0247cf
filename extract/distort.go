package extract

import (
	"math"
	"math/rand/v2"

	"github.com/glyphgram/glyphgram/contour"
)

// The standard deviations of the distortions, in radians or as shares of the
// glyph's size.
const (
	turnSpread    = 0.12
	shearSpread   = 0.08
	bendSpread    = 0.13
	wobbleSpread  = 0.02
	stretchSpread = 0.06
	shiftSpread   = 0.02
	penSpread     = 0.02
)

// A warper distorts outlines.
type warper struct {
	random  rand.PCG
	outline contour.Outline
	tree    bool
}

func (w *warper) seed(seed uint64) { w.random.Seed(seed, seed*0x9e3779b97f4a7c15) }

// uniform returns a number from 0 to below 1.
func (w *warper) uniform() float32 { return float32(w.random.Uint64()>>40) / (1 << 24) }

// normal returns a number that is about normally distributed, with a standard
// deviation of 1 and never beyond 3.5: the sum of four uniform ones.
func (w *warper) normal() float32 {
	bits := w.random.Uint64()
	sum := bits&0xffff + bits>>16&0xffff + bits>>32&0xffff + bits>>48
	return (float32(sum) - 2*0xffff) * (1.732 / 0xffff)
}

// distort returns a variation of g, normalised as the settings say.
func (w *warper) distort(g *Glyph, seed uint64, settings *Settings) *contour.Outline {
	w.seed(seed)
	shade := &g.shades[w.random.Uint64()%uint64(len(g.shades))]
	o, size, centre := &w.outline, shade.moments.Size(), shade.moments.Centre

	toUnit := shift(-centre.X, -centre.Y).Then(scaling(1 / size))
	shade.outline.Transform(toUnit, o)
	offset(o, max(penSpread*w.normal(), -0.35*shade.strokeWidth()/size))
	w.bend(o)
	if settings.Features != Chain || settings.Grid != 0 {
		o.Transform(toUnit.Inverse(), o)
	}
	o.Transform(settings.normalizer(o.Moments()), o)
	if settings.AnyRotation {
		flips := w.random.Uint64()
		o.Transform(turn(math.Pi*float32(flips&1)), o)
		w.tree = flips&2 != 0
	}
	return o
}

// jitter returns a slight change of the grid, in cells.
func (w *warper) jitter() contour.Affine {
	a := contour.Affine{
		XX: 1 + stretchSpread*w.normal(), XY: shearSpread * w.normal(), X: shiftSpread * cells * w.normal(),
		YY: 1 + stretchSpread*w.normal(), Y: shiftSpread * cells * w.normal(),
	}
	if w.tree {
		return mirror.Then(a)
	}
	return a
}

// offset moves an outline outwards by distance, as a wider pen would.
func offset(o *contour.Outline, distance float32) {
	for i := range o.Loops {
		points := o.Corners(i)
		first, before := points[0], points[len(points)-1]
		for j, p := range points {
			after := first
			if j+1 < len(points) {
				after = points[j+1]
			}
			dx, dy := after.X-before.X, after.Y-before.Y
			step := distance / float32(math.Sqrt(float64(dx*dx+dy*dy+1e-12)))
			points[j], before = contour.Point{X: p.X + step*dy, Y: p.Y - step*dx}, p
		}
	}
}

// bend moves the points of an outline of size 1 by a smooth random field: a
// turn, a quadratic warp and a wobble, interpolated between knots.
func (w *warper) bend(o *contour.Outline) {
	const knots, reach = 6, 0.625
	const gap = 2 * reach / (knots - 1)
	var terms [6]float32
	for i := range terms {
		terms[i] = bendSpread * w.normal()
	}
	terms2 := turnSpread * w.normal()
	var moves [knots * knots]contour.Point
	for i := range moves {
		x, y := float32(i%knots)*gap-reach, float32(i/knots)*gap-reach
		bits := w.random.Uint64()
		moves[i].X = -terms2*y + terms[0]*x*x + terms[1]*x*y + terms[2]*y*y + wobbleSpread*1.732/(1<<31)*float32(int32(bits))
		moves[i].Y = terms2*x + terms[3]*x*x + terms[4]*x*y + terms[5]*y*y + wobbleSpread*1.732/(1<<31)*float32(int32(bits>>32))
	}
	// Places between knots are in fixed point, which is quicker to clamp.
	const one = 1 << 12
	for i, p := range o.Points {
		u := max(0, min(int((p.X+reach)*(one/gap)), (knots-1)*one-1))
		v := max(0, min(int((p.Y+reach)*(one/gap)), (knots-1)*one-1))
		m := moves[v>>12*knots+u>>12:][:knots+2]
		across, down := float32(u&(one-1))*(1.0/one), float32(v&(one-1))*(1.0/one)
		move := between(between(m[0], m[1], across), between(m[knots], m[knots+1], across), down)
		o.Points[i] = contour.Point{X: p.X + move.X, Y: p.Y + move.Y}
	}
}

func between(p, q contour.Point, along float32) contour.Point {
	return contour.Point{X: p.X + along*(q.X-p.X), Y: p.Y + along*(q.Y-p.Y)}
}
