// Package distort varies the outline of a glyph as another hand and pen would,
// and draws what is not one glyph: scribbles, and rows of several.
package distort

import (
	"sync/atomic"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// A Distorter makes random changes, which depend only on its fields and its
// seed. It keeps its buffers, so it serves one goroutine at a time.
type Distorter struct {
	// Strength multiplies the changes of shape. See [StrengthFor].
	Strength float32
	// Loops allows changes that add, close or remove loops.
	Loops bool

	dice    dice.Dice
	painter figure.Painter
	redrawn figure.Figure
	outline contour.Outline
	ring    []contour.Point
	canvas  bitmap.Bitmap
}

// StrengthFor returns the strength that suits a training set with so many glyphs
// in a class. A few glyphs must be bent far to cover the ways in which their
// class is written, whereas thousands nearly cover them as they are.
func StrengthFor(glyphsPerClass int) float32 {
	// The line passes through the best strengths for MNIST from 10, 200 and 5,000
	// glyphs a class, judged on the last 10,000 training images. Beyond the most,
	// the classes of Omniglot's Latin and Balinese alphabets blur.
	const least, most = 1.25, 2.7
	return float32(max(least, min(3.4-float64(0.26*exact.Log(float64(max(1, glyphsPerClass)))), most)))
}

// Seed starts the random choices afresh.
func (d *Distorter) Seed(seed uint64) { d.dice.Seed(seed) }

// The shares of distortions that change more than the outline's course.
const (
	penShare   = 0.03 // times the square of the strength
	speckShare = 0.03
)

// Vary returns a variation of one of the figures of a glyph, valid until the next
// call, and the width of its strokes.
func (d *Distorter) Vary(figures []figure.Figure, pens *Pens) (_ *contour.Outline, strokeWidth float32) {
	f := &figures[d.dice.Between(0, len(figures)-1)]
	if d.Loops && d.dice.Chance(penShare*d.Strength*d.Strength) {
		f = d.repen(&figures[0], pens)
	}
	d.offset(f)
	d.moveTips(f)
	d.moveParts(f.Moments.Size())
	if d.Loops && d.dice.Chance(speckShare) {
		d.addSpeck(f)
	}
	d.bend(f.Moments)
	return &d.outline, f.StrokeWidth()
}

// Pens remembers one glyph as other pens draw it, since that costs ten times as
// much as all the rest of a variation. It serves any number of goroutines.
type Pens [len(penGrowths)]atomic.Pointer[figure.Figure]

// penGrowths holds how much broader than its own, as a share of a glyph's size,
// each other pen is. The first stands for a fine pen along its skeleton.
var penGrowths = [...]float32{0, 0.05, 0.11}

func (d *Distorter) repen(f *figure.Figure, pens *Pens) *figure.Figure {
	pen := d.dice.Between(0, len(pens)-1)
	if known := pens[pen].Load(); known != nil {
		return known
	}
	d.redrawn.Set(f)
	if pen == 0 {
		d.painter.Skeletonize(&d.redrawn)
		d.painter.Widen(&d.redrawn, figure.PenWidth)
	} else {
		d.painter.Widen(&d.redrawn, f.PenShare()+penGrowths[pen])
	}
	kept := new(figure.Figure)
	kept.Set(&d.redrawn)
	pens[pen].Store(kept)
	return kept
}

// vary returns a normal number whose spread grows with the strength.
func (d *Distorter) vary(spread float32) float32 { return d.dice.Normal(d.Strength * spread) }
