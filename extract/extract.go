// Package extract turns the picture of a glyph into a sample: a chain code, a
// quadtree or a segment tree.
//
// [Settings] choose the features, and an [Extractor] applies them:
// [Extractor.Extract] finds the ink and describes it. A default chain code does
// not depend on the glyph's place, size, slant or resolution, and comes with
// further views of the glyph for learners that can use them.
//
// To classify quickly, use [Extractor.ExtractUnless], which makes the further
// views only if the first leaves a doubt. [Extractor.ExtractInk] starts from ink
// that is already found.
//
// To train, keep each picture as a [Glyph], from which [Extractor.Distort]
// draws as many variations as a learner asks for. [Settings.Restore] makes a glyph
// from a chain code whose picture is gone, and [Extractor.Scribble] and
// [Extractor.Row] draw examples of what is not one glyph.
package extract

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/distort"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

// An Extractor makes samples from images. It keeps its buffers from one image
// to the next, so it serves one goroutine at a time.
//
// Its methods overwrite the pattern, the Pose and the Extractor field of the sample that
// they are given, reusing its memory, and leave its source and label alone.
type Extractor struct {
	// MaxBreadth, unless 0, is the [sample.Pose.Breadth] beyond which an image gives [ErrSeveralGlyphs].
	MaxBreadth float32
	// LoneRulingIsInk takes a box or a line that has nothing with it, and stands clear
	// of the picture's sides, for a glyph.
	LoneRulingIsInk bool

	settings  Settings
	stamp     fmt.Stringer // the settings, boxed once for all samples
	finder    ink.Finder
	tree      treeMaker // nil for chain codes
	outliner  outliner
	surveyor  surveyor
	coder     coder
	distorter distort.Distorter

	// The glyph last looked at.
	ink    *ink.Ink
	glyph  Glyph
	ruled  bool
	canvas bitmap.Bitmap
}

// ErrSeveralGlyphs is the error for a picture that plainly holds more than one glyph.
var ErrSeveralGlyphs = errors.New("the image holds several glyphs")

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
	e.finder.Polarity, e.finder.KeepBox = settings.Ink, settings.KeepBox
	e.outliner.outerOnly, e.outliner.silhouettes = settings.OuterOnly, settings.AnyRotation
	e.outliner.exact = settings.Grid != 0
	e.outliner.tidy = settings.Features == Chain && settings.Grid == 0
	e.distorter.Loops = e.outliner.tidy && !settings.OuterOnly
	e.coder.lean = steadyLean
	if settings.Grid != 0 {
		e.coder.lean, e.coder.keepDots = paperLean, settings.Grid == minGrid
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
	err := e.lookAt(img)
	if err == nil {
		e.describeUnless(dst, enough)
	}
	return err
}

// ExtractInk is like [Extractor.ExtractUnless], for ink that is already found. That
// needs only its Bits, which must not be blank, and all of them are taken for the
// glyph. Its size and place are measured in the cell, unless that is empty.
func (e *Extractor) ExtractInk(found *ink.Ink, cell image.Rectangle, dst *sample.Sample, enough func() bool) error {
	err := e.look(found, cell)
	if err == nil {
		e.describeUnless(dst, enough)
	}
	return err
}

func (e *Extractor) describeUnless(dst *sample.Sample, enough func() bool) {
	e.DescribeFirst(&e.glyph, dst)
	if !enough() && e.tree == nil {
		e.outliner.addFigures(e.ink, &e.glyph)
		e.describeViews(&e.glyph, dst)
	}
}

// Glyph returns what is needed to describe and distort the glyph in img.
func (e *Extractor) Glyph(img image.Image) (*Glyph, error) {
	if err := e.lookAt(img); err != nil {
		return nil, err
	}
	return e.keep(), nil
}

// Ruled reports whether lines in the last image were left out as ruling.
func (e *Extractor) Ruled() bool { return e.ruled }

// Describe gives the sample that [Extractor.Extract] gives for the glyph's image.
func (e *Extractor) Describe(g *Glyph, dst *sample.Sample) {
	e.DescribeFirst(g, dst)
	if e.tree == nil {
		e.describeViews(g, dst)
	}
}

// crowd is the breadth of a page or a table, whose ink is not all there to measure.
const crowd = 100

// lookAt finds the ink, and looks at it.
func (e *Extractor) lookAt(img image.Image) error {
	found, err := e.finder.Find(img)
	if e.ruled = errors.Is(err, ink.ErrOnlyRuling); e.ruled && e.LoneRulingIsInk {
		found, err = e.findLoneRuling(img)
	}
	if err != nil {
		return err
	}
	e.ruled = found.Boxed || len(found.Ruling) > 0
	breadth := float32(crowd)
	if !found.Crowded {
		breadth = rounded(e.surveyor.breadth(found.Bits))
	}
	if e.MaxBreadth > 0 && breadth > e.MaxBreadth {
		return ErrSeveralGlyphs
	}
	err = e.look(found, img.Bounds())
	e.glyph.pose.Breadth = breadth
	return err
}

func (e *Extractor) findLoneRuling(img image.Image) (*ink.Ink, error) {
	found, err := (&ink.Finder{Polarity: e.settings.Ink, KeepBox: true}).Find(img)
	if err != nil {
		return nil, err
	}
	box, inside := found.Bits.InkBounds(), img.Bounds().Inset(1)
	if found.Source.Size() == found.Bits.Bounds().Size() && box.Add(found.Source.Min).In(inside) || found.Source.In(inside) {
		return found, nil
	}
	return nil, ink.ErrOnlyRuling
}

// look takes as much of the glyph from its ink as a glance needs.
func (e *Extractor) look(found *ink.Ink, cell image.Rectangle) error {
	e.ink, e.glyph.pose = found, sample.Pose{}
	if e.tree == nil {
		e.outliner.trace(found, &e.glyph)
	} else if e.glyph.bits = found.Bits; e.tree.work(found.Bits) > maxWork {
		return ErrTooIntricate
	}
	if e.outliner.tidy && !cell.Empty() {
		e.glyph.pose = poseOf(&e.glyph.figures[0], found, cell)
	}
	return nil
}

// keep completes the glyph last looked at, and returns a copy.
func (e *Extractor) keep() *Glyph {
	if e.tree != nil {
		e.outliner.trace(e.ink, &e.glyph)
	}
	e.outliner.addFigures(e.ink, &e.glyph)
	return e.glyph.clone()
}

func (e *Extractor) reset(g *Glyph, dst *sample.Sample) {
	dst.Extractor, dst.Pose = e.stamp, g.pose
	dst.String = sample.String{Text: dst.String.Text[:0], Starts: dst.String.Starts[:0]}
	dst.Views, dst.Tree = dst.Views[:0], dst.Tree[:0]
}

// DescribeFirst is like [Extractor.Describe], but leaves out the views.
func (e *Extractor) DescribeFirst(g *Glyph, dst *sample.Sample) {
	e.reset(g, dst)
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
