package extract

import (
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
)

// fill makes b the picture of an outline, which it moves to fit, and reports
// whether any ink shows.
func fill(b *bitmap.Bitmap, o *contour.Outline, strokeWidth float32) bool {
	low, high := bounds(o)
	o.Transform(shift(1-low.X, 1-low.Y), o)
	b.Reset(int(high.X-low.X)+3, int(high.Y-low.Y)+3)
	paintInside(b, o)
	if strokeWidth < 2 {
		newPen(0).follow(b, o) // or the strokes would fall between pixels
	}
	return !b.InkBounds().Empty()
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
				x := int(p.X + along*(q.X-p.X) + 0.5)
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

// A pen is a disc of pixels.
type pen struct {
	reach int
	// halfWidths holds, by distance from the centre row, how far a row reaches.
	halfWidths [maxRadius + 1]uint8
}

// maxRadius lets a row of a pen fit a word.
const maxRadius = 31

func newPen(radius float32) *pen {
	p := &pen{reach: int(radius)}
	for dy := range p.reach + 1 {
		p.halfWidths[dy] = uint8(math.Sqrt(float64(max(0, radius*radius-float32(dy*dy)))))
	}
	return p
}

// line draws from one point up to another. The pen must stay inside b.
func (p *pen) line(b *bitmap.Bitmap, from, to contour.Point) {
	dx, dy := to.X-from.X, to.Y-from.Y
	steps := 1 + int(max(dx, -dx, dy, -dy))
	for step := range steps {
		along := float32(step) / float32(steps)
		x, y := int(from.X+along*dx), int(from.Y+along*dy)
		for dy := -p.reach; dy <= p.reach; dy++ {
			half := int(p.halfWidths[max(dy, -dy)])
			b.FillRun(y+dy, x-half, x+half+1)
		}
	}
}

// follow draws along the loops of an outline.
func (p *pen) follow(b *bitmap.Bitmap, o *contour.Outline) {
	for i := range o.Loops {
		points := o.Corners(i)
		from := points[len(points)-1]
		for _, to := range points {
			p.line(b, from, to)
			from = to
		}
	}
}
