package draw

import (
	"image"
	"strings"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract"
)

const panelSide = 300.0

// A panel is a square of the canvas that shows a rectangle of some picture.
type panel struct {
	*Canvas
	corner point // of the square
	origin point // where the picture's (0, 0) falls
	scale  float64
}

// panel frames a square under a caption, and fits the shown rectangle into it.
func (c *Canvas) panel(corner point, caption string, shown image.Rectangle, margin float64) panel {
	c.text(corner.X, corner.Y-8, caption, plain)
	c.path(rectangle(corner.X, corner.Y, panelSide, panelSide), style{Stroke: faint})
	scale := (panelSide - 2*margin) / float64(max(shown.Dx(), shown.Dy(), 1))
	centre := shown.Min.Add(shown.Max)
	return panel{c, corner, point{corner.X + (panelSide-scale*float64(centre.X))/2, corner.Y + (panelSide-scale*float64(centre.Y))/2}, scale}
}

func (p panel) at(q contour.Point) point {
	return point{p.origin.X + p.scale*float64(q.X), p.origin.Y + p.scale*float64(q.Y)}
}

func (p panel) line(points ...contour.Point) string {
	placed := make([]point, len(points))
	for i, q := range points {
		placed[i] = p.at(q)
	}
	return polyline(placed...)
}

func (p panel) box(topLeft, bottomRight contour.Point) string {
	a, b := p.at(topLeft), p.at(bottomRight)
	return rectangle(a.X, a.Y, b.X-a.X, b.Y-a.Y)
}

func pixel(x, y int) contour.Point { return contour.Point{X: float32(x), Y: float32(y)} }

// bits fills the ink of a bitmap, run by run, leaving out rows too fine to see.
func (p panel) bits(b *bitmap.Bitmap, colour string) {
	var path strings.Builder
	bounds, step := b.InkBounds(), max(1, int(0.5/p.scale))
	for y := bounds.Min.Y; y < bounds.Max.Y; y += step {
		for x := bounds.Min.X; x < bounds.Max.X; x += step {
			start := x
			for b.Ink(x, y) {
				x += step
			}
			if x > start {
				path.WriteString(p.box(pixel(start, y), pixel(x, y+step)))
			}
		}
	}
	// The hairline closes the seams that rounding leaves between rows.
	p.path(path.String(), style{Fill: colour, Stroke: colour, Width: 0.5})
}

// piece paints a line with the given width, or fills a cell.
func (p panel) piece(piece extract.Piece, colour string, width, opacity float64) {
	if len(piece.Line) > 0 {
		p.path(p.line(piece.Line...), style{Stroke: colour, Width: width, Opacity: opacity})
	} else if piece.Min != piece.Max {
		p.path(p.box(piece.Min, piece.Max), style{Fill: colour, Opacity: 0.75 * opacity})
	}
}

// clipped returns the part of a straight line that lies within the panel.
func (p panel) clipped(from, to contour.Point) string {
	a, b := p.at(from), p.at(to)
	enter, leave := 0.0, 1.0
	for _, axis := range [][3]float64{{a.X, b.X, p.corner.X}, {a.Y, b.Y, p.corner.Y}} {
		span := axis[1] - axis[0] + 1e-9
		low, high := (axis[2]-axis[0])/span, (axis[2]+panelSide-axis[0])/span
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	if enter >= leave {
		return ""
	}
	along := func(t float64) point { return point{a.X + t*(b.X-a.X), a.Y + t*(b.Y-a.Y)} }
	return polyline(along(enter), along(leave))
}
