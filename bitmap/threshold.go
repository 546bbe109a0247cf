package bitmap

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// Threshold makes b the size of gray, with ink where gray is above level. For
// dark ink on light paper, call [Bitmap.Invert] next.
func (b *Bitmap) Threshold(gray *image.Gray, level uint8) {
	b.resize(gray.Rect.Dx(), gray.Rect.Dy())
	if len(b.Words) > 0 {
		threshold(b, gray, level)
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

// thresholdPortable fills the rows from firstRow down, comparing eight pixels at
// a time within a word.
func thresholdPortable(b *Bitmap, gray *image.Gray, level uint8, firstRow int) {
	const (
		ones   = 0x0101010101010101
		tops   = 0x80 * ones
		gather = 0x0002040810204081 // moves the top bit of byte i to bit 56+i
	)
	// A pixel is above level if adding 255-level to it carries.
	addend := uint64(^level) * ones
	clear(b.Words[firstRow*b.Stride:])
	for y := firstRow; y < b.Height; y++ {
		pixels, words := grey.Row(gray, y), b.Row(y)
		x := 0
		for ; x+8 <= len(pixels); x += 8 {
			eight := binary.LittleEndian.Uint64(pixels[x:])
			carries := eight&addend | (eight|addend)&(eight&^tops+addend&^tops)
			words[x>>6] |= (carries & tops * gather >> 56) << (x & 63)
		}
		for ; x < len(pixels); x++ {
			words[x>>6] |= (uint64(pixels[x]) + uint64(^level)) >> 8 << (x & 63)
		}
	}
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
