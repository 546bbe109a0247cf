package ink

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// The shares of the channels in brightness (ITU-R BT.601), in 128ths.
const redWeight, greenWeight, blueWeight = 38, 75, 15

func luma(r, g, b uint32) uint32 {
	return (redWeight*r + greenWeight*g + blueWeight*b) >> 7
}

// lumaRowPortable converts pixels of four bytes, and reports whether all are opaque.
func lumaRowPortable(dst, rgba []uint8) (opaque bool) {
	alphas := uint8(255)
	for i := range dst {
		p := rgba[4*i : 4*i+4]
		dst[i] = uint8(luma(uint32(p[0]), uint32(p[1]), uint32(p[2])))
		alphas &= p[3]
	}
	return alphas == 255
}

// A converter turns any picture into 8-bit grey.
type converter struct {
	view, own image.Gray // the one borrows a picture's memory
	// readable is the picture itself if its channels can be read as they lie, or its
	// grey version if it has no colour. Otherwise it is nil.
	readable image.Image
	exposure exposure
	palette  [256]tone
	tones    []tone
}

// A tone is a pixel's brightness, multiplied by its alpha, and that alpha.
type tone struct{ luma, alpha uint32 }

const opaque = 0xffff

func toneOf(r, g, b, a uint32) tone { return tone{luma(r, g, b), a} }

// gray returns img in grey. A glyph that is only in the alpha channel comes out
// light on dark if that is the polarity asked for, and otherwise dark on light.
func (c *converter) gray(img image.Image, polarity Polarity) *image.Gray {
	c.readable = img
	switch img := img.(type) {
	case *image.Gray:
		return img
	case *image.YCbCr:
		c.view = image.Gray{Pix: img.Y, Stride: img.YStride, Rect: img.Rect}
		return &c.view
	case *image.RGBA:
		if c.convertOpaque(img.Pix, img.Stride, img.Rect) {
			return &c.own
		}
	case *image.NRGBA:
		if c.convertOpaque(img.Pix, img.Stride, img.Rect) {
			return &c.own
		}
	case *bitmap.Bitmap:
		c.convertBits(img)
		return &c.own
	case *image.Paletted:
		if c.loadPalette(img.Palette) {
			c.convertIndices(img)
			return &c.own
		}
	}
	c.flatten(img, polarity)
	return &c.own
}

func (c *converter) convertOpaque(rgba []uint8, stride int, bounds image.Rectangle) bool {
	reshape(&c.own, bounds.Size())
	for y := range bounds.Dy() {
		if !lumaRow(row(&c.own, y), rgba[y*stride:]) {
			return false
		}
	}
	return true
}

// loadPalette fills c.palette and reports whether it is opaque. An index past
// the palette's end reads as black.
func (c *converter) loadPalette(palette color.Palette) bool {
	alphas := uint32(opaque)
	for i := range c.palette {
		c.palette[i] = paletteTone(palette, uint8(i))
		alphas &= c.palette[i].alpha
	}
	return alphas == opaque
}

func paletteTone(palette color.Palette, index uint8) tone {
	if int(index) >= len(palette) {
		return tone{0, opaque}
	}
	return toneOf(palette[index].RGBA())
}

func (c *converter) convertIndices(img *image.Paletted) {
	reshape(&c.own, img.Rect.Size())
	c.readable, c.exposure = nil, exposure{scale: 1 << 8}
	for y := range img.Rect.Dy() {
		dst := row(&c.own, y)
		for x, index := range img.Pix[y*img.Stride:][:len(dst)] {
			dst[x] = uint8(c.palette[index].luma >> 8)
		}
	}
}

func (c *converter) convertBits(b *bitmap.Bitmap) {
	c.readable = reshape(&c.own, b.Bounds().Size())
	for y := range b.Height {
		dst, words := row(&c.own, y), b.Row(y)
		for x := range dst {
			dst[x] = uint8(words[x>>6]>>(x&63)&1) - 1
		}
	}
}

// lightPixels sets dst to the lighter pixels of img if it plainly has just two
// shades, which spares converting it.
func (c *converter) lightPixels(dst *bitmap.Bitmap, img image.Image) bool {
	switch img := img.(type) {
	case *bitmap.Bitmap:
		if img != dst {
			dst.Reset(img.Width, img.Height)
			copy(dst.Words, img.Words)
		}
		dst.Invert()
		return true
	case *image.Paletted:
		c.view = image.Gray{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
		indices := bitmap.Survey(&c.view)
		low, high := paletteTone(img.Palette, indices.Darkest), paletteTone(img.Palette, indices.Lightest)
		if !indices.Bilevel() || low.alpha&high.alpha != opaque || low == high {
			return false
		}
		if dst.Threshold(&c.view, indices.Darkest); low.luma > high.luma {
			dst.Invert()
		}
		return true
	}
	return false
}

// readRow returns the tones of the row that is y below the top of img.
func (c *converter) readRow(img image.Image, y int) []tone {
	bounds := img.Bounds()
	c.tones = slices.Grow(c.tones[:0], bounds.Dx())[:bounds.Dx()]
	tones := c.tones
	switch img := img.(type) {
	case *image.Paletted:
		for x := range tones {
			tones[x] = c.palette[img.Pix[y*img.Stride+x]]
		}
	case *image.NRGBA:
		for x := range tones {
			p := img.Pix[y*img.Stride+4*x:][:4]
			alpha := uint32(p[3]) * 0x101
			tones[x] = tone{luma(uint32(p[0]), uint32(p[1]), uint32(p[2])) * alpha / 0xff, alpha}
		}
	case *image.Gray16:
		for x := range tones {
			tones[x] = tone{uint32(binary.BigEndian.Uint16(img.Pix[y*img.Stride+2*x:])), opaque}
		}
	default:
		at := pixelReader(img)
		for x := range tones {
			tones[x] = toneOf(at(bounds.Min.X+x, bounds.Min.Y+y).RGBA())
		}
	}
	return tones
}
