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
	Learner   Learner
	Job
}

// Train learns a model from labelled images or samples.
func Train(ctx context.Context, items Items, options TrainOptions) (*Model, error) {
	c, err := newCorpus(options.Extractor)
	if err != nil {
		return nil, err
	}
	if err := c.plan(options.Learner); err != nil {
		return nil, err
	}
	if err := gather(ctx, items, options.Job, c); err != nil {
		return nil, err
	}
	return c.learn(ctx, options.Learner, options.Job)
}

func (c *corpus) learn(ctx context.Context, learner Learner, job Job) (*Model, error) {
	first := &c.samples[0]
	method, err := learner.method(first.IsTree())
	if err != nil {
		return nil, err
	}
	automata, err := method.learner(learner).Learn(ctx, c.trainingSet(job))
	if err != nil {
		return nil, err
	}
	return newModel(method, automata, first.Extractor)
}

// Extend returns a model that has learned the items on top of what m knows,
// with m's own settings. [TTSS] and [ECGI] models can be extended.
func (m *Model) Extend(ctx context.Context, items Items, job Job) (*Model, error) {
	incremental, ok := m.automata.(infer.Incremental)
	if !ok {
		return nil, settingsErrorf("a %s model cannot be added to; train a new one on all the samples", m.Algorithm())
	}
	c, err := newCorpus(extract.Settings{})
	if err != nil {
		return nil, err
	}
	if m.extractor != "" {
		c.settings = m.settings
	}
	if err := gather(ctx, items, job, c); err != nil {
		return nil, err
	}
	if extractor := c.samples[0].Extractor; !sameExtractor(extractor, m.extractor) {
		return nil, fmt.Errorf("%s: cannot add this sample (%s) to the model's (%s)", c.names[0], origin(extractor), origin(m.extractor))
	}
	automata, err := incremental.Extend(ctx, c.trainingSet(job))
	if err != nil {
		return nil, err
	}
	return newModel(m.method, automata, m.extractor)
}
