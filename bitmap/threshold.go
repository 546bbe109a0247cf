package bitmap

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// Threshold makes b the size of gray, with ink where gray is above level. For
// dark ink on light paper, call [Bitmap.Invert] next.
func (b *Bitmap) Threshold(gray *image.Gray, level uint8) {
	b.resize(gray.Rect.Dx(), gray.Rect.Dy())
	if len(b.Words) > 0 {
		threshold.Best(b, gray, level)
	}
}

// resize is Reset for callers that go on to write every word.
func (b *Bitmap) resize(width, height int) {
	width, height = max(width, 0), max(height, 0)
	b.Width, b.Height, b.Stride = width, height, (width+63)/64
	b.Words = slices.Grow(b.Words[:0], b.Stride*height)[:b.Stride*height]
}

// Invert exchanges ink and paper.
func (b *Bitmap) Invert() {
	for i := range b.Words {
		b.Words[i] = ^b.Words[i]
	}
	for end := len(b.Words); end > 0; end -= b.Stride {
		b.Words[end-1] &= b.lastMask()
	}
}

// lastMask returns the bits of a row's last word that lie within the picture.
func (b *Bitmap) lastMask() uint64 {
	return ^uint64(0) >> (-b.Width & 63)
}

// Gray sets dst to b as black ink on white paper, reusing its memory.
func (b *Bitmap) Gray(dst *image.Gray) *image.Gray {
	grey.Reshape(dst, b.Bounds().Size())
	paper := slices.Repeat([]uint8{255}, b.Width)
	for y := range b.Height {
		pixels := grey.Row(dst, y)
		copy(pixels, paper)
		for start, end := range b.Runs(y) {
			clear(pixels[start:end])
		}
	}
	return dst
}
