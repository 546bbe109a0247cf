// Package extract turns the picture of a glyph into a sample: a chain code, a
// quadtree or a segment tree.
//
// [Settings] choose the features, and an [Extractor] applies them:
// [Extractor.Extract] finds the ink and describes it. A default chain code does
// not depend on the glyph's place, size, slant or resolution, and comes with
// further views of the glyph for learners that can use them.
//
// To classify quickly, use [Extractor.ExtractUnless], which makes the further
// views only if the first leaves a doubt.
//
// To train, keep each picture as a [Glyph], from which [Extractor.Distort]
// draws as many variations as a learner asks for. [Settings.Restore] makes a glyph
// from a chain code whose picture is gone, and [Extractor.Scribble] draws examples
// of what is no glyph.
package extract

import (
	"fmt"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

// An Extractor makes samples from images. It keeps its buffers from one image
// to the next, so it serves one goroutine at a time.
//
// Its methods overwrite the pattern and the Extractor field of the sample that
// they are given, reusing its memory, and leave its source and label alone.
type Extractor struct {
	settings Settings
	stamp    fmt.Stringer // the settings, boxed once for all samples
	finder   ink.Finder
	tree     treeMaker // nil for chain codes
	outliner outliner
	coder    coder
	warper   warper

	// The glyph last looked at.
	ink    *ink.Ink
	glyph  Glyph
	canvas bitmap.Bitmap
}

// New returns an extractor, or the error of [Settings.Resolve].
func New(settings Settings) (*Extractor, error) {
	settings, err := settings.Resolve()
	if err != nil {
		return nil, err
	}
	kind, err := settings.Features.representation()
	if err != nil {
		return nil, err
	}
	e := &Extractor{settings: settings, stamp: settings}
	e.finder.Polarity = settings.Ink
	e.outliner.outerOnly, e.outliner.silhouettes = settings.OuterOnly, settings.AnyRotation
	e.outliner.exact = settings.Grid != 0
	e.outliner.tidy = settings.Features == Chain && settings.Grid == 0
	e.coder.lean = steadyLean
	if settings.Grid != 0 {
		e.coder.lean = paperLean
	}
	e.Adapt(usualGlyphsPerClass)
	if kind.newTreeMaker != nil {
		e.tree = kind.newTreeMaker(settings)
	}
	return e, nil
}

// Settings returns the resolved settings.
func (e *Extractor) Settings() Settings { return e.settings }

// Extract describes the glyph in img. A blank image gives [ink.ErrNoInk].
func (e *Extractor) Extract(img image.Image, dst *sample.Sample) error {
	return e.ExtractUnless(img, dst, func() bool { return false })
}

// ExtractUnless is like [Extractor.Extract], but calls enough as soon as dst has
// its string or tree, and leaves out the views if that reports true.
func (e *Extractor) ExtractUnless(img image.Image, dst *sample.Sample, enough func() bool) error {
	if err := e.look(img); err != nil {
		return err
	}
	e.describeFirst(&e.glyph, dst)
	if !enough() && e.tree == nil {
		e.outliner.addShades(e.ink, &e.glyph)
		e.describeViews(&e.glyph, dst)
	}
	return nil
}

// Glyph returns what is needed to describe and distort the glyph in img.
func (e *Extractor) Glyph(img image.Image) (*Glyph, error) {
	if err := e.look(img); err != nil {
		return nil, err
	}
	if e.tree != nil {
		e.outliner.trace(e.ink, &e.glyph)
	}
	e.outliner.addShades(e.ink, &e.glyph)
	return e.glyph.clone(), nil
}

// Describe gives the sample that [Extractor.Extract] gives for the glyph's image.
func (e *Extractor) Describe(g *Glyph, dst *sample.Sample) {
	e.describeFirst(g, dst)
	if e.tree == nil {
		e.describeViews(g, dst)
	}
}

// look finds the ink, and as much of the glyph as a glance needs.
func (e *Extractor) look(img image.Image) (err error) {
	if e.ink, err = e.finder.Find(img); err != nil {
		e.ink = nil
		return err
	}
	if e.tree != nil {
		e.glyph.bits = e.ink.Bits
	} else {
		e.outliner.trace(e.ink, &e.glyph)
	}
	return nil
}

func (e *Extractor) reset(dst *sample.Sample) {
	dst.Extractor = e.stamp
	dst.String = sample.String{Text: dst.String.Text[:0], Starts: dst.String.Starts[:0]}
	dst.Views, dst.Tree = dst.Views[:0], dst.Tree[:0]
}

func (e *Extractor) describeFirst(g *Glyph, dst *sample.Sample) {
	e.reset(dst)
	if e.tree != nil {
		e.tree.makeTree(g.bits, &dst.Tree, nil)
		return
	}
	outline, toGrid := e.settings.look(g, firstView)
	e.coder.code(outline, toGrid, &dst.String)
}

func (e *Extractor) describeViews(g *Glyph, dst *sample.Sample) {
	views := e.settings.views()
	dst.Views = slices.Grow(dst.Views[:0], len(views))[:len(views)]
	for i, view := range views {
		outline, toGrid := e.settings.look(g, view)
		e.coder.code(outline, toGrid, &dst.Views[i])
	}
}
