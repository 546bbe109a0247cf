package glyphgram

import (
	"context"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

// A corpus holds labelled samples of one kind, all made in the same way.
type corpus struct {
	asked    extract.Settings // as the caller gave them
	settings extract.Settings // resolved, for reading images
	adopted  extract.Settings // those of the samples, which may have come ready-made
	distorts bool             // whether to keep views and glyphs

	samples []sample.Sample
	glyphs  []*extract.Glyph // for each sample; nil if it cannot be distorted
	names   []string         // of each sample's item
}

type example struct {
	name   string
	sample sample.Sample
	glyph  *extract.Glyph
}

func newCorpus(asked extract.Settings) (*corpus, error) {
	settings, err := asked.Resolve()
	if err != nil {
		return nil, &SettingsError{err}
	}
	return &corpus{asked: asked, settings: settings}, nil
}

// plan checks a learner before any item is read, and notes what it will need.
func (c *corpus) plan(learner Learner) error {
	trees := c.settings.Features != extract.Chain
	method, err := learner.method(trees)
	if err != nil && c.asked.Features == "" {
		// The items may yet turn out to be ready-made trees.
		if forTrees, errTrees := learner.method(true); errTrees == nil {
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
			return examples, itemError(item, err)
		}
	})
	err := drain(ctx, job, stream, func(examples []example) error {
		for i, c := range corpora {
			if err := c.add(examples[i]); err != nil {
				return fmt.Errorf("%s: %w", examples[i].name, err)
			}
		}
		return nil
	})
	if err == nil && len(corpora[0].samples) == 0 {
		return errors.New("there is no usable image or sample to learn from")
	}
	return err
}

func describe(item source.Item, describers []func(image.Image, *example) error) ([]example, error) {
	examples := make([]example, len(describers))
	if item.Sample != nil {
		for i := range examples {
			examples[i] = example{name: item.Name, sample: readySample(item)}
		}
		return examples, nil
	}
	return examples, item.WithImage(func(img image.Image) error {
		for i, describer := range describers {
			e := &examples[i]
			if err := describer(img, e); err != nil {
				return err
			}
			e.name, e.sample.Source, e.sample.Label = item.Name, item.Name, item.Label
		}
		return nil
	})
}

func (c *corpus) newDescriber() func(image.Image, *example) error {
	extractor := newExtractor(c.settings)
	var buffer sample.Sample
	return func(img image.Image, e *example) (err error) {
		if !c.distorts {
			err = extractor.Glance(img, &buffer)
		} else if e.glyph, err = extractor.Glyph(img); err == nil {
			extractor.Describe(e.glyph, &buffer)
		}
		e.sample = buffer.Clone()
		return err
	}
}

// add refuses a sample unlike the others: a model of both would fit neither.
func (c *corpus) add(e example) error {
	s := &e.sample
	if len(c.samples) == 0 {
		if s.Extractor != "" {
			var err error
			if c.adopted, err = extract.ParseSettings(s.Extractor); err != nil {
				return err
			}
			s.Extractor = c.adopted.String()
		}
		if !agrees(c.asked, c.adopted) {
			return settingsErrorf("it is a ready-made sample (%s), so other settings for images (%s) do not apply", origin(s.Extractor), c.settings)
		}
	} else {
		first := &c.samples[0]
		if s.IsTree() != first.IsTree() {
			return fmt.Errorf("cannot learn from %s together with %s such as %s", kindName(s.IsTree()), kindName(first.IsTree()), c.names[0])
		}
		if !sameExtractor(s.Extractor, first.Extractor) {
			return fmt.Errorf("cannot learn from this sample (%s) together with %s (%s)", origin(s.Extractor), c.names[0], origin(first.Extractor))
		}
		s.Extractor = first.Extractor // one copy of the text for all
	}
	if !c.distorts {
		s.Views = nil
	} else if e.glyph == nil && s.Extractor != "" && s.Copy == 0 {
		e.glyph = c.adopted.Restore(s)
	}
	c.samples, c.glyphs, c.names = append(c.samples, *s), append(c.glyphs, e.glyph), append(c.names, e.name)
	return nil
}

// agrees reports whether every setting that was asked for is as the samples have it.
func agrees(asked, have extract.Settings) bool {
	for field, value := range reflect.ValueOf(asked).Fields() {
		if !value.IsZero() && !value.Equal(reflect.ValueOf(have).FieldByIndex(field.Index)) {
			return false
		}
	}
	return true
}

func origin(extractor string) string {
	if extractor == "" {
		return "not from an image"
	}
	return "extracted with " + extractor
}

// subset returns the corpus of the samples at the given places.
func (c *corpus) subset(places []int) *corpus {
	part := &corpus{adopted: c.adopted}
	for _, i := range places {
		part.samples, part.glyphs = append(part.samples, c.samples[i]), append(part.glyphs, c.glyphs[i])
	}
	return part
}

func (c *corpus) trainingSet(job Job) *infer.TrainingSet {
	set := &infer.TrainingSet{Samples: c.samples, Workers: job.Workers, Progress: job.Progress}
	if c.samples[0].Extractor != "" {
		set.NewScribbler = func() infer.Scribbler { return newExtractor(c.adopted).Scribble }
	}
	if slices.ContainsFunc(c.glyphs, func(glyph *extract.Glyph) bool { return glyph != nil }) {
		set.NewDistorter = c.newDistorter
	}
	return set
}

func (c *corpus) newDistorter() infer.Distorter {
	extractor := newExtractor(c.adopted)
	glyphs, classes := 0, map[string]bool{}
	for i := range c.samples {
		if s := &c.samples[i]; s.Copy == 0 {
			glyphs, classes[s.Label] = glyphs+1, true
		}
	}
	extractor.Adapt(glyphs / max(1, len(classes)))
	return func(i int, seed uint64, dst *sample.Sample) {
		if c.glyphs[i] == nil {
			*dst = c.samples[i].Clone()
		} else {
			extractor.Distort(c.glyphs[i], seed, dst)
		}
	}
}
