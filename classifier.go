package glyphgram

import (
	"errors"
	"fmt"
	"image"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A classifier is the working memory with which one goroutine uses a model's glyph part.
type classifier struct {
	model     *Model
	extractor *extract.Extractor // nil if the model reads no images
	automata  infer.Classifier

	extracted sample.Sample
	// The automata take slices, which would be allocated for each call if they were local.
	given   [1]sample.Sample
	verdict [1]infer.Verdict
}

// borrowClassifier returns a classifier, which may be put back into m.classifiers.
func (m *Model) borrowClassifier() *classifier {
	if c, ok := m.classifiers.Get().(*classifier); ok {
		return c
	}
	c := &classifier{model: m, automata: m.glyph.automata.NewClassifier()}
	if settings, ok := m.Extractor(); ok {
		c.extractor = m.glyph.newExtractor(settings)
	}
	return c
}

// newExtractor returns an extractor that refuses what the model can have seen nothing like.
func (g *glyphPart) newExtractor(settings extract.Settings) *extract.Extractor {
	e := newExtractor(settings)
	// A model of format 1 learned an empty box as a glyph, if it had one.
	e.MaxBreadth, e.LoneRulingIsInk = g.breadthLimit(), g.maxBreadth == 0
	return e
}

// classifyImage extracts further views of the glyph only if a glance at the first leaves doubt.
func (c *classifier) classifyImage(img image.Image) (Result, error) {
	glancer, ok := c.automata.(infer.Glancer)
	if !ok || c.extractor == nil {
		if err := c.extract(img, &c.extracted); err != nil {
			return c.model.unextracted(err)
		}
		return c.judge(&c.extracted)
	}
	sure := false
	err := c.extractor.ExtractUnless(img, &c.extracted, func() bool {
		sure = glancer.Glance(&c.extracted, &c.verdict[0])
		return sure
	})
	switch {
	case err != nil:
		return c.model.unextracted(err)
	case sure:
		return c.model.result(&c.verdict[0])
	}
	return c.judge(&c.extracted)
}

// classifySample is for a sample that came ready-made.
func (c *classifier) classifySample(s *sample.Sample) (Result, error) {
	if err := c.model.glyph.checkExtractor(s); err != nil {
		return Result{}, err
	}
	return c.judge(c.model.glyph.read(s))
}

// extract makes as much of an image's sample as the automata read.
func (c *classifier) extract(img image.Image, dst *sample.Sample) error {
	if c.extractor == nil {
		return errNoExtractor
	}
	return c.extractor.ExtractUnless(img, dst, func() bool { return !c.model.glyph.method.distorts })
}

func (c *classifier) judge(s *sample.Sample) (Result, error) {
	c.given[0] = *s
	c.automata.Classify(c.given[:], c.verdict[:])
	return c.model.result(&c.verdict[0])
}

// unextracted returns the answer for an image that gave err in place of a sample.
func (m *Model) unextracted(err error) (Result, error) {
	switch {
	case errors.Is(err, ink.ErrNoInk):
		return m.blankResult(), nil
	case errors.Is(err, extract.ErrSeveralGlyphs):
		return Result{Undecided: SeveralGlyphs}, nil
	}
	return Result{}, err
}

// read returns a query as the model's own samples were written.
func (g *glyphPart) read(s *sample.Sample) *sample.Sample {
	if s.Written == "" && !s.IsTree() {
		return s
	}
	return new(g.notation.read(*s, g.knows))
}

func (g *glyphPart) knows(symbol string) bool {
	automata, ok := g.automata.(interface{ Knows(symbol string) bool })
	return ok && automata.Knows(symbol)
}

// checkExtractor refuses a sample that other settings than the model's made.
func (g *glyphPart) checkExtractor(s *sample.Sample) error {
	if s.Extractor == nil || !g.readsImages() {
		return nil
	}
	settings, err := extract.SettingsOf(s)
	if err == nil && !sameExtractor(settings, g.extractor) {
		return fmt.Errorf("it was extracted with %s, but the model's samples with %s", settings, g.extractor)
	}
	return err
}
