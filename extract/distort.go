package extract

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/distort"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

// silhouetteStrength is the strongest distortion that does not blur the classes
// of MPEG-7's training shapes.
const silhouetteStrength = 1.4

// usualGlyphsPerClass is what an extractor is adapted to at first.
const usualGlyphsPerClass = 1000

// Adapt suits the distortions to a training set that has so many glyphs in a
// class, on average.
func (e *Extractor) Adapt(glyphsPerClass int) {
	e.distorter.Strength = distort.StrengthFor(glyphsPerClass)
	if e.settings.AnyRotation {
		e.distorter.Strength = min(e.distorter.Strength, silhouetteStrength)
	}
}

// Distort describes the glyph as another hand might have drawn it, without
// views. The result depends only on the glyph, the seed and [Extractor.Adapt].
func (e *Extractor) Distort(g *Glyph, seed uint64, dst *sample.Sample) {
	e.reset(g, dst)
	d := &e.distorter
	d.Seed(seed)
	outline, strokeWidth := d.Vary(g.figures, &g.pens)
	switch {
	case e.tree == nil:
		toGrid := e.settings.normalizer(outline.Moments())
		if e.settings.AnyRotation {
			toGrid = toGrid.Then(d.Flip())
		}
		e.coder.code(outline, toGrid.Then(d.Jitter(cells)), &dst.String)
	case figure.Fill(&e.canvas, outline, strokeWidth):
		e.tree.makeTree(&e.canvas, &dst.Tree, nil)
	default:
		e.tree.makeTree(g.bits, &dst.Tree, nil)
	}
}

// Scribble returns a random tangle of strokes or spatter of blots: an example of
// what is no glyph. It depends only on the seed.
func (e *Extractor) Scribble(seed uint64) *Glyph {
	e.distorter.Seed(seed)
	return e.drawnGlyph(e.distorter.Scribble())
}

// Row returns some of the glyphs side by side, as if they were one, or nil if
// those are too fine to show. It depends only on them and the seed.
func (e *Extractor) Row(glyphs []*Glyph, seed uint64) *Glyph {
	e.distorter.Seed(seed)
	row := e.distorter.Row(func(random uint64) *figure.Figure { return &glyphs[random%uint64(len(glyphs))].figures[0] })
	if row.InkBounds().Empty() {
		return nil
	}
	return e.drawnGlyph(row)
}

func (e *Extractor) drawnGlyph(b *bitmap.Bitmap) *Glyph {
	_ = e.look(&ink.Ink{Bits: b}, image.Rectangle{}) // a small picture is never too intricate
	return e.keep()
}
