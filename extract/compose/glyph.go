// Package compose writes pictures of lines from single glyphs, for a line model to learn from.
//
// A [Composer] lays [Char]s in a row as a hand, a printer or a display would, puts
// rules, boxes and stray marks round them, and photographs the result, often badly.
//
// Lengths are in line heights: y is 0 at the top of a capital and 1 on the baseline.
package compose

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/strokes"
	"github.com/glyphgram/glyphgram/thin"
)

// A Glyph is a shape that starts at x=0. It is a picture, or places for a pen to touch.
type Glyph struct {
	width       float32
	indent      float32     // blank room before it
	picture     *image.Gray // light on 0
	fromPicture contour.Affine
	dots        []contour.Point
}

// Printed returns a glyph of a font, whose picture has its origin on the baseline.
func Printed(picture *image.Gray, advance, capHeight float32) *Glyph {
	origin := picture.Rect.Min
	toLine := figure.Shift(float32(origin.X), float32(origin.Y)+capHeight).Then(figure.Scaling(1 / capHeight))
	return &Glyph{width: advance / capHeight, picture: picture, fromPicture: toLine}
}

// Drawn returns the glyph of some strokes. Each is the x, y pairs of points, in tenths of
// the line's height, that the pen passes smoothly through.
func Drawn(symbol [][]float64) *Glyph {
	const pieces = 8 // between two of a stroke's points
	g := new(Glyph)
	for _, stroke := range symbol {
		curve := make([]contour.Point, pieces*(len(stroke)/2-1)+1)
		for i := range curve {
			t := float64(float64(i) / pieces)
			curve[i] = at(float32(strokes.Spline(stroke, t, 0)/10), float32(strokes.Spline(stroke, t, 1)/10))
		}
		g.dots = appendStroke(g.dots, curve...)
	}
	low, high := figure.Bounds(&contour.Outline{Points: g.dots})
	for i := range g.dots {
		g.dots[i].X -= low.X
	}
	g.width = high.X - low.X
	return g
}

// Width returns how far the glyph moves the pen.
func (g *Glyph) Width() float32 { return g.width }

// Indented returns the glyph with room before it, as a 1 has in a display.
func (g Glyph) Indented(room float32) *Glyph {
	g.indent = room
	return &g
}

// dotGap is the distance between a stroke's dots, which is under a pixel in any picture.
const dotGap = 1.0 / 48

func appendStroke(dots []contour.Point, points ...contour.Point) []contour.Point {
	from := points[0]
	for _, to := range points {
		steps := 1 + int(max(to.X-from.X, from.X-to.X, to.Y-from.Y, from.Y-to.Y)/dotGap)
		for step := range steps {
			dots = append(dots, figure.Between(from, to, float32(step+1)/float32(steps)))
		}
		from = to
	}
	return dots
}

// Written returns a glyph as its picture shows it, light on 0, as tall as the line and
// with most of its slant taken out. It returns nil for a blank picture.
func Written(picture *image.Gray) *Glyph {
	var bits bitmap.Bitmap
	bits.Threshold(picture, half)
	dots := inked(&bits)
	if len(dots) == 0 {
		return nil
	}
	g := &Glyph{picture: picture}
	g.fromPicture, g.width = fit(dots, 0.5)
	return g
}

const half = 127

// Thinned returns the glyph as a pen of any width can write it again, or nil if its
// strokes are so broad that its skeleton may be another glyph's.
func (g *Glyph) Thinned() *Glyph {
	const (
		rows     = 1 / dotGap
		margin   = 2
		broadest = 0.17
		level    = 150 // above half, which opens small loops
	)
	var enlarged image.Gray
	clear(grey.Reshape(&enlarged, image.Pt(int(g.width*rows)+2*margin, rows+2*margin)).Pix)
	paint(&enlarged, g.picture, g.fromPicture.Then(figure.Scaling(rows)).Then(figure.Shift(margin, margin)), 1)
	var bits bitmap.Bitmap
	bits.Threshold(&enlarged, level)
	area := bits.Count()
	_ = new(thin.Thinner).Thin(&bits, thin.GuoHall) // fails only for an unknown rule
	dots := inked(&bits)
	if len(dots) == 0 || float32(area) > broadest*rows*float32(len(dots)) {
		return nil
	}
	toLine, width := fit(dots, 0)
	for i, dot := range dots {
		dots[i] = toLine.Apply(dot)
	}
	return &Glyph{width: width, dots: dots}
}

func inked(b *bitmap.Bitmap) []contour.Point {
	centres := make([]contour.Point, 0, b.Count())
	for y := range b.Height {
		for left, right := range b.Runs(y) {
			for x := left; x < right; x++ {
				centres = append(centres, contour.Point{X: float32(x) + 0.5, Y: float32(y) + 0.5})
			}
		}
	}
	return centres
}

// fit returns the map that stands some dots of a radius in the line, and their width there.
func fit(dots []contour.Point, radius float32) (toLine contour.Affine, width float32) {
	const (
		righted = 0.6 // of the slant; the rest may be the glyph's own, as in a 7
		widest  = 1.6 // a wider glyph, such as a dash, is made lower instead
	)
	var x, y, xy, yy float64
	for _, dot := range dots {
		x, y, xy, yy = x+float64(dot.X), y+float64(dot.Y), xy+float64(dot.X*dot.Y), yy+float64(dot.Y*dot.Y)
	}
	n := float64(len(dots))
	slant := (xy - x*y/n) / (yy - y*y/n + n)
	upright := contour.Affine{XX: 1, XY: -righted * float32(max(-1, min(slant, 1))), YY: 1}
	var o contour.Outline
	(&contour.Outline{Points: dots}).Transform(upright, &o)
	low, high := figure.Bounds(&o)
	width = high.X - low.X + 2*radius
	scale := 1 / max(high.Y-low.Y+2*radius, width/widest, 1)
	return upright.Then(figure.Shift(radius-low.X, -(low.Y+high.Y)/2)).Then(figure.Scaling(scale)).Then(figure.Shift(0, 0.5)), width * scale
}
