// Package raster holds what the readers of all image formats share: the limits
// on a picture's size, the layouts of rows of samples, and fax coding.
package raster

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math/bits"

	"github.com/glyphgram/glyphgram/bitmap"
)

const (
	// MaxPixels admits a 100-megapixel scan, and keeps an 8-bit colour picture near half a gigabyte.
	MaxPixels = 1 << 27
	// MaxSide bounds what is kept for each row or column, even of a picture one pixel wide. It is JPEG's own limit.
	MaxSide = 1<<16 - 1
)

// CheckSize returns an error for a picture that is empty or past the limits.
func CheckSize(width, height int) error {
	if width <= 0 || height <= 0 {
		return fmt.Errorf("an image of %d×%d has no pixels", width, height)
	} else if width > MaxSide || height > MaxSide || int64(width)*int64(height) > MaxPixels {
		return fmt.Errorf("an image of %d×%d is too large: the limit is %d pixels, and %d on a side", width, height, MaxPixels, MaxSide)
	}
	return nil
}

// The numbers of colour samples in a pixel.
const (
	Grey = 1
	RGB  = 3
	CMYK = 4
)

// An Alpha is the meaning of the sample that follows a pixel's colours.
type Alpha int

// The values are those of TIFF's ExtraSamples tag.
const (
	Opaque Alpha = iota
	Premultiplied
	Straight
)

// A Layout says how rows of samples hold a picture, as in PNG, TIFF, Netpbm,
// IHead and PDF. A row is padded to whole bytes, and high bits come first.
type Layout struct {
	Width, Height int
	Depth         int // bits a sample
	Colours       int // Grey, RGB or CMYK
	Extra         int // further samples, of which the first may be alpha
	Alpha         Alpha
	Palette       color.Palette // if not nil, a colour for every value of a pixel's one sample
	Inverted      bool          // the scale of the samples is reversed, so that a grey of 0 is white
}

// Supported reports whether [Layout.Image] knows the layout.
func (l Layout) Supported() bool {
	const maxExtra = 4
	switch {
	case l.Extra < 0 || l.Extra > maxExtra || l.Alpha != Opaque && (l.Extra == 0 || l.Colours == CMYK || l.Inverted):
		return false
	case l.Depth == 1 || l.Depth == 2 || l.Depth == 4 || l.Palette != nil:
		return l.Samples() == 1 && l.Depth <= 8
	}
	return l.Depth == 8 || l.Depth == 16 && l.Colours != CMYK
}

// Samples returns the number of samples in a pixel.
func (l Layout) Samples() int { return l.Colours + l.Extra }

// RowBytes returns the length of a row.
func (l Layout) RowBytes() int { return (l.Width*l.Samples()*l.Depth + 7) / 8 }

// BytesPerPixel returns the most memory that the rows and their picture take together.
func (l Layout) BytesPerPixel() int {
	if l.Samples() == 1 {
		return max(l.Depth/8, 1)
	}
	return l.Depth / 8 * (l.Samples() + l.channels())
}

// channels returns the number of samples in a pixel of the image type.
func (l Layout) channels() int {
	if l.Colours == Grey && l.Alpha == Opaque {
		return 1
	}
	return 4
}

// Image returns the picture in rows, which it may change and keep. One that is
// black and white with one bit a pixel is a [*bitmap.Bitmap].
func (l Layout) Image(rows []byte) image.Image {
	for i := 0; l.Inverted && i < len(rows); i++ {
		rows[i] ^= 0xff
	}
	if l.Depth < 8 || l.Palette != nil {
		return l.indexed(rows)
	}
	if l.Samples() != l.channels() || l.Colours == RGB && l.Alpha == Opaque {
		rows = l.spread(rows)
	}
	stride, bounds := l.Width*l.channels()*l.Depth/8, image.Rect(0, 0, l.Width, l.Height)
	switch deep := l.Depth == 16; {
	case l.Colours == CMYK:
		return &image.CMYK{Pix: rows, Stride: stride, Rect: bounds}
	case l.channels() == 1 && deep:
		return &image.Gray16{Pix: rows, Stride: stride, Rect: bounds}
	case l.channels() == 1:
		return &image.Gray{Pix: rows, Stride: stride, Rect: bounds}
	case l.Alpha == Straight && deep:
		return &image.NRGBA64{Pix: rows, Stride: stride, Rect: bounds}
	case l.Alpha == Straight:
		return &image.NRGBA{Pix: rows, Stride: stride, Rect: bounds}
	case deep:
		return &image.RGBA64{Pix: rows, Stride: stride, Rect: bounds}
	}
	return &image.RGBA{Pix: rows, Stride: stride, Rect: bounds}
}

// spread copies each sample to its channel in the image type: grey goes to red,
// green and blue, a missing alpha is opaque, and spare samples are dropped.
func (l Layout) spread(rows []byte) []byte {
	size := l.Depth / 8
	inStep, outStep := l.Samples()*size, l.channels()*size
	pix := make([]byte, l.Width*l.Height*outStep)
	if l.Colours == RGB && inStep == 3 {
		for out := pix; len(out) >= 4 && len(rows) >= 3; out, rows = out[4:], rows[3:] {
			out[0], out[1], out[2], out[3] = rows[0], rows[1], rows[2], 0xff
		}
		return pix
	}
	for at := range outStep {
		sample := min(at/size, l.Colours-1)
		if at/size == 3 && l.Colours != CMYK {
			sample = l.Colours
		}
		opaque := sample == l.Colours && l.Alpha == Opaque
		for from, to := sample*size+at%size, at; to < len(pix); from, to = from+inStep, to+outStep {
			if pix[to] = 0xff; !opaque {
				pix[to] = rows[from]
			}
		}
	}
	return pix
}

// GreyPalette returns the levels of samples of 8 bits or fewer, from black to white.
func GreyPalette(depth int) color.Palette {
	palette := make(color.Palette, 1<<depth)
	for i := range palette {
		palette[i] = color.Gray{Y: uint8(i * 0xff / (len(palette) - 1))}
	}
	return palette
}

func (l Layout) indexed(rows []byte) image.Image {
	palette, stride, pix := l.Palette, l.RowBytes(), rows
	if palette == nil {
		palette = GreyPalette(l.Depth)
	}
	is := func(i int, want color.Color) bool {
		return color.RGBA64Model.Convert(palette[i]) == color.RGBA64Model.Convert(want)
	}
	if black := palette.Index(color.Black); l.Depth == 1 && is(black, color.Black) && is(1-black, color.White) {
		b := bitmap.New(l.Width, l.Height)
		for y := range l.Height {
			setRow(b, y, rows[y*stride:], uint64(black))
		}
		return b
	}
	if l.Depth < 8 {
		pix = make([]byte, l.Width*l.Height)
		for y := range l.Height {
			for x := range l.Width {
				pix[y*l.Width+x] = rows[y*stride+x*l.Depth/8] << (x * l.Depth % 8) >> (8 - l.Depth)
			}
		}
	}
	return &image.Paletted{Pix: pix, Stride: l.Width, Rect: image.Rect(0, 0, l.Width, l.Height), Palette: palette}
}

// setRow fills row y of b from packed pixels. Bits that equal ink become ink.
func setRow(b *bitmap.Bitmap, y int, packed []byte, ink uint64) {
	row, flip := b.Row(y), ink-1
	for i := range row {
		var word [8]byte
		copy(word[:], packed[8*i:])
		row[i] = bits.Reverse64(binary.BigEndian.Uint64(word[:])) ^ flip
	}
	row[len(row)-1] &= ^uint64(0) >> (-b.Width & 63)
}

// ReverseBits turns each byte round, for files that put the low bit first.
func ReverseBits(data []byte) {
	for i, b := range data {
		data[i] = bits.Reverse8(b)
	}
}
