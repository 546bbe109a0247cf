package glyphgram

import (
	"context"
	"fmt"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
)

// TrainOptions are the settings of [Train]. The zero value is the most accurate.
type TrainOptions struct {
	// Extractor turns images into samples. Ready-made samples bring their own settings.
	Extractor extract.Settings
	// AsGiven takes the Extractor as it is. Otherwise its KeepBox and, for [Weighted],
	// its AnyRotation are switched on where the images call for that.
	AsGiven bool
	Learner Learner
	Job
}

// Train learns a model from labelled images or samples. It tells the job, as
// notices, what besides their shape it has found to tell the classes apart.
//
// For [Weighted], examples with the label [infer.NoClassLabel] or
// [infer.SeveralGlyphsLabel] teach it what to leave undecided.
//
// A class in which most images have no ink, such as that of empty tick boxes,
// becomes the answer for every such image. Other blank images are skipped.
func Train(ctx context.Context, items Items, options TrainOptions) (*Model, error) {
	c, err := newCorpus(options.Extractor)
	if err != nil {
		return nil, err
	}
	if err := c.plan(options.Learner); err != nil {
		return nil, err
	}
	c.chooses = !options.AsGiven
	if err := gather(ctx, items, options.Job, c); err != nil {
		return nil, err
	}
	c.chooseRotation(options.Job)
	model, err := c.learn(ctx, options.Learner, options.Job)
	if err != nil {
		return nil, err
	}
	notePose(model.glyph.automata, options.Job)
	return model, c.noteLookalikes(ctx, model, options.Job)
}

func (c *corpus) learn(ctx context.Context, learner Learner, job Job) (*Model, error) {
	_, implementation, err := learner.resolve(c.samples[0].IsTree())
	if err != nil {
		return nil, err
	}
	automata, err := implementation.Learn(ctx, c.trainingSet(job))
	if err != nil {
		return nil, err
	}
	glyph := newGlyphPart(automata, c.adopted)
	glyph.blank, glyph.notation, glyph.maxBreadth = c.blank, c.notation, c.maxBreadth()
	return newModel(glyph), nil
}

// Extend returns a model that has learned the items on top of what m knows,
// with m's own settings: more examples of its classes, or new classes. It needs
// none of the earlier ones.
func (m *Model) Extend(ctx context.Context, items Items, job Job) (*Model, error) {
	if m.glyph == nil {
		return nil, &SettingsError{Err: errNoGlyphPart}
	}
	glyph := *m.glyph
	incremental, ok := glyph.automata.(infer.Incremental)
	if !ok {
		return nil, settingsErrorf("a %s model cannot be added to; train a new one on all the samples", m.Algorithm())
	}
	c, err := newCorpus(extract.Settings{})
	if err != nil {
		return nil, err
	}
	c.distorts, c.blank, c.base = glyph.method.distorts, glyph.blank, m.glyph
	if settings, ok := m.Extractor(); ok {
		c.settings = settings
	}
	if err := gather(ctx, items, job, c); err != nil {
		return nil, err
	}
	if !sameExtractor(c.adopted, glyph.extractor) {
		return nil, fmt.Errorf("%s: cannot add this sample (%s) to the model's (%s)", c.names[0], origin(c.adopted), origin(glyph.extractor))
	}
	glyph.blank, glyph.maxBreadth = c.blank, max(glyph.breadthLimit(), c.maxBreadth())
	recalled, err := c.recall(incremental)
	if err != nil {
		return nil, err
	}
	set := c.trainingSet(job)
	set.Recalled = recalled
	if glyph.automata, err = incremental.Extend(ctx, set); err != nil {
		return nil, err
	}
	notePose(glyph.automata, job)
	extended := newModel(&glyph)
	extended.lines = m.lines
	return extended, c.noteLookalikes(ctx, extended, job)
}
