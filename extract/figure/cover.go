package figure

import (
	"image"

	"github.com/glyphgram/glyphgram/contour"
)

// Cover returns the smallest rectangle that holds what a map makes of another.
func Cover(a contour.Affine, r image.Rectangle) (cover image.Rectangle) {
	for _, corner := range [...]image.Point{r.Min, r.Max, {r.Min.X, r.Max.Y}, {r.Max.X, r.Min.Y}} {
		p := a.Apply(contour.Point{X: float32(corner.X), Y: float32(corner.Y)})
		cover = cover.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+1, int(p.Y)+1))
	}
	return cover
}
