package strip

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/sample"
)

// A Counter counts the chain codes of strips. It serves one goroutine at a time, and
// the zero value is ready to use.
type Counter struct {
	bits    bitmap.Bitmap
	tracer  contour.Tracer
	outline contour.Outline
	// toGrid maps the last strip's pixels to cells, and warp then bends them.
	toGrid contour.Affine
	warp   warp
}

// cell is the side of a grid cell, in a strip's pixels.
const cell = 3

// levels are the shares of the pen's strength at which the ink is traced. A firm
// stroke counts at all of them, and a faint one or the paper's pattern only at some.
var levels = [...]float32{0.55, 0.17, 0.34, 0.82}

// A View is one way to lay the grid over a strip. The zero value is the usual one.
type View struct {
	// Zoom, Stretch and Contrast are what is added to factors of 1, Shear to the
	// slant that is taken out, and Drop, in cells, to the line's place.
	Zoom, Stretch, Contrast, Shear, Drop float32
}

// Count sets dst to the chain codes of a strip.
func (c *Counter) Count(s *Strip, view View, dst *sample.Line) {
	c.warp.moves = c.warp.moves[:0]
	c.count(s, view, dst)
}

func (c *Counter) count(s *Strip, view View, dst *sample.Line) {
	down := (1 + view.Zoom) / cell
	across := down * (1 + view.Stretch)
	size := (int(across*float32(s.Ink.Rect.Dx())) + 1) * sample.LineColumn
	line := slices.Grow((*dst)[:0], size)[:size]
	clear(line)
	for i, share := range levels {
		level := uint8(min(share*Pen/(1+view.Contrast), math.MaxUint8-1))
		c.bits.Threshold(&s.Ink, level)
		c.tracer.Outline(&c.bits, nil, 0, &c.outline)
		if i > 0 {
			thinOut(&c.outline)
		}
		c.outline.ShiftToCrossings(&s.Ink, level)
		if i == 0 {
			shear := across * (view.Shear - slant(&c.outline))
			c.toGrid = contour.Affine{
				XX: across, XY: shear, X: -shear * stripRows / 2,
				YY: down, Y: sample.LineRows/2 + view.Drop - float32(down*stripRows/2),
			}
			thinOut(&c.outline) // only now, since the slant is taken from the other points
		}
		c.addSteps(line, figure.ToPixels(&c.outline).Then(c.toGrid))
	}
	share := 1 / float32(len(levels))
	roots.Best(line, &share)
	*dst = line
}

// Column returns where a point of the last strip counted lies along its line.
func (c *Counter) Column(p contour.Point) float32 { return c.warp.apply(c.toGrid.Apply(p)).X }

// thinOut keeps every second point. Each loop has an even number of them.
func thinOut(o *contour.Outline) {
	all := o.Points
	o.Points = all[:len(all)/2]
	for i := range o.Points {
		o.Points[i] = all[2*i+1]
	}
	for i := range o.Loops {
		o.Loops[i].End /= 2
	}
}

// slant returns how far the steep parts of an outline move right for each pixel down.
func slant(o *contour.Outline) float32 {
	const stride, steepest = 4, 1.2 // points to a step, which evens out the pixels
	across, down := float32(0), float32(writingRows)
	for i := range o.Loops {
		points := o.Corners(i)
		for j := stride; j < len(points); j += stride {
			dx, dy := points[j].X-points[j-stride].X, points[j].Y-points[j-stride].Y
			if dy < 0 {
				dx, dy = -dx, -dy
			}
			if max(dx, -dx) < steepest*dy {
				across, down = across+dx, down+dy
			}
		}
	}
	return across / down
}

// addSteps lays the outline on the grid, and walks it.
func (c *Counter) addSteps(line sample.Line, toGrid contour.Affine) {
	c.outline.Transform(toGrid, &c.outline)
	for i := 0; i < len(c.outline.Points) && len(c.warp.moves) > 0; i++ {
		c.outline.Points[i] = c.warp.bend(c.outline.Points[i])
	}
	for i := range c.outline.Loops {
		points := c.outline.Corners(i)
		from := points[len(points)-1]
		for _, to := range points {
			addStep(line, from, to)
			from = to
		}
	}
}

// codes holds the two Freeman codes that a step is made of, the straight one and the
// diagonal, by whether it goes left (1), goes up (2) and is steep (4).
var codes = [8][2]int{{0, 1}, {4, 3}, {0, 7}, {4, 5}, {2, 1}, {2, 3}, {6, 7}, {6, 5}}

// addStep shares a step's length between its two codes, and among the four nearest cells.
func addStep(line sample.Line, from, to contour.Point) {
	x, y := float32((from.X+to.X)/2)-0.5, float32((from.Y+to.Y)/2)-0.5
	if !(x >= 0 && y >= 0 && y < sample.LineRows-1 && x < float32(line.Columns()-1)) {
		return
	}
	const sign = 1 << 31
	dx, dy := math.Float32bits(to.X-from.X), math.Float32bits(to.Y-from.Y)
	wide, tall := dx&^sign, dy&^sign // positive floats are in the order of their bits
	code := codes[dx>>31|dy>>31<<1|(wide-tall)>>31<<2]
	short := math.Float32frombits(min(wide, tall))
	straight, diagonal := math.Float32frombits(max(wide, tall))-short, short*math.Sqrt2

	column, row := int(x), int(y)
	right, below := x-float32(column), y-float32(row)
	cells := (*[sample.LineColumn + 16]float32)(line[column*sample.LineColumn+row*8:])
	add := func(cell int, share float32) {
		cells[cell+code[0]&7] += float32(share * straight)
		cells[cell+code[1]&7] += float32(share * diagonal)
	}
	add(0, (1-right)*(1-below))
	add(8, (1-right)*below)
	add(sample.LineColumn, right*(1-below))
	add(sample.LineColumn+8, right*below)
}
