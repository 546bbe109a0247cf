package extract

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/ink"
)

// An outliner traces ink into the outlines of a [Glyph].
type outliner struct {
	outerOnly bool
	// tidy takes out what belongs to the scanner and the pen, not to the glyph.
	tidy bool

	tracer  contour.Tracer
	canvas  bitmap.Bitmap
	redrawn bool // the last glyph was drawn again with a wider pen
}

// Lengths below are shares of the glyph's size.
const (
	// pointSpacing is the length of outline that smoothing merges into one point.
	pointSpacing = 0.04
	// Strokes narrower than hairWidth are drawn again with a pen of penWidth.
	hairWidth = 0.055
	penWidth  = 0.08
)

// shadeStep is how far the fainter and darker cuts lie from the ink's own level.
const shadeStep = 0.45

// trace makes the outline of the ink the only shade of g.
func (o *outliner) trace(found *ink.Ink, g *Glyph) {
	g.shades = slices.Grow(g.shades[:0], 3)[:1]
	o.redrawn = o.cut(found.Bits, found.Gray, found.Level, &g.shades[0])
}

// addShades adds the outlines of grey ink at a lower and a higher threshold,
// where faint strokes join and blots open.
func (o *outliner) addShades(found *ink.Ink, g *Glyph) {
	g.shades = g.shades[:1]
	if found.Gray == nil || o.redrawn {
		return
	}
	for _, share := range [...]float32{1 - shadeStep, 1 + shadeStep} {
		level := uint8(min(share*float32(found.Level), 254))
		if o.canvas.Threshold(found.Gray, level); o.canvas.InkBounds().Empty() {
			return
		}
		g.shades = g.shades[:len(g.shades)+1]
		o.cut(&o.canvas, found.Gray, level, &g.shades[len(g.shades)-1])
	}
}

// cut traces one shade, and reports whether it widened the strokes.
func (o *outliner) cut(b *bitmap.Bitmap, gray *image.Gray, level uint8, dst *shade) (redrawn bool) {
	outline := &dst.outline
	o.tracer.Outline(b, gray, level, outline)
	dst.moments = outline.Moments()
	if o.tidy {
		dst.smooth()
		if redrawn = dst.strokeWidth() < hairWidth*dst.moments.Size(); redrawn {
			o.widen(dst)
			dst.smooth()
		}
	}
	if o.outerOnly && len(outline.Loops) > 1 {
		outline.Points = append(outline.Points[:0], outline.Corners(mainLoop(outline))...)
		outline.Loops = append(outline.Loops[:0], contour.Loop{End: len(outline.Points)})
		dst.moments = outline.Moments()
	}
	return redrawn
}

// strokeWidth is the mean width of the strokes, each of which has two sides.
func (s *shade) strokeWidth() float32 { return 2 * s.moments.Area / s.moments.Length }

// smooth replaces runs of points by their means, which removes the steps of
// pixels and leaves about as many points at every resolution.
func (s *shade) smooth() {
	o := &s.outline
	run := pointSpacing * s.moments.Size() * float32(len(o.Points)) / s.moments.Length
	if run < 2 {
		return
	}
	const fewest = 4 // points that still enclose something
	kept, start := o.Points[:0], 0
	for i, loop := range o.Loops {
		points := o.Points[start:loop.End]
		count := max(fewest, int(float32(len(points))/run))
		for j := range count {
			var sum contour.Point
			merged := points[j*len(points)/count : (j+1)*len(points)/count]
			for _, p := range merged {
				sum.X, sum.Y = sum.X+p.X, sum.Y+p.Y
			}
			kept = append(kept, contour.Point{X: sum.X / float32(len(merged)), Y: sum.Y / float32(len(merged))})
		}
		start, o.Loops[i].End = loop.End, len(kept)
	}
	o.Points = kept
	s.moments = o.Moments()
}

// widen draws the glyph again with a pen of penWidth, and traces that. Unlike
// moving the outline outwards, this closes the gaps and loops that such a pen would.
func (o *outliner) widen(s *shade) {
	const canvasSize = 80 // pixels across the glyph
	outline, origin := &s.outline, s.outline.Origin
	low, high := bounds(outline)
	// A far speck must not make the canvas huge.
	scale := canvasSize / max(s.moments.Size(), (high.X-low.X)/4, (high.Y-low.Y)/4)
	radius := max(1, scale*(penWidth*s.moments.Size()-s.strokeWidth())/2)
	toCanvas := shift(-low.X, -low.Y).Then(scaling(scale)).Then(shift(radius+1, radius+1))
	outline.Transform(toCanvas, outline)
	far := toCanvas.Apply(high)
	o.canvas.Reset(int(far.X+radius)+2, int(far.Y+radius)+2)
	paintInside(&o.canvas, outline)
	newPen(radius).follow(&o.canvas, outline)

	o.tracer.Outline(&o.canvas, nil, 0, outline)
	outline.Transform(shift(float32(outline.Origin.X), float32(outline.Origin.Y)).Then(toCanvas.Inverse()), outline)
	outline.Origin = origin
	s.moments = outline.Moments()
}

// bounds returns the corners of the box round an outline.
func bounds(o *contour.Outline) (low, high contour.Point) {
	low = contour.Point{X: math.MaxFloat32, Y: math.MaxFloat32}
	high = contour.Point{X: -math.MaxFloat32, Y: -math.MaxFloat32}
	for _, p := range o.Points {
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	return low, high
}
