package contour

import "slices"

// An Affine is the map from (x, y) to (XX·x + XY·y + X, YX·x + YY·y + Y).
type Affine struct {
	XX, XY, X float32
	YX, YY, Y float32
}

// Apply maps a point.
func (a Affine) Apply(p Point) Point {
	return Point{a.XX*p.X + a.XY*p.Y + a.X, a.YX*p.X + a.YY*p.Y + a.Y}
}

// Then returns the map that applies a and then b.
func (a Affine) Then(b Affine) Affine {
	origin := b.Apply(Point{a.X, a.Y})
	return Affine{
		b.XX*a.XX + b.XY*a.YX, b.XX*a.XY + b.XY*a.YY, origin.X,
		b.YX*a.XX + b.YY*a.YX, b.YX*a.XY + b.YY*a.YY, origin.Y,
	}
}

// Inverse returns the map that undoes a, which must not flatten the plane.
func (a Affine) Inverse() Affine {
	det := a.XX*a.YY - a.XY*a.YX
	linear := Affine{XX: a.YY / det, XY: -a.XY / det, YX: -a.YX / det, YY: a.XX / det}
	return Affine{XX: 1, YY: 1, X: -a.X, Y: -a.Y}.Then(linear)
}

// Transform sets dst, which may be o, to the outline mapped by a. It leaves
// the Origin of dst alone.
func (o *Outline) Transform(a Affine, dst *Outline) {
	from := o.Points
	to := slices.Grow(dst.Points[:0], len(from))[:len(from)]
	// Go keeps a struct of six fields in memory, but these in registers.
	xx, xy, x, yx, yy, y := a.XX, a.XY, a.X, a.YX, a.YY, a.Y
	for i, p := range from {
		to[i] = Point{xx*p.X + xy*p.Y + x, yx*p.X + yy*p.Y + y}
	}
	dst.Points, dst.Loops = to, append(dst.Loops[:0], o.Loops...)
}

// Corners returns the points of loop i.
func (o *Outline) Corners(i int) []Point {
	start := 0
	if i > 0 {
		start = o.Loops[i-1].End
	}
	return o.Points[start:o.Loops[i].End]
}
