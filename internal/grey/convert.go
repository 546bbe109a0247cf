package grey

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// A Converter turns any picture into 8-bit grey.
type Converter struct {
	view, own image.Gray // the one borrows a picture's memory
	source    image.Image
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

func toneOf(r, g, b, a uint32) tone { return tone{Luma(r, g, b), a} }

// Gray returns img in grey. The result may share the picture's memory, so it is only
// to be read. A shape that is only in the alpha channel comes out dark on light,
// unless lightShape is set.
func (c *Converter) Gray(img image.Image, lightShape bool) *image.Gray {
	c.source, c.readable = img, img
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
	case *image.Paletted:
		if c.loadPalette(img.Palette) {
			c.convertIndices(img)
			return &c.own
		}
	}
	c.flatten(img, lightShape)
	return &c.own
}

func (c *Converter) convertOpaque(rgba []uint8, stride int, bounds image.Rectangle) bool {
	Reshape(&c.own, bounds.Size())
	for y := range bounds.Dy() {
		if !lumaRow.Best(Row(&c.own, y), rgba[y*stride:]) {
			return false
		}
	}
	return true
}

// loadPalette fills c.palette and reports whether it is opaque. An index past
// the palette's end reads as black.
func (c *Converter) loadPalette(palette color.Palette) bool {
	alphas := uint32(opaque)
	for i := range c.palette {
		c.palette[i] = paletteTone(palette, uint8(i))
		alphas &= c.palette[i].alpha
	}
	return alphas == opaque
}

// PaletteLuma returns the 16-bit brightness of an entry, and whether it is opaque.
func PaletteLuma(palette color.Palette, index uint8) (luma uint32, isOpaque bool) {
	t := paletteTone(palette, index)
	return t.luma, t.alpha == opaque
}

func paletteTone(palette color.Palette, index uint8) tone {
	if int(index) >= len(palette) {
		return tone{0, opaque}
	}
	return toneOf(palette[index].RGBA())
}

func (c *Converter) convertIndices(img *image.Paletted) {
	Reshape(&c.own, img.Rect.Size())
	c.readable, c.exposure = nil, exposure{scale: 1 << 8}
	for y := range img.Rect.Dy() {
		dst := Row(&c.own, y)
		for x, index := range img.Pix[y*img.Stride:][:len(dst)] {
			dst[x] = uint8(c.palette[index].luma >> 8)
		}
	}
}

// readRow returns the tones of the row that is y below the top of img.
func (c *Converter) readRow(img image.Image, y int) []tone {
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
			tones[x] = tone{Luma(uint32(p[0]), uint32(p[1]), uint32(p[2])) * alpha / 0xff, alpha}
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
