package glyphgram

import (
	"context"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A Trial is one combination of settings for [Sweep].
type Trial struct {
	Extractor extract.Settings
	Learner   Learner
	// TrainSize, if not 0, is how many of each class to train on. The rest are tested.
	TrainSize int
}

// SweepOptions are the settings of [Sweep].
type SweepOptions struct {
	Trials []Trial
	// Folds is the number of parts that take turns as the test set; 0 means 5.
	Folds int
	// Turns, if not 0, stops after that many folds, for a quicker estimate.
	Turns int
	// Group, if not nil, names the group, such as the writer, of a sample's source.
	// No group is split between training and testing.
	Group func(source string) (string, error)
	Job
}

// Sweep cross-validates each trial, and returns its evaluation over all turns. It
// decodes each image once, and extracts it once for each distinct extractor.
func Sweep(ctx context.Context, items Items, options SweepOptions) ([]*Evaluation, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	var corpora []*corpus
	corpusOf := make([]*corpus, len(options.Trials))
	for t, trial := range options.Trials {
		i := slices.IndexFunc(corpora, func(c *corpus) bool { return c.asked == trial.Extractor })
		if i < 0 {
			c, err := newCorpus(trial.Extractor)
			if err != nil {
				return nil, err
			}
			i, corpora = len(corpora), append(corpora, c)
		}
		corpusOf[t] = corpora[i]
		if err := corpora[i].plan(trial.Learner); err != nil {
			return nil, err
		}
	}
	if err := gather(ctx, items, options.Job, corpora...); err != nil {
		return nil, err
	}
	folds, err := newFolds(corpora[0], options)
	if err != nil {
		return nil, err
	}

	evaluations := make([]*Evaluation, len(options.Trials))
	for t, trial := range options.Trials {
		evaluations[t] = new(Evaluation)
		for turn := range folds.turns {
			train, test := folds.split(turn, trial.TrainSize)
			if err := corpusOf[t].try(ctx, trial.Learner, train, test, options.Workers, evaluations[t]); err != nil {
				return nil, err
			}
			if options.Progress != nil {
				options.Progress(t*folds.turns+turn+1, len(options.Trials)*folds.turns)
			}
		}
	}
	return evaluations, nil
}

func (o SweepOptions) check() error {
	switch {
	case len(o.Trials) == 0:
		return settingsErrorf("there are no trials to sweep")
	case o.Folds < 0 || o.Folds == 1 || o.Turns < 0:
		return settingsErrorf("cross-validation needs at least 2 folds and 1 turn")
	case slices.ContainsFunc(o.Trials, func(t Trial) bool { return t.TrainSize < 0 || t.TrainSize > 0 && o.Group != nil }):
		return settingsErrorf("a training size must be positive, and does not apply to groups")
	}
	return nil
}

// try learns the samples at some places, and adds the outcomes at others to e.
func (c *corpus) try(ctx context.Context, learner Learner, train, test []int, workers int, e *Evaluation) error {
	job := Job{Workers: workers}
	model, err := c.subset(train).learn(ctx, learner, job)
	if err != nil {
		return err
	}
	items := make([]source.Item, len(test))
	for j, i := range test {
		items[j] = source.Item{Name: c.names[i], Label: c.samples[i].Label, Sample: &c.samples[i]}
	}
	return Each(ctx, job, model.ClassifyAll(ctx, pipeline.Of(items...), workers), func(p Prediction) error {
		e.add(p)
		return nil
	})
}
