package glyphgram

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

// A corpus holds labelled samples of one kind, all made in the same way.
type corpus struct {
	asked     extract.Settings // as the caller gave them
	settings  extract.Settings // resolved, for reading images
	adopted   extract.Settings // those of the samples, which may have come ready-made; zero if not from images
	distorts  bool             // whether to keep views and glyphs
	chooses   bool             // whether to find out from the images how to read them
	readyMade bool             // some samples did not come as images

	samples []sample.Sample
	glyphs  []*extract.Glyph // for each sample; nil if it cannot be distorted
	names   []string         // of each sample's item
	blank   blankClass
	ruled   []ruledExample // if it chooses

	base     *glyphPart // the model that the samples are added to, or nil
	notation notation
}

type example struct {
	name      string
	sample    sample.Sample
	glyph     *extract.Glyph
	readyMade bool
	blank     bool          // it has only a name and a label
	ruled     *ruledExample // the same with its ruling, if it has any and the corpus chooses
}

func newCorpus(asked extract.Settings) (*corpus, error) {
	settings, err := asked.Resolve()
	if err != nil {
		return nil, &SettingsError{Err: err}
	}
	return &corpus{asked: asked, settings: settings}, nil
}

// plan checks a learner before any item is read, and notes what it will need.
func (c *corpus) plan(learner Learner) error {
	trees := c.settings.Features != extract.Chain
	method, _, err := learner.resolve(trees)
	if err != nil && c.asked.Features == "" {
		// The items may yet turn out to be ready-made trees.
		if forTrees, _, errTrees := learner.resolve(true); errTrees == nil {
			method, err = forTrees, nil
		}
	}
	if err != nil {
		return err
	}
	c.distorts = c.distorts || method.distorts
	return nil
}

// gather fills each corpus from the items, decoding every image once.
func gather(ctx context.Context, items Items, job Job, corpora ...*corpus) error {
	stream := pipeline.MapWith(ctx, labelled(items), job.Workers, func() func(source.Item) ([]example, error) {
		describers := make([]func(image.Image, *example) error, len(corpora))
		for i, c := range corpora {
			describers[i] = c.newDescriber()
		}
		return func(item source.Item) ([]example, error) {
			examples, err := describe(item, describers)
			if errors.Is(err, ink.ErrNoInk) {
				return []example{{name: item.Name, sample: sample.Sample{Label: item.Label}, blank: true, ruled: examples[0].ruled}}, nil
			}
			return examples, itemError(item, err)
		}
	})
	inkless := blanks{}
	err := Each(ctx, job, stream, func(examples []example) error {
		corpora[0].noteRuled(&examples[0])
		if e := &examples[0]; e.blank {
			inkless[e.sample.Label] = append(inkless[e.sample.Label], e.name)
			return nil
		}
		for i, c := range corpora {
			if err := c.add(examples[i]); err != nil {
				return fmt.Errorf("%s: %w", examples[i].name, err)
			}
		}
		return nil
	})
	corpora[0].chooseBoxes(inkless, job)
	switch first := corpora[0]; {
	case err != nil:
		return err
	case len(first.samples) == 0 && len(inkless) > 0:
		return errors.New("there is no image with any ink to learn from")
	case len(first.samples) == 0:
		return errors.New("there is no usable image or sample to learn from")
	default:
		for _, c := range corpora {
			c.settleNotation()
		}
		first.blank = inkless.settle(first.blank, first.samples, job)
		return nil
	}
}

func describe(item source.Item, describers []func(image.Image, *example) error) ([]example, error) {
	examples := make([]example, len(describers))
	if item.Sample != nil {
		for i := range examples {
			examples[i] = example{name: item.Name, sample: readySample(item), readyMade: true}
		}
		return examples, nil
	}
	return examples, item.WithImage(func(img image.Image) error {
		for i, describer := range describers {
			e := &examples[i]
			e.name, e.sample.Source, e.sample.Label = item.Name, item.Name, item.Label
			if err := describer(img, e); err != nil {
				return err
			}
		}
		return nil
	})
}

// newDescriber returns a function that fills in an example, which has its name and label.
func (c *corpus) newDescriber() func(image.Image, *example) error {
	boxed := c.settings
	boxed.KeepBox = true
	plain, withBoxes := newExtractor(c.settings), newExtractor(boxed)
	var buffer sample.Sample
	fill := func(extractor *extract.Extractor, img image.Image, e *example) (err error) {
		if !c.distorts {
			err = extractor.ExtractUnless(img, &buffer, func() bool { return true })
		} else if e.glyph, err = extractor.Glyph(img); err == nil {
			extractor.DescribeFirst(e.glyph, &buffer)
		}
		buffer.Source, buffer.Label = e.sample.Source, e.sample.Label
		e.sample = buffer.Clone()
		return err
	}
	return func(img image.Image, e *example) error {
		err := fill(plain, img, e)
		if c.chooses && !c.settings.KeepBox && plain.Ruled() {
			if again := *e; fill(withBoxes, img, &again) == nil {
				e.ruled = &ruledExample{sample: again.sample, glyph: again.glyph}
			}
		}
		return err
	}
}

// noteRuled keeps any second reading of an example that is about to be added.
func (c *corpus) noteRuled(e *example) {
	if e.ruled != nil {
		if e.ruled.place = len(c.samples); e.blank {
			e.ruled.place = onlyRuling
		}
		c.ruled = append(c.ruled, *e.ruled)
	}
}

// chooseBoxes takes the second reading of the ruled images if their lines matter.
func (c *corpus) chooseBoxes(inkless blanks, job Job) {
	if len(c.ruled) == 0 || c.readyMade || !boxesMatter(c.samples, c.ruled) {
		return
	}
	job.noticef("boxes and straight lines tell the classes apart, so the model reads them as ink (--keep-box)")
	c.settings.KeepBox = true
	c.adopted = c.settings
	for _, r := range c.ruled {
		if label := r.sample.Label; r.place == onlyRuling {
			inkless[label] = slices.DeleteFunc(inkless[label], func(name string) bool { return name == r.sample.Source })
			c.samples, c.glyphs, c.names = append(c.samples, r.sample), append(c.glyphs, r.glyph), append(c.names, r.sample.Source)
		} else {
			c.samples[r.place], c.glyphs[r.place] = r.sample, r.glyph
		}
	}
	maps.DeleteFunc(inkless, func(_ string, names []string) bool { return len(names) == 0 })
	for i := range c.samples {
		c.samples[i].Extractor = c.adopted
	}
}

// add refuses a sample unlike the others: a model of both would fit neither.
func (c *corpus) add(e example) error {
	s := &e.sample
	settings, err := extract.SettingsOf(s)
	switch {
	case err != nil:
		return err
	case len(c.samples) == 0:
		if !agrees(c.asked, settings) {
			return settingsErrorf("it is a ready-made sample (%s), so other settings for images (%s) do not apply", origin(settings), c.settings)
		}
		c.adopted = settings
	case s.IsTree() != c.samples[0].IsTree():
		return fmt.Errorf("cannot learn from %s together with %s such as %s", kindName(s.IsTree()), kindName(!s.IsTree()), c.names[0])
	case !sameExtractor(settings, c.adopted):
		return fmt.Errorf("cannot learn from this sample (%s) together with %s (%s)", origin(settings), c.names[0], origin(c.adopted))
	}
	if c.readyMade = c.readyMade || e.readyMade; !c.distorts {
		s.Views = nil
	} else if e.glyph == nil && s.Extractor != nil && s.Copy == 0 {
		e.glyph = c.adopted.Restore(s)
	}
	c.samples, c.glyphs, c.names = append(c.samples, *s), append(c.glyphs, e.glyph), append(c.names, e.name)
	return nil
}

// settleNotation makes all the samples read alike: as those of the model that they
// are added to, if there is one.
func (c *corpus) settleNotation() {
	words := map[string]bool{}
	for i := range c.samples {
		if s := c.samples[i].String; len(s.Ends) > 0 {
			for _, symbol := range s.Symbols() {
				words[symbol] = true
			}
		}
	}
	if c.base != nil {
		c.notation = c.base.notation
	} else if c.samples[0].Extractor == nil {
		c.notation = notationOf(c.samples, words)
	}
	knows := func(symbol string) bool { return words[symbol] || c.base != nil && c.base.knows(symbol) }
	for i, s := range c.samples {
		c.samples[i] = c.notation.read(s, knows)
	}
}

// agrees reports whether every setting that was asked for is as the samples have it.
func agrees(asked, have extract.Settings) bool {
	theirs := have.Given()
	for name, value := range asked.Given() {
		if theirs[name] != value {
			return false
		}
	}
	return true
}

func origin(settings extract.Settings) string {
	if settings == (extract.Settings{}) {
		return "not from an image"
	}
	return "extracted with " + settings.String()
}

// subset returns the corpus of the samples at the given places.
func (c *corpus) subset(places []int) *corpus {
	part := &corpus{adopted: c.adopted, distorts: c.distorts, readyMade: c.readyMade, blank: c.blank, notation: c.notation}
	for _, i := range places {
		part.samples, part.glyphs = append(part.samples, c.samples[i]), append(part.glyphs, c.glyphs[i])
	}
	return part
}
