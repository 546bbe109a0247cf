package classes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A Training shares out a set of samples among the classes of a growing model.
type Training struct {
	// Labels are those of the old model and of the set together, sorted.
	Labels []string
	// Samples holds the new samples of each class, in their given order.
	Samples [][]*sample.Sample
	// Steps is the length of the work, at first a step for each sample.
	Steps int

	set  *infer.TrainingSet
	done atomic.Int64
}

// NewTraining returns the training that adds set to a model with the old labels.
// It fails if there are no samples, or if check refuses one.
func NewTraining(old []string, set *infer.TrainingSet, check func(*sample.Sample) error) (*Training, error) {
	if set == nil || len(set.Samples) == 0 {
		return nil, errors.New("there are no samples to learn from")
	}
	for i := range set.Samples {
		if err := check(&set.Samples[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(set.Samples[i].Source, fmt.Sprint("sample ", i+1)), err)
		}
	}
	labels, samples := set.ByClass()
	t := &Training{Labels: slices.Compact(slices.Sorted(slices.Values(slices.Concat(old, labels)))), Steps: len(set.Samples), set: set}
	t.Samples = make([][]*sample.Sample, len(t.Labels))
	for i, label := range labels {
		class, _ := slices.BinarySearch(t.Labels, label)
		t.Samples[class] = samples[i]
	}
	return t, nil
}

// EachClass works in parallel on the classes that have new samples. Next counts a
// step of progress, and fails once the work is called off.
func (t *Training) EachClass(ctx context.Context, work func(class int, next func() error) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(t.set.WorkerLimit())
	next := func() error {
		if ctx.Err() == nil {
			t.set.Report(int(t.done.Add(1)), t.Steps)
		}
		return ctx.Err()
	}
	for class, samples := range t.Samples {
		if len(samples) > 0 {
			group.Go(func() error { return work(class, next) })
		}
	}
	return group.Wait()
}
