package extract

import (
	"math"
	"math/rand/v2"

	"github.com/glyphgram/glyphgram/contour"
)

// The standard deviations of the distortions at a strength of 1, in radians or
// as shares of the glyph's size. They were chosen on the last 10,000 of MNIST's
// training images.
const (
	turnSpread    = 0.11
	shearSpread   = 0.05
	bendSpread    = 0.11
	wobbleSpread  = 0.016
	stretchSpread = 0.04
	shiftSpread   = 0.013
	penSpread     = 0.02
)

// A warper makes random changes to a copy of an outline.
type warper struct {
	strength float32
	random   rand.PCG
	redrawn  shade
	outline  contour.Outline
}

func (w *warper) seed(seed uint64) { w.random.Seed(seed, seed*0x9e3779b97f4a7c15) }

// uniform returns a number from 0 to below 1.
func (w *warper) uniform() float32 { return float32(w.random.Uint64()>>40) / (1 << 24) }

func (w *warper) from(low, high float32) float32 { return low + (high-low)*w.uniform() }

// unitRange is the half range of a uniform number whose standard deviation is 1.
const unitRange = 1.732

// normal returns a number that is about normally distributed, with a standard
// deviation of 1 and never beyond 3.5: the sum of four uniform ones.
func (w *warper) normal() float32 {
	bits := w.random.Uint64()
	sum := int(bits&0xffff + bits>>16&0xffff + bits>>32&0xffff + bits>>48)
	return float32(sum-2*0xffff) * (unitRange / 0xffff)
}

// vary returns a normal number whose spread grows with the strength.
func (w *warper) vary(spread float32) float32 { return w.strength * spread * w.normal() }

// jitter returns a slight change of an outline on the grid.
func (w *warper) jitter() contour.Affine {
	return contour.Affine{
		XX: 1 + w.vary(stretchSpread), XY: w.vary(shearSpread), X: cells * w.vary(shiftSpread),
		YY: 1 + w.vary(stretchSpread), Y: cells * w.vary(shiftSpread),
	}
}

// offset starts from the outline of s, moved outwards or inwards as a slightly
// different pen would.
func (w *warper) offset(s *shade) {
	// The two sides of a stroke must not cross.
	distance := max(s.moments.Size()*penSpread*w.normal(), -0.35*s.strokeWidth())
	o := &w.outline
	o.Points, o.Loops = append(o.Points[:0], s.outline.Points...), append(o.Loops[:0], s.outline.Loops...)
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

// bend moves the points of the outline by a smooth random field, which is the
// sum of a turn, a quadratic warp and a wobble, interpolated between knots.
func (w *warper) bend(m contour.Moments) {
	// The knots cover the glyph to this share of its size on each side of its centre.
	const knots, reach = 6, 0.625
	const gap = 2 * reach / (knots - 1)
	var terms [6]float32
	for i := range terms {
		terms[i] = w.vary(bendSpread)
	}
	size, angle := m.Size(), (1+w.strength)/2*turnSpread*w.normal()
	wobble := w.strength * wobbleSpread * unitRange / math.MaxInt32
	var moves [knots * knots]contour.Point
	for i := range moves {
		x, y, bits := float32(i%knots)*gap-reach, float32(i/knots)*gap-reach, w.random.Uint64()
		moves[i].X = size * (-angle*y + terms[0]*x*x + terms[1]*x*y + terms[2]*y*y + wobble*float32(int32(bits)))
		moves[i].Y = size * (angle*x + terms[3]*x*x + terms[4]*x*y + terms[5]*y*y + wobble*float32(int32(bits>>32)))
	}
	// Places between knots are in fixed point, which is quicker to clamp.
	const fraction = 12
	const one, last = 1 << fraction, (knots-1)<<fraction - 1
	left, top, scale := m.Centre.X-reach*size, m.Centre.Y-reach*size, one/(gap*size)
	points := w.outline.Points
	for i, p := range points {
		u, v := max(0, min(int((p.X-left)*scale), last)), max(0, min(int((p.Y-top)*scale), last))
		near := moves[v>>fraction*knots+u>>fraction:][:knots+2]
		across, down := float32(u&(one-1))*(1.0/one), float32(v&(one-1))*(1.0/one)
		move := between(between(near[0], near[1], across), between(near[knots], near[knots+1], across), down)
		points[i] = contour.Point{X: p.X + move.X, Y: p.Y + move.Y}
	}
}

func between(p, q contour.Point, along float32) contour.Point {
	return contour.Point{X: p.X + along*(q.X-p.X), Y: p.Y + along*(q.Y-p.Y)}
}
