package distort

import (
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
)

const (
	// glyphSide is about the number of pixels along a glyph of a row.
	glyphSide = 40
	// Most rows are pairs, which are the hardest to tell from one glyph. Of the
	// longer ones, some have more lines below them.
	pairShare  = 0.75
	blockShare = 0.25
	maxLength  = 7
	maxLines   = 5
	// closeShare of the rows have glyphs that touch or nearly do.
	closeShare = 0.55
)

// Row draws several glyphs side by side: touching, near or far apart. It asks pick
// for each, by a random number. The picture is valid until the next one.
func (d *Distorter) Row(pick func(random uint64) *figure.Figure) *bitmap.Bitmap {
	length, lines := 2, 1
	if !d.dice.Chance(pairShare) {
		length = d.dice.Between(2, maxLength)
		if d.dice.Chance(blockShare) {
			lines = d.dice.Between(2, maxLines)
		}
	}
	spacing := d.dice.From(0.1, 1.6)
	if d.dice.Chance(closeShare) {
		spacing = d.dice.From(-0.2, 0.2)
	}

	const margin = glyphSide / 2 // more than a glyph strays from its line
	var placed []contour.Outline
	var corner contour.Point
	for line := range lines {
		x, y := float32(margin), margin+float32(glyphSide*(0.5+float32(float32(line)*(1.2+max(0, spacing)))))
		for range length {
			f := pick(d.dice.Uint64())
			low, high := figure.Bounds(&f.Outline)
			scale := glyphSide * d.dice.From(0.8, 1.15) / max(high.X-low.X, high.Y-low.Y)
			middle, width := figure.Between(low, high, 0.5), float32(scale*(high.X-low.X))
			move := figure.Shift(-low.X, -middle.Y).Then(figure.Scaling(scale)).Then(figure.Shift(x, y+float32(glyphSide*d.dice.From(-0.12, 0.12))))
			placed = append(placed, contour.Outline{})
			f.Outline.Transform(move, &placed[len(placed)-1])
			corner = contour.Point{X: max(corner.X, x+width), Y: y + glyphSide/2}
			// A narrow glyph must not vanish in its neighbour.
			x += width + max(float32(glyphSide*(spacing+d.dice.From(-0.05, 0.05))), -width/4)
		}
	}
	d.canvas.Reset(int(corner.X)+margin, int(corner.Y)+margin)
	for i := range placed {
		d.painter.Add(&d.canvas, &placed[i])
	}
	return &d.canvas
}
