package draw

import (
	"image"

	"github.com/glyphgram/glyphgram"
)

// Form shows a blank form with its fields outlined and named. Tick boxes have a colour of their own.
func Form(blank image.Image, fields []glyphgram.Field) (*Canvas, error) {
	// The picture has more pixels than it is shown at, so that small print can be read on zooming in.
	const side, detail, nameSize = 1200, 2, 13
	bounds := blank.Bounds()
	scale := side / float64(max(bounds.Dx(), bounds.Dy()))
	picture, err := Thumbnail(blank, detail*side, detail*side)
	c := &Canvas{Width: scale * float64(bounds.Dx()), Height: scale * float64(bounds.Dy())}
	c.Elements = []element{{Image: picture, W: c.Width, H: c.Height, Style: style{Smooth: true}}}
	for _, field := range fields {
		box, colour := field.Box.Sub(bounds.Min), blue
		x, y, width, height := scale*float64(box.Min.X), scale*float64(box.Min.Y), scale*float64(box.Dx()), scale*float64(box.Dy())
		at, name := point{x + 4, y + min(height/2+nameSize/3, nameSize+2)}, style{Size: nameSize, Bold: true, Halo: true}
		if field.Tick {
			colour, at, name.Anchor = vermilion, point{x + width/2, y - 4}, "middle"
		}
		c.path(rectangle(x, y, width, height), style{Fill: colour, Opacity: 0.12})
		c.path(rectangle(x, y, width, height), style{Stroke: colour, Width: 2})
		c.text(at.X, at.Y, field.Name, name.in(colour))
	}
	return c, err
}
