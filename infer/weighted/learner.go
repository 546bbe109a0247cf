// Package weighted learns weighted threshold-testable models, the most accurate
// of glyphgram's.
//
// A (k,r)-threshold-testable language decides from how often, up to r, each
// segment of length up to k occurs. This model decides from the same counts,
// but by weights that are trained to tell the classes apart. Each segment adds
// to a row of detectors; those that end above zero add to the score of each
// class. So a sample is read in one pass, and every vote lies on a piece of it.
//
// The segments of a chain code are runs of codes with their place on the grid,
// those of a plain string are runs of symbols, and those of a tree are its forks.
//
// A [Learner] makes a [Model], whose scores are calibrated probabilities.
package weighted

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
)

// A Learner trains a [Model]. The zero value is the most accurate choice for a
// training time of seconds. It implements [infer.Learner].
type Learner struct {
	// K is the length of the longest segment, and R the most occurrences of a
	// segment that count. Zero means the default for the kind of sample.
	K, R int
	// Seed chooses the first weights, the order of the samples and their distortions.
	Seed uint64
	// Effort multiplies the number of passes. Zero means 1.
	Effort float64
}

// maxEffort keeps the number of steps far from overflowing.
const maxEffort = 1000

// members is the number of models that are trained apart, at the same time if
// there are workers for it, and whose scores are averaged.
const members = 2

// Validate reports a setting that is out of range for every kind of sample.
func (l Learner) Validate() error {
	if !(l.Effort >= 0 && l.Effort <= maxEffort) {
		return fmt.Errorf("the effort must be from 0 to %d, not %v", maxEffort, l.Effort)
	}
	_, err := segment.NewScheme(segment.Strings, l.K, l.R)
	return err
}

// Learn trains a model on the set. It uses the set's distorter and scribbler if
// it has them.
func (l Learner) Learn(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	if len(set.Samples) == 0 {
		return nil, errors.New("there are no samples to learn from")
	}
	kind, err := segment.KindOf(set.Samples)
	if err != nil {
		return nil, err
	}
	scheme, err := segment.NewScheme(kind, l.K, l.R)
	if err != nil {
		return nil, err
	}
	vocabulary, err := scheme.Survey(ctx, set, l.Seed)
	if err != nil {
		return nil, err
	}
	course := newCourse(set, vocabulary, cmp.Or(l.Effort, 1))

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(set.WorkerLimit())
	var trainers [members]*trainer
	for i := range trainers {
		group.Go(func() error {
			trainers[i] = newTrainer(course, i, l.Seed)
			return trainers[i].train(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	model := &Model{classes: course.labels, vocabulary: vocabulary, width: course.detectors}
	for _, examples := range course.examples {
		model.samples = append(model.samples, len(examples))
	}
	var trials []trial
	for _, t := range trainers {
		trials = append(trials, t.trials...)
	}
	sharpness := fitSharpness(trials, len(course.labels), usualSharpness(course.count/len(course.labels)))
	for i, t := range trainers {
		model.members[i] = t.network.member(sharpness)
	}
	return model, nil
}
