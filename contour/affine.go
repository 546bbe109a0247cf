package contour

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

// An Affine is the map from (x, y) to (XX·x + XY·y + X, YX·x + YY·y + Y).
type Affine struct {
	XX, XY, X float32
	YX, YY, Y float32
}

// Apply maps a point.
func (a Affine) Apply(p Point) Point {
	return Point{dot(a.XX, a.XY, p.X, p.Y) + a.X, dot(a.YX, a.YY, p.X, p.Y) + a.Y}
}

// dot returns the product of (a, b) and (x, y), rounded alike on every processor.
func dot(a, b, x, y float32) float32 { return float32(a*x) + float32(b*y) }

// Then returns the map that applies a and then b.
func (a Affine) Then(b Affine) Affine {
	origin := b.Apply(Point{a.X, a.Y})
	return Affine{
		dot(b.XX, b.XY, a.XX, a.YX), dot(b.XX, b.XY, a.XY, a.YY), origin.X,
		dot(b.YX, b.YY, a.XX, a.YX), dot(b.YX, b.YY, a.XY, a.YY), origin.Y,
	}
}

// Inverse returns the map that undoes a, which must not flatten the plane.
func (a Affine) Inverse() Affine {
	det := dot(a.XX, -a.XY, a.YY, a.YX)
	linear := Affine{XX: a.YY / det, XY: -a.XY / det, YX: -a.YX / det, YY: a.XX / det}
	return Affine{XX: 1, YY: 1, X: -a.X, Y: -a.Y}.Then(linear)
}

// Transform sets dst, which may be o, to the outline mapped by a. It leaves
// the Origin of dst alone.
func (o *Outline) Transform(a Affine, dst *Outline) {
	from := o.Points
	to := slices.Grow(dst.Points[:0], len(from))[:len(from)]
	transform.Best(to, from, a)
	dst.Points, dst.Loops = to, append(dst.Loops[:0], o.Loops...)
}

var transform = kernel.New(transformPortable)

func transformPortable(to, from []Point, a Affine) {
	// Go keeps a struct of six fields in memory, but these in registers.
	xx, xy, x, yx, yy, y := a.XX, a.XY, a.X, a.YX, a.YY, a.Y
	for i, p := range from {
		to[i] = Point{dot(xx, xy, p.X, p.Y) + x, dot(yx, yy, p.X, p.Y) + y}
	}
}

// Corners returns the points of loop i.
func (o *Outline) Corners(i int) []Point {
	start := 0
	if i > 0 {
		start = o.Loops[i-1].End
	}
	return o.Points[start:o.Loops[i].End]
}
