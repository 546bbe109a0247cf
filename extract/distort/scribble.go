package distort

import (
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
)

// Scribble draws a random tangle of strokes or spatter of blots: an example of
// what is no glyph. The picture is valid until the next one.
func (d *Distorter) Scribble() *bitmap.Bitmap {
	d.canvas.Reset(scribbleSide, scribbleSide)
	switch style, pen := d.dice.Uniform(), figure.NewPen(d.dice.From(0.8, 2.8)); {
	case style < 0.12:
		d.spatter()
	case style < 0.15:
		d.blacken()
	case style < 0.45:
		d.zigzag(pen)
	case style < 0.7:
		d.tangle(pen)
	default:
		d.wander(pen)
	}
	return &d.canvas
}

// A scribble's points lie in a square canvas, clear of its sides by the widest pen.
const (
	scribbleSide = 56
	scribbleLow  = 5
	scribbleHigh = scribbleSide - scribbleLow
)

func (d *Distorter) anywhere() contour.Point {
	return contour.Point{X: d.dice.From(scribbleLow, scribbleHigh), Y: d.dice.From(scribbleLow, scribbleHigh)}
}

// spatter draws from a few blots to a dense noise of them.
func (d *Distorter) spatter() {
	largest := d.dice.From(1, 4)
	for range int(d.dice.Factor(5, 300)) {
		p := d.anywhere()
		figure.NewPen(d.dice.From(0, largest)).Line(&d.canvas, p, p)
	}
}

// blacken fills a box, which is what a picture of fine noise comes to.
func (d *Distorter) blacken() {
	width, height := d.dice.From(scribbleSide/2, scribbleSide), d.dice.From(scribbleSide/2, scribbleSide)
	for y := range int(height) {
		d.canvas.FillRun(y, 0, int(width))
	}
}

// zigzag joins random points by straight lines, and now and then lifts the pen.
func (d *Distorter) zigzag(pen *figure.Pen) {
	p := d.anywhere()
	for range int(d.dice.From(4, 13)) {
		q := d.anywhere()
		if d.dice.Chance(0.15) {
			p = d.anywhere()
		}
		pen.Line(&d.canvas, p, q)
		p = q
	}
}

// tangle draws a smooth curve that random points pull about: a quadratic B-spline.
func (d *Distorter) tangle(pen *figure.Pen) {
	const pieces = 5
	p, control := d.anywhere(), d.anywhere()
	for range int(d.dice.From(6, 18)) {
		next := d.anywhere()
		from, to := p, figure.Between(control, next, 0.5)
		for piece := range pieces {
			along := float32(piece+1) / pieces
			q := figure.Between(figure.Between(from, control, along), figure.Between(control, to, along), along)
			pen.Line(&d.canvas, p, q)
			p = q
		}
		control = next
	}
}

// wander draws a random walk, from jittery to curling.
func (d *Distorter) wander(pen *figure.Pen) {
	p, heading, stride := d.anywhere(), d.dice.From(0, 2*math.Pi), d.dice.From(2.5, 5)
	steadiness := d.dice.From(0, 0.9)
	var curl float32
	for range int(d.dice.From(130, 350) / stride) {
		curl = float32(steadiness*curl) + d.dice.Normal(1.1-steadiness)
		heading += curl
		q := figure.Turn(heading).Then(figure.Shift(p.X, p.Y)).Apply(contour.Point{X: stride})
		q = contour.Point{X: max(scribbleLow, min(q.X, scribbleHigh)), Y: max(scribbleLow, min(q.Y, scribbleHigh))}
		pen.Line(&d.canvas, p, q)
		p = q
	}
}
