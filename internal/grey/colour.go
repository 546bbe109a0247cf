package grey

import (
	"image"
	"image/color"
	"slices"
)

// maxColourPixels bounds the memory of a copy in colour, and admits a phone's photo.
const maxColourPixels = 16 << 20

// Colours returns the picture that was last converted, in a form that a [Shrinker]
// reads. A coloured pen may show only there.
func (c *Converter) Colours() image.Image {
	if c.readable != nil {
		return c.readable
	}
	img := c.source
	bounds := img.Bounds()
	if bounds.Dx()*bounds.Dy() > maxColourPixels {
		return &c.own
	}
	if paletted, ok := img.(*image.Paletted); ok {
		padded := *paletted
		padded.Palette = slices.Concat(paletted.Palette, slices.Repeat(color.Palette{color.Black}, len(c.palette)))
		img = &padded
	}
	rgba, at := image.NewRGBA(image.Rectangle{Max: bounds.Size()}), pixelReader(img)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			p := at(bounds.Min.X+x, bounds.Min.Y+y)
			channel := func(v uint16) uint8 { return c.exposure.shade(tone{uint32(v), uint32(p.A)}) }
			rgba.SetRGBA(x, y, color.RGBA{R: channel(p.R), G: channel(p.G), B: channel(p.B), A: 255})
		}
	}
	c.readable = rgba
	return rgba
}

// pixelReader returns img's At, in a form that most pictures serve without allocating.
func pixelReader(img image.Image) func(x, y int) color.RGBA64 {
	if img, ok := img.(image.RGBA64Image); ok {
		return img.RGBA64At
	}
	return func(x, y int) color.RGBA64 { return color.RGBA64Model.Convert(img.At(x, y)).(color.RGBA64) }
}
