package glyphgram

import (
	"context"
	"math"

	"github.com/glyphgram/glyphgram/pipeline/source"
)

// CrossValidateOptions are the settings of [CrossValidate].
type CrossValidateOptions struct {
	TrainOptions
	// Folds is the number of parts that take turns as the test set; 0 means 5.
	Folds int
	// Group is as in [SweepOptions].
	Group func(source string) (string, error)
	// MinConfidence is as in [ClassifyOptions].
	MinConfidence float64
}

// CrossValidate evaluates each item once, with a model that [Train] made of the
// other folds. As no model has seen the label that it is tested on, the first of
// [Evaluation.Suspects] are the items whose labels are wrong. Observers see the
// predictions fold by fold, with every class ranked.
func CrossValidate(ctx context.Context, items Items, options CrossValidateOptions, observers ...func(Prediction)) (*Evaluation, error) {
	if err := checkFolds(options.Folds); err != nil {
		return nil, err
	}
	var all []source.Item
	err := Each(ctx, options.Job, labelled(items), func(item source.Item) error {
		all = append(all, item)
		return nil
	})
	if err != nil {
		return nil, err
	}
	options.count(Tally{Done: -len(all)}) // each is done when it has been tested
	folds, err := newFolds(all, options.Folds, options.Group)
	if err != nil {
		return nil, err
	}
	e := new(Evaluation)
	for turn := range folds.count {
		train, test := folds.split(turn, 0)
		model, err := Train(ctx, itemsAt(all, train), options.forTurn(turn, folds.count))
		if err == nil {
			model, err = model.With(ClassifyOptions{Top: math.MaxInt, MinConfidence: options.MinConfidence})
		}
		if err == nil {
			err = e.test(ctx, model, itemsAt(all, test), options.Job, observers...)
		}
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

// forTurn returns the options for training in one of some turns.
func (o CrossValidateOptions) forTurn(turn, turns int) TrainOptions {
	training := o.TrainOptions
	// A bad or blank item is reported and counted once, when it is tested.
	training.Notice, training.Tally = nil, nil
	if o.OnError != nil {
		training.OnError = func(error) {}
	}
	if o.Progress != nil {
		training.Progress = func(done, total int) { o.Progress(turn*total+done, turns*total) }
	}
	return training
}
