package figure

import (
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
)

// Fill makes b the picture of an outline, which it moves to fit, and reports
// whether any ink shows.
func Fill(b *bitmap.Bitmap, o *contour.Outline, strokeWidth float32) bool {
	low, high := Bounds(o)
	o.Transform(Shift(1-low.X, 1-low.Y), o)
	b.Reset(int(high.X-low.X)+3, int(high.Y-low.Y)+3)
	paintInside(b, o)
	if strokeWidth < 2 {
		NewPen(0).follow(b, o) // or the strokes would fall between pixels
	}
	return !b.InkBounds().Empty()
}

// Add inks what an outline encloses in b, whose sides it must keep a pixel away from.
func (p *Painter) Add(b *bitmap.Bitmap, o *contour.Outline) {
	p.canvas.Reset(b.Width, b.Height)
	paintInside(&p.canvas, o)
	for i, word := range p.canvas.Words {
		b.Words[i] |= word
	}
}

// paintInside inks the pixels of the blank b whose centres an outline encloses.
// The outline must keep a pixel away from the sides of b.
func paintInside(b *bitmap.Bitmap, o *contour.Outline) {
	// Mark where each edge crosses the middle of a row...
	for i := range o.Loops {
		points := o.Corners(i)
		p := points[len(points)-1]
		for _, q := range points {
			for y := int(min(p.Y, q.Y) + 0.5); y < int(max(p.Y, q.Y)+0.5); y++ {
				along := max(0, min((float32(y)+0.5-p.Y)/(q.Y-p.Y), 1))
				x := int(p.X + float32(along*(q.X-p.X)) + 0.5)
				b.SetInk(x, y, !b.Ink(x, y))
			}
			p = q
		}
	}
	// ...and ink the pixels with an odd number of marks up to them.
	for y := range b.Height {
		var inside uint64
		row := b.Row(y)
		for i, word := range row {
			for span := 1; span < 64; span *= 2 {
				word ^= word << span
			}
			row[i] = word ^ inside
			inside = -(row[i] >> 63)
		}
	}
}

// A Pen is a disc of pixels.
type Pen struct {
	reach int
	// halfWidths holds, by distance from the centre row, how far a row reaches.
	halfWidths [maxRadius + 1]uint8
}

// maxRadius lets a row of a pen fit a word.
const maxRadius = 31

// NewPen returns the pen of a radius, up to 31 pixels.
func NewPen(radius float32) *Pen {
	p := &Pen{reach: int(radius)}
	for dy := range p.reach + 1 {
		p.halfWidths[dy] = uint8(math.Sqrt(float64(max(0, float32(radius*radius)-float32(dy*dy)))))
	}
	return p
}

// Line draws from one point up to another. The pen must stay inside b.
func (p *Pen) Line(b *bitmap.Bitmap, from, to contour.Point) {
	dx, dy := to.X-from.X, to.Y-from.Y
	steps := 1 + int(max(dx, -dx, dy, -dy))
	for step := range steps {
		along := float32(step) / float32(steps)
		x, y := int(from.X+float32(along*dx)), int(from.Y+float32(along*dy))
		for dy := -p.reach; dy <= p.reach; dy++ {
			half := int(p.halfWidths[max(dy, -dy)])
			b.FillRun(y+dy, x-half, x+half+1)
		}
	}
}

// follow draws along the loops of an outline.
func (p *Pen) follow(b *bitmap.Bitmap, o *contour.Outline) {
	for i := range o.Loops {
		points := o.Corners(i)
		from := points[len(points)-1]
		for _, to := range points {
			p.Line(b, from, to)
			from = to
		}
	}
}
