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
	switch style, pen := w.uniform(), newPen(w.from(0.8, 2.8)); {
	case style < 0.12:
		e.spatter()
	case style < 0.15:
		e.blacken()
	case style < 0.45:
		e.zigzag(pen)
	case style < 0.7:
		e.tangle(pen)
	default:
		e.wander(pen)
	}
	e.ink = nil
	if e.glyph.bits = &e.canvas; e.tree == nil {
		e.outliner.trace(&ink.Ink{Bits: &e.canvas}, &e.glyph)
	}
	e.describeFirst(&e.glyph, dst)
}

// A scribble's points lie in a square canvas, clear of its sides by the widest pen.
const (
	scribbleSide = 56
	scribbleLow  = 5
	scribbleHigh = scribbleSide - scribbleLow
)

func (w *warper) anywhere() contour.Point {
	return contour.Point{X: w.from(scribbleLow, scribbleHigh), Y: w.from(scribbleLow, scribbleHigh)}
}

// spatter draws from a few blots to a dense noise of them.
func (e *Extractor) spatter() {
	w := &e.warper
	largest := w.from(1, 4)
	for range int(5 * math.Pow(60, float64(w.uniform()))) {
		p := w.anywhere()
		newPen(w.from(0, largest)).line(&e.canvas, p, p)
	}
}

// blacken fills a box, which is what a picture of fine noise comes to.
func (e *Extractor) blacken() {
	w := &e.warper
	width, height := w.from(scribbleSide/2, scribbleSide), w.from(scribbleSide/2, scribbleSide)
	for y := range int(height) {
		e.canvas.FillRun(y, 0, int(width))
	}
}

// zigzag joins random points by straight lines, and now and then lifts the pen.
func (e *Extractor) zigzag(pen *pen) {
	w := &e.warper
	p := w.anywhere()
	for range int(w.from(4, 13)) {
		q := w.anywhere()
		if w.uniform() < 0.15 {
			p = w.anywhere()
		}
		pen.line(&e.canvas, p, q)
		p = q
	}
}

// tangle draws a smooth curve that random points pull about: a quadratic B-spline.
func (e *Extractor) tangle(pen *pen) {
	const pieces = 5
	w := &e.warper
	p, control := w.anywhere(), w.anywhere()
	for range int(w.from(6, 18)) {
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

// wander draws a random walk, from jittery to curling.
func (e *Extractor) wander(pen *pen) {
	w := &e.warper
	p, heading, stride := w.anywhere(), w.from(0, 2*math.Pi), w.from(2.5, 5)
	steadiness := w.from(0, 0.9)
	var curl float32
	for range int(w.from(130, 350) / stride) {
		curl = steadiness*curl + (1.1-steadiness)*w.normal()
		heading += curl
		q := turn(heading).Then(shift(p.X, p.Y)).Apply(contour.Point{X: stride})
		q = contour.Point{X: max(scribbleLow, min(q.X, scribbleHigh)), Y: max(scribbleLow, min(q.Y, scribbleHigh))}
		pen.line(&e.canvas, p, q)
		p = q
	}
}
