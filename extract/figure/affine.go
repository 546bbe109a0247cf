package figure

import (
	"slices"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// Mirror exchanges left and right.
var Mirror = contour.Affine{XX: -1, YY: 1}

// Scaling returns the map that enlarges by a factor.
func Scaling(factor float32) contour.Affine { return contour.Affine{XX: factor, YY: factor} }

// Shift returns the map that moves by (x, y).
func Shift(x, y float32) contour.Affine { return contour.Affine{XX: 1, X: x, YY: 1, Y: y} }

// Turn returns the map that turns clockwise on screen.
func Turn(radians float32) contour.Affine {
	sin, cos := exact.Sincos(float64(radians))
	return contour.Affine{XX: float32(cos), XY: float32(-sin), YX: float32(sin), YY: float32(cos)}
}

// Transform sets dst to an outline mapped by a, with the ink still on the right
// of each loop if a is a reflection.
func Transform(o *contour.Outline, a contour.Affine, dst *contour.Outline) {
	o.Transform(a, dst)
	if a.XX*a.YY < a.XY*a.YX {
		for i := range dst.Loops {
			slices.Reverse(dst.Corners(i))
		}
	}
}

// Between returns the point at a share of the way from p to q.
func Between(p, q contour.Point, along float32) contour.Point {
	return contour.Point{X: p.X + float32(along*(q.X-p.X)), Y: p.Y + float32(along*(q.Y-p.Y))}
}

// ToPixels returns the map from the points of an outline to the pixels that it was traced from.
func ToPixels(o *contour.Outline) contour.Affine {
	return Shift(float32(o.Origin.X), float32(o.Origin.Y))
}
