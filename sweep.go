package glyphgram

import (
	"cmp"
	"context"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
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
	folds, err := newFolds(corpora[0].items(), options.Folds, options.Group)
	if err != nil {
		return nil, err
	}
	for _, trial := range options.Trials {
		if trial.TrainSize >= folds.largest {
			return nil, settingsErrorf("training on %d of each class leaves none to test: the largest has %d", trial.TrainSize, folds.largest)
		}
	}

	job := Job{Workers: options.Workers}
	turns := min(cmp.Or(options.Turns, folds.count), folds.count)
	evaluations := make([]*Evaluation, len(options.Trials))
	for t, trial := range options.Trials {
		evaluations[t] = new(Evaluation)
		samples := corpusOf[t].items()
		for turn := range turns {
			train, test := folds.split(turn, trial.TrainSize)
			model, err := corpusOf[t].subset(train).learn(ctx, trial.Learner, job)
			if err != nil {
				return nil, err
			}
			if err := evaluations[t].test(ctx, model, itemsAt(samples, test), job); err != nil {
				return nil, err
			}
			if options.Progress != nil {
				options.Progress(t*turns+turn+1, len(options.Trials)*turns)
			}
		}
	}
	return evaluations, nil
}

func (o SweepOptions) check() error {
	switch {
	case len(o.Trials) == 0:
		return settingsErrorf("there are no trials to sweep")
	case o.Turns < 0:
		return settingsErrorf("cross-validation needs at least 1 turn")
	case slices.ContainsFunc(o.Trials, func(t Trial) bool { return t.TrainSize < 0 || t.TrainSize > 0 && o.Group != nil }):
		return settingsErrorf("a training size must be positive, and does not apply to groups")
	}
	return checkFolds(o.Folds)
}

// items returns the samples, ready to be classified.
func (c *corpus) items() []source.Item {
	items := make([]source.Item, len(c.samples))
	for i := range items {
		items[i] = source.Item{Name: c.names[i], Label: c.samples[i].Label, Sample: &c.samples[i]}
	}
	return items
}
