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
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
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

const (
	chainK = 4
	chainR = 4
)

// defaults holds k and r for each kind of sample.
var defaults = [kinds]struct{ k, r int }{
	plainStrings: {4, 4},
	chainCodes:   {chainK, chainR},
	trees:        {3, 3},
}

// members is the number of models that are trained apart, at the same time if
// there are workers for it, and then joined side by side.
const members = 2

// Validate reports a setting that is out of range for every kind of sample.
func (l Learner) Validate() error {
	if !(l.Effort >= 0 && l.Effort <= maxEffort) {
		return fmt.Errorf("the effort must be from 0 to %d, not %v", maxEffort, l.Effort)
	}
	return l.newVocabulary(plainStrings).checkLimits()
}

func (l Learner) newVocabulary(kind kind) *vocabulary {
	return &vocabulary{kind: kind, k: cmp.Or(l.K, defaults[kind].k), r: cmp.Or(l.R, defaults[kind].r)}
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
	vocabulary, err := l.fitVocabulary(ctx, set)
	if err != nil {
		return nil, err
	}
	course := newCourse(set, vocabulary, cmp.Or(l.Effort, 1))

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(0, set.Workers), runtime.GOMAXPROCS(0)))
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

	var networks []*network
	var trials []trial
	for _, t := range trainers {
		networks, trials = append(networks, t.network), append(trials, t.trials...)
	}
	model := &Model{classes: course.labels, vocabulary: vocabulary}
	for _, glyphs := range course.glyphs {
		model.samples = append(model.samples, len(glyphs))
	}
	model.join(networks, fitSharpness(trials, len(course.labels)))
	return model, nil
}

func kindOf(samples []sample.Sample) kind {
	if samples[0].IsTree() {
		return trees
	}
	found := plainStrings
	for i := range samples {
		if s := &samples[i].String; len(s.Starts) > 0 {
			found = chainCodes
		} else if len(s.Text) > 0 {
			return plainStrings
		}
	}
	return found
}

// The size of a vocabulary. Rarer segments add to the model's size and not to
// its accuracy, since the shorter ones within them are still known.
const (
	maxChainSegments  = 7500
	maxHashedSegments = 20_000
)

// The survey of which segments are common reads at most this many patterns, and
// stops early at this many different segments.
const (
	surveyPatterns = 10_000
	surveySegments = 2_000_000
)

// fitVocabulary checks the samples and chooses the segments to weigh.
func (l Learner) fitVocabulary(ctx context.Context, set *infer.TrainingSet) (*vocabulary, error) {
	kind := kindOf(set.Samples)
	v := l.newVocabulary(kind)
	if err := v.checkLimits(); err != nil {
		return nil, err
	}
	for i := range set.Samples {
		if err := kind.check(&set.Samples[i]); err != nil {
			return nil, errors.New("the samples are a mix of strings and trees")
		}
	}
	// Steps of the golden ratio visit all parts of the set alike, however it is sorted.
	n := len(set.Samples)
	pick := func(i int) int {
		if n <= surveyPatterns {
			return i % n
		}
		return int(float64(i)*math.Phi*float64(n)) % n
	}
	limit := maxHashedSegments
	if kind == chainCodes {
		var some []*sample.Sample
		for i := range min(n, surveyPatterns/10) {
			some = append(some, &set.Samples[i*n/min(n, surveyPatterns/10)])
		}
		var err error
		if v.zoning, err = fitZoning(v.k, some); err != nil {
			return nil, err
		}
		limit = maxChainSegments
	}

	patterns, distort := min(n, surveyPatterns), infer.Distorter(nil)
	if set.NewDistorter != nil {
		patterns, distort = min(100*n, surveyPatterns), set.NewDistorter()
	}
	counts := map[uint64]int{}
	var b bag
	var distorted sample.Sample
	for i := 0; i < patterns && len(counts) < surveySegments; i++ {
		s := &set.Samples[pick(i)]
		if distort != nil {
			distort(pick(i), mix(l.Seed, uint64(i)), &distorted)
			s = &distorted
		}
		if err := cmp.Or(ctx.Err(), v.segment(&b, s, 0)); err != nil {
			return nil, err
		}
		for _, key := range b.keys {
			counts[key]++
		}
	}
	v.setKeys(commonest(counts, 1, limit))
	return v, nil
}
