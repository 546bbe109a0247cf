package figure

import (
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/thin"
)

// A Painter draws figures again. It keeps its buffers, so it serves one goroutine
// at a time. The zero value is ready to use.
type Painter struct {
	canvas  bitmap.Bitmap
	tracer  contour.Tracer
	thinner thin.Thinner
}

// canvasSize is the number of pixels across a glyph that is drawn again: three
// to a cell, and enough for the strokes of intricate characters to stay apart.
const canvasSize = 64

// Widen draws a glyph again with a pen whose width is the given share of its
// size. Unlike moving the outline outwards, this closes the gaps and loops that
// such a pen would.
func (p *Painter) Widen(f *Figure, width float32) {
	toCanvas := p.paint(f, max(1, min(canvasSize*(width-f.PenShare())/2, maxRadius)))
	p.retrace(f, toCanvas)
}

// Skeletonize thins the strokes of a glyph to a hair.
func (p *Painter) Skeletonize(f *Figure) {
	toCanvas := p.paint(f, 0)
	_ = p.thinner.Thin(&p.canvas, thin.GuoHall) // fails only for an unknown rule
	p.retrace(f, toCanvas)
}

// paint moves an outline onto the canvas, inks its inside and runs a pen along
// it. It returns the map that it used.
func (p *Painter) paint(f *Figure, radius float32) contour.Affine {
	low, high := Bounds(&f.Outline)
	// A far speck must not make the canvas huge, so it shrinks the glyph and the pen.
	size := f.Moments.Size()
	scale := canvasSize / max(size, (high.X-low.X)/4, (high.Y-low.Y)/4)
	toCanvas := Shift(-low.X, -low.Y).Then(Scaling(scale)).Then(Shift(radius+1, radius+1))
	f.Outline.Transform(toCanvas, &f.Outline)
	far := toCanvas.Apply(high)
	p.canvas.Reset(int(far.X+radius)+2, int(far.Y+radius)+2)
	paintInside(&p.canvas, &f.Outline)
	NewPen(max(min(1, radius), radius*scale*size/canvasSize)).follow(&p.canvas, &f.Outline)
	return toCanvas
}

// retrace replaces an outline by that of the canvas, in the glyph's own pixels.
func (p *Painter) retrace(f *Figure, toCanvas contour.Affine) {
	outline, origin := &f.Outline, f.Outline.Origin
	p.tracer.Outline(&p.canvas, nil, 0, outline)
	outline.Transform(ToPixels(outline).Then(toCanvas.Inverse()), outline)
	outline.Origin = origin
	f.Moments = outline.Moments()
	f.Smooth()
}
