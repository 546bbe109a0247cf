package contour

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

// Offset sets dst, which must not be o, to the outline of strokes that are wider by a
// distance on each side. Each point moves at right angles to the line between its
// neighbours. It leaves the Origin of dst alone.
func (o *Outline) Offset(distance float32, dst *Outline) {
	dst.Points, dst.Loops = slices.Grow(dst.Points[:0], len(o.Points))[:len(o.Points)], append(dst.Loops[:0], o.Loops...)
	for i := range o.Loops {
		from, to := o.Corners(i), dst.Corners(i)
		n := len(from)
		if n > 2 {
			offset.Best(to[1:n-1], from, distance)
		}
		offsetPortable(to[:1], []Point{from[n-1], from[0], from[min(1, n-1)]}, distance)
		offsetPortable(to[n-1:], []Point{from[max(0, n-2)], from[n-1], from[0]}, distance)
	}
}

// offset moves the points of a path, but for its two ends.
var offset = kernel.New(offsetPortable)

func offsetPortable(to, path []Point, distance float32) {
	const tiny = 1e-12 // keeps a point still whose neighbours are the same
	for i := range to {
		before, p, after := path[i], path[i+1], path[i+2]
		dx, dy := after.X-before.X, after.Y-before.Y
		scale := distance / sqrt(dot(dx, dy, dx, dy)+tiny)
		to[i] = Point{p.X + float32(scale*dy), p.Y - float32(scale*dx)}
	}
}
