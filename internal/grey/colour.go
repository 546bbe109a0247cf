package grey

import (
	"image"
	"image/color"
	"slices"
)

// Colours returns the picture that was last converted, in a form that a [Shrinker]
// reads. A coloured pen may show only there.
func (c *Converter) Colours() image.Image {
	if c.readable != nil {
		return c.readable
	}
	img := c.source
	if paletted, ok := img.(*image.Paletted); ok {
		padded := *paletted
		padded.Palette = slices.Concat(paletted.Palette, slices.Repeat(color.Palette{color.Black}, len(c.palette)))
		img = &padded
	}
	return undeveloped{img, c.exposure}
}

// An undeveloped picture is one whose channels cannot be read as they lie.
type undeveloped struct {
	image.Image
	exposure exposure
}

// maxColourPixels bounds the memory of a copy in colour. A larger part is sampled,
// which leaves it finer than any size to which it is then shrunk.
const maxColourPixels = 16 << 20

// develop returns a part of u in opaque 8-bit colour.
func (u undeveloped) develop(part image.Rectangle) *image.RGBA {
	step := 1
	for part.Dx()*part.Dy() > maxColourPixels*step*step {
		step++
	}
	size := part.Size().Add(image.Pt(step-1, step-1)).Div(step)
	rgba, at := image.NewRGBA(image.Rectangle{Max: size}), pixelReader(u.Image)
	for y := range size.Y {
		for x := range size.X {
			p := at(part.Min.X+x*step, part.Min.Y+y*step)
			channel := func(v uint16) uint8 { return u.exposure.shade(tone{uint32(v), uint32(p.A)}) }
			rgba.SetRGBA(x, y, color.RGBA{R: channel(p.R), G: channel(p.G), B: channel(p.B), A: 255})
		}
	}
	return rgba
}

// pixelReader returns img's At, in a form that most pictures serve without allocating.
func pixelReader(img image.Image) func(x, y int) color.RGBA64 {
	if img, ok := img.(image.RGBA64Image); ok {
		return img.RGBA64At
	}
	return func(x, y int) color.RGBA64 { return color.RGBA64Model.Convert(img.At(x, y)).(color.RGBA64) }
}
