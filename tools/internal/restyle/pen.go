package restyle

import (
	"image"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/thin"
)

// The shares of digits that are also learned as skeletons, and as if from a marker.
// Training distorts the pen too, but only an example of its own is dealt more
// often when it proves hard. These cut the errors on thinned NIST training digits
// by a quarter.
const (
	skeletonShare = 0.3
	markerShare   = 0.2
)

// Pen now and then returns a digit as a two-shade scan, with rough edges and
// strokes that are a pixel wide or very broad, and else nil.
func Pen(img image.Image, random *rand.Rand) image.Image {
	chance := random.Float64()
	if chance >= skeletonShare+markerShare {
		return nil
	}
	side := 50 + random.IntN(30)
	scan := image.NewGray(image.Rect(0, 0, side, side))
	draw.BiLinear.Scale(scan, scan.Rect, img, img.Bounds(), draw.Src, nil)
	const grain = 40 // shades of noise
	for i, shade := range scan.Pix {
		scan.Pix[i] = uint8(max(0, int(shade)-random.IntN(grain)))
	}
	b := new(bitmap.Bitmap)
	b.Threshold(scan, uint8(70+random.IntN(50)))
	if chance < skeletonShare {
		rules := []thin.Rule{thin.CarrascoForcada, thin.ZhangSuen, thin.GuoHall}
		_ = new(thin.Thinner).Thin(b, rules[random.IntN(len(rules))]) // fails only for an unknown rule
	} else {
		b = dilated(b, 1+random.IntN(2))
	}
	for i := range scan.Pix {
		scan.Pix[i] = math.MaxUint8 * b.ColorIndexAt(i%side, i/side)
	}
	return scan
}

// dilated returns b with a square of ink, of the given reach, round each pixel of ink.
func dilated(b *bitmap.Bitmap, reach int) *bitmap.Bitmap {
	wider, side := b.Clone(), 2*reach+1
	for y := range b.Height {
		for x := range b.Width {
			for i := 0; i < side*side && b.Ink(x, y); i++ {
				wider.SetInk(x+i%side-reach, y+i/side-reach, true)
			}
		}
	}
	return wider
}
