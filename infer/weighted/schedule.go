package weighted

import (
	"math"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// A schedule says how many batches to learn from, and at what pace. The pace rises
// at first, since AdaGrad's first steps are long enough to silence most hidden
// units for good, and then falls to 0.
type schedule struct {
	batch int // patterns
	// These count batches.
	done, warm, end int
	// peak is the pace after warm batches, as a share of the full rate.
	peak float32

	// review is the batch before which the held-out examples are next tried, and
	// flawless says that they were right the last time.
	review   int
	flawless bool
}

// The number of patterns is patternScale times a small power of the number of
// examples, and one of the classes where they are more than a few. That is 1,900 passes
// over 100 digits and 27 over 60,000, after which accuracy rises only slowly.
const (
	patternScale, examplePower, classesPower = 42_000, 1.0 / 3, 0.6
	// Classes share their strokes, so beyond manyClasses more of them need no more patterns.
	fewClasses, manyClasses = 40.0, 250.0
	minPasses               = 3.0
	// Samples that cannot be distorted are soon known by heart.
	maxPlainPasses     = 60.0
	maxDistortedPasses = 2000.0
)

// A batch is as large as leaves enough of them to learn from, since every one
// makes the workers wait for each other twice.
const usualBatches = 2000

// maxBatch bounds the batches of each kind. Strings and trees have segments in
// common so often that a larger batch overshoots, and silences the hidden units.
var maxBatch = map[segment.Kind]int{segment.ChainCodes: 256, segment.Strings: 48, segment.Trees: 48}

func newSchedule(set *infer.TrainingSet, v *segment.Vocabulary, examples, classes int, effort float64) *schedule {
	n := float64(examples)
	breadth := max(fewClasses, min(float64(classes), manyClasses)) / fewClasses
	patterns := min(patternScale*exact.Pow(n, examplePower)*exact.Pow(breadth, classesPower), maxDistortedPasses*n)
	if set.NewDistorter == nil {
		patterns = min(patterns, maxPlainPasses*float64(len(set.Samples)*v.Views(&set.Samples[0])))
	}
	total := int(math.Ceil(effort * max(patterns, minPasses*n, usualBatches)))

	const warmShare, firstReview, maxWarmUp = 10, 20, 51_200
	s := &schedule{batch: max(1, min(total/usualBatches, maxBatch[v.Kind])), peak: 1}
	s.end = total/s.batch + 1
	s.warm = min(s.end/warmShare, maxWarmUp/s.batch) + 1
	s.review = s.warm + s.end/firstReview
	return s
}

// pace returns the share of the full rate for the next batch.
func (s *schedule) pace() float32 {
	if s.done < s.warm {
		return s.peak * float32(s.done+1) / float32(s.warm)
	}
	return s.peak * float32(s.end-s.done) / float32(s.end-s.warm)
}

// isLate reports whether three quarters are done.
func (s *schedule) isLate() bool { return 4*s.done >= 3*s.end }

// Held-out examples are as good as flawless with no more than flawShare of them
// wrong, if there are enough to tell.
const flawShare, fewestTrials = 0.003, 100

// consider takes the result of a review. After two flawless ones in a row there is
// nothing left to gain, so the pace falls to 0 in as many batches again as are done.
func (s *schedule) consider(errors, trials int) {
	flawless := trials >= fewestTrials && float64(errors) <= flawShare*float64(trials)
	if flawless && s.flawless && 2*s.done < s.end {
		s.peak, s.warm, s.end = s.pace(), s.done, 2*s.done
	}
	s.flawless, s.review = flawless, s.done+s.done/2+1
}
