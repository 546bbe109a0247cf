package extract

import (
	"math"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

// Scribble describes a random tangle of strokes or spatter of blots, without
// views: an example of what is no glyph. The result depends only on the seed.
func (e *Extractor) Scribble(seed uint64, dst *sample.Sample) {
	w := &e.warper
	w.seed(seed)
	e.canvas.Reset(scribbleSide, scribbleSide)
	pen := 1 + 2*w.uniform()
	switch style := w.uniform(); {
	case style < 0.2:
		e.spatter()
	case style < 0.5:
		e.zigzag(pen)
	default:
		e.tangle(pen)
	}
	e.ink = nil
	if e.glyph.bits = &e.canvas; e.tree == nil {
		e.outliner.trace(&ink.Ink{Bits: &e.canvas}, &e.glyph)
	}
	e.describeFirst(&e.glyph, dst)
}

// A scribble's points lie in a square canvas, clear of its sides by the widest pen.
const (
	scribbleSide   = 56
	scribbleMargin = 5
)

func (w *warper) anywhere() contour.Point {
	const room = scribbleSide - 2*scribbleMargin
	return contour.Point{X: scribbleMargin + room*w.uniform(), Y: scribbleMargin + room*w.uniform()}
}

// spatter draws from a few blots to a dense noise of them.
func (e *Extractor) spatter() {
	w := &e.warper
	count := 5 * math.Pow(60, float64(w.uniform()))
	largest := 1 + 3*w.uniform()
	for range int(count) {
		p := w.anywhere()
		newPen(largest*w.uniform()).line(&e.canvas, p, p)
	}
}

// zigzag joins random points by straight lines.
func (e *Extractor) zigzag(radius float32) {
	w, pen := &e.warper, newPen(radius)
	p := w.anywhere()
	for range 5 + int(10*w.uniform()) {
		q := w.anywhere()
		if w.uniform() < 0.2 {
			p = w.anywhere()
		}
		pen.line(&e.canvas, p, q)
		p = q
	}
}

// tangle draws a smooth curve that random points pull about: a quadratic B-spline.
func (e *Extractor) tangle(radius float32) {
	const pieces = 5
	w, pen := &e.warper, newPen(0.8*radius)
	p, control := w.anywhere(), w.anywhere()
	for range 7 + int(14*w.uniform()) {
		next := w.anywhere()
		from, to := p, between(control, next, 0.5)
		for piece := range pieces {
			along := float32(piece+1) / pieces
			q := between(between(from, control, along), between(control, to, along), along)
			pen.line(&e.canvas, p, q)
			p = q
		}
		control = next
	}
}
