package compose

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A mark is something to paint: a glyph's picture, or dots of a pen.
type mark struct {
	picture     *image.Gray
	fromPicture contour.Affine
	first, end  int // in the composer's dots
	// pen is the width and the height of the nib.
	pen      contour.Point
	darkness float32
}

// paint adds a picture to dst, both light on 0, through a map from its pixels to those of dst.
func paint(dst, picture *image.Gray, toDst contour.Affine, darkness float32) {
	box, back := figure.Cover(toDst, image.Rectangle{Max: picture.Rect.Size()}).Intersect(dst.Rect), toDst.Inverse()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := back.Apply(contour.Point{X: float32(x) + 0.5, Y: float32(y) + 0.5})
			if shade, inside := grey.Interpolate(picture, int(p.X*grey.Unit), int(p.Y*grey.Unit)); inside {
				pixel := &dst.Pix[y*dst.Stride+x]
				*pixel = max(*pixel, uint8(min(darkness*float32(shade), math.MaxUint8)))
			}
		}
	}
}

// dab adds an ellipse with the given radii. One that is finer than a pixel is paler instead.
func dab(dst *image.Gray, centre, radii contour.Point, darkness float32) {
	full := darkness * math.MaxUint8 * min(1, 2*radii.Y)
	radius := max(radii.Y, 0.5)
	squeeze := radius / max(radii.X, 0.5)
	reachX, reachY := (radius+0.5)/squeeze, radius+0.5
	box := image.Rect(int(centre.X-reachX+0.5), int(centre.Y-reachY+0.5), int(centre.X+reachX+0.5), int(centre.Y+reachY+0.5)).Intersect(dst.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		dx, dy := (float32(box.Min.X)+0.5-centre.X)*squeeze, float32(y)+0.5-centre.Y
		row := dst.Pix[y*dst.Stride:][box.Min.X:box.Max.X]
		for x, pixel := range row {
			cover := int(full * (reachY - float32(math.Sqrt(float64(float32(dx*dx)+float32(dy*dy))))))
			row[x], dx = uint8(max(int(pixel), min(cover, int(full)))), dx+squeeze
		}
	}
}

// paintMarks adds marks to the ink, through a map from line heights to pixels.
func (c *Composer) paintMarks(marks []mark, toPixels contour.Affine) {
	for _, m := range marks {
		if m.picture != nil {
			paint(&c.ink, m.picture, m.fromPicture.Then(toPixels), m.darkness)
		}
		radii := contour.Point{X: m.pen.X * toPixels.XX / 2, Y: m.pen.Y * toPixels.YY / 2}
		// Dots that a broad pen or a small picture crowds together are passed over.
		last, gap := contour.Point{X: -math.MaxInt16}, max(0.55, min(radii.X, radii.Y)/2)
		for _, dot := range c.dots[m.first:m.end] {
			p := toPixels.Apply(dot)
			if dx, dy := p.X-last.X, p.Y-last.Y; float32(dx*dx)+float32(dy*dy) > gap*gap {
				dab(&c.ink, p, radii, m.darkness)
				last = p
			}
		}
	}
}
