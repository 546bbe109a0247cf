package extract

import (
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/thin"
)

// canvasSize is the number of pixels across a glyph that is drawn again: three
// to a cell, and enough for the strokes of intricate characters to stay apart.
const canvasSize = 64

// widen draws a glyph again with a pen whose width is the given share of its
// size. Unlike moving the outline outwards, this closes the gaps and loops that
// such a pen would.
func (o *outliner) widen(s *shade, width float32) {
	toCanvas := o.paint(s, max(1, min(canvasSize*(width-s.penShare())/2, maxRadius)))
	o.retrace(s, toCanvas)
}

// skeletonize thins the strokes of a glyph to a hair.
func (o *outliner) skeletonize(s *shade) {
	toCanvas := o.paint(s, 0)
	_ = o.thinner.Thin(&o.canvas, thin.GuoHall) // fails only for an unknown rule
	o.retrace(s, toCanvas)
}

// paint moves an outline onto the canvas, inks its inside and runs a pen along
// it. It returns the map that it used.
func (o *outliner) paint(s *shade, radius float32) contour.Affine {
	low, high := bounds(&s.outline)
	// A far speck must not make the canvas huge, so it shrinks the glyph and the pen.
	size := s.moments.Size()
	scale := canvasSize / max(size, (high.X-low.X)/4, (high.Y-low.Y)/4)
	toCanvas := shift(-low.X, -low.Y).Then(scaling(scale)).Then(shift(radius+1, radius+1))
	s.outline.Transform(toCanvas, &s.outline)
	far := toCanvas.Apply(high)
	o.canvas.Reset(int(far.X+radius)+2, int(far.Y+radius)+2)
	paintInside(&o.canvas, &s.outline)
	newPen(max(min(1, radius), radius*scale*size/canvasSize)).follow(&o.canvas, &s.outline)
	return toCanvas
}

// retrace replaces an outline by that of the canvas, in the glyph's own pixels.
func (o *outliner) retrace(s *shade, toCanvas contour.Affine) {
	outline, origin := &s.outline, s.outline.Origin
	o.tracer.Outline(&o.canvas, nil, 0, outline)
	outline.Transform(toPixels(outline).Then(toCanvas.Inverse()), outline)
	outline.Origin = origin
	s.moments = outline.Moments()
	s.smooth()
}
