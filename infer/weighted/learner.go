// Package weighted learns weighted threshold-testable models, the most accurate
// of glyphgram's.
//
// A (k,r)-threshold-testable language decides from how often, up to r, each
// segment of length up to k occurs. This model decides from the same counts, with
// a network of one hidden layer that is trained to tell the classes apart. Each
// segment adds to a row of hidden units; those that end above zero add to the score
// of each class. So a sample is read in one pass, and every vote lies on a piece of it.
//
// A [Learner] makes a [Model], whose scores are calibrated probabilities.
package weighted

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/internal/vector"
)

// A Learner trains a [Model]. The zero value is the most accurate choice for a
// training time of seconds. It implements [infer.Learner].
type Learner struct {
	// K is the length of the longest segment, and R the most occurrences of a
	// segment that count. Zero means the default for the kind and number of samples.
	K, R int
	// Seed chooses the first weights, the order of the samples and their distortions.
	Seed uint64
	// Effort multiplies the number of passes. Zero means 1.
	Effort float64
	// ShapeOnly ignores size, place and slant even where only they tell two classes apart.
	ShapeOnly bool
}

// kAmongMany is the default k for many chain codes. Longer runs mend no more
// errors on MNIST or EMNIST, and double the sums.
const kAmongMany = 2

// maxEffort keeps the number of steps far from overflowing.
const maxEffort = 1000

// Validate reports a setting that is out of range for every kind of sample.
func (l Learner) Validate() error {
	if !(l.Effort >= 0 && l.Effort <= maxEffort) {
		return fmt.Errorf("the effort must be from 0 to %d, not %v", maxEffort, l.Effort)
	}
	_, err := segment.NewScheme(segment.Strings, l.K, l.R)
	return err
}

// Learn trains a model on the set. It uses the set's distorter and strays if
// it has them.
func (l Learner) Learn(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	classes := classesOf(set)
	if len(classes) == 0 {
		return nil, errors.New("there are no samples of any class to learn from")
	}
	kind, err := segment.KindOf(set.Samples)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(l.Seed, 0))
	t := newTrainer(set, classes, random)
	k, grain := l.K, segment.Coarse
	if kind == segment.ChainCodes && t.sampler.hasMany() {
		k, grain = cmp.Or(k, kAmongMany), segment.Lean
	}
	scheme, err := segment.NewScheme(kind, k, l.R)
	if err != nil {
		return nil, err
	}
	if t.vocabulary, err = scheme.Survey(ctx, set, grain, l.Seed); err != nil {
		return nil, err
	}
	examples := t.sampler.examples
	t.network = newNetwork(t.vocabulary.Len(), widthFor(examples, len(classes)), len(t.sampler.pools), random)
	t.sampler.holdOut()
	if err := t.train(ctx, newSchedule(set, t.vocabulary, examples, len(classes), cmp.Or(l.Effort, 1))); err != nil {
		return nil, err
	}
	temperature := fitTemperature(t.trials, len(classes), usualTemperature(examples/len(classes)))
	return t.model(temperature, !l.ShapeOnly), nil
}

// classesOf returns the sorted labels of a set, but for those of strays.
func classesOf(set *infer.TrainingSet) []string {
	labels, _ := set.ByClass()
	return slices.DeleteFunc(labels, infer.IsStray)
}

// widthFor returns the number of hidden units that so much data can feed: 128 for an
// alphabet of Omniglot, 256 for MNIST and 384 for EMNIST's letters.
func widthFor(examples, classes int) int {
	const forTwoBlocks, forThreeBlocks = 10_000, 1_300_000
	switch data := examples * classes; {
	case data < forTwoBlocks:
		return vector.Block
	case data < forThreeBlocks:
		return 2 * vector.Block
	}
	return 3 * vector.Block
}
