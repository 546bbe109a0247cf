package shape

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A frame maps one picture onto another, and rows onto rows. Pixel (x, y) is the
// unit square from (x, y) to (x+1, y+1).
type frame struct {
	scaleX, shear, x float64
	scaleY, y        float64
}

func (f frame) apply(x, y float64) (float64, float64) {
	return float64(f.scaleX*x) + float64(f.shear*y) + f.x, float64(f.scaleY*y) + f.y
}

// span returns how far to the left and to the right f takes the ink of b.
func (f frame) span(b *bitmap.Bitmap) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for y := range b.Height {
		for start, end := range b.Runs(y) {
			x0, _ := f.apply(float64(start), float64(y)+0.5)
			x1, _ := f.apply(float64(end), float64(y)+0.5)
			left, right = min(left, x0), max(right, x1)
		}
	}
	return left, right
}

// sample inks the pixels of dst whose centres lie in the image of src's ink.
func (f frame) sample(dst, src *bitmap.Bitmap) {
	for y := range dst.Height {
		row := math.Floor((float64(y) + 0.5 - f.y) / f.scaleY)
		if row < 0 || row >= float64(src.Height) {
			continue
		}
		for start, end := range src.Runs(int(row)) {
			x0, _ := f.apply(float64(start), row+0.5)
			x1, _ := f.apply(float64(end), row+0.5)
			dst.FillRun(y, int(math.Ceil(x0-0.5)), int(math.Ceil(x1-0.5)))
		}
	}
}

// pixel returns the pixel that holds the image of a pixel's centre.
func (f frame) pixel(column, row int) image.Point {
	x, y := f.apply(float64(column)+0.5, float64(row)+0.5)
	return image.Pt(int(math.Ceil(x))-1, int(math.Ceil(y))-1)
}

// drawSkeleton draws the image of a skeleton, keeping its neighbours joined.
// The frame must not enlarge, so that they land at most two columns apart.
func (f frame) drawSkeleton(dst, skeleton *bitmap.Bitmap) {
	for y := range skeleton.Height {
		for start, end := range skeleton.Runs(y) {
			first, last := f.pixel(start, y), f.pixel(end-1, y)
			if skeleton.Ink(start-1, y+1) {
				first.X = min(first.X, f.pixel(start-1, y+1).X+1)
			}
			if skeleton.Ink(end, y+1) {
				last.X = max(last.X, f.pixel(end, y+1).X-1)
			}
			dst.FillRun(first.Y, first.X, last.X+1)
		}
	}
}
