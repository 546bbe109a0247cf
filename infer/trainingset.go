package infer

import (
	"cmp"
	"maps"
	"runtime"
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// A TrainingSet is what a [Learner] learns from.
type TrainingSet struct {
	// Samples are labelled, and are all strings or all trees. There is at least one.
	Samples []sample.Sample
	// Silhouettes tells that the samples are of solid shapes, whose classes may differ in one small part.
	Silhouettes bool
	// Recalled is the number of samples, at the end, that are a [Rehearser]'s own exemplars.
	Recalled int
	// Strays are made-up patterns of what is not one glyph, for a learner that can
	// learn to doubt them. Each has [NoClassLabel] or [SeveralGlyphsLabel].
	Strays []sample.Sample
	// NewDistorter, if not nil, is the stage before a learner that makes many
	// passes: it supplies fresh variations of the samples. Each goroutine needs
	// a Distorter of its own.
	NewDistorter func() Distorter
	// Workers is the most goroutines that may work at once; 0 means all processors.
	Workers int
	// Progress, if not nil, is told how much of the work is done. It must be safe
	// to call from any goroutine.
	Progress func(done, total int)
}

// A Distorter overwrites the pattern of dst with a variation of the set's ith
// sample, as [TrainingSet.At] counts, that depends only on i and seed.
type Distorter func(i int, seed uint64, dst *sample.Sample)

// The labels of examples of what is not one glyph of any class. Samples may have them too.
const (
	NoClassLabel       = "(no class)"
	SeveralGlyphsLabel = "(several glyphs)"
)

// IsStray reports whether a label is one of those that name no class.
func IsStray(label string) bool { return label == NoClassLabel || label == SeveralGlyphsLabel }

// At returns the ith of the samples and then the strays.
func (set *TrainingSet) At(i int) *sample.Sample {
	if i < len(set.Samples) {
		return &set.Samples[i]
	}
	return &set.Strays[i-len(set.Samples)]
}

// ByClass returns the sorted labels, and the samples of each in their given order.
func (set *TrainingSet) ByClass() (labels []string, samples [][]*sample.Sample) {
	groups := map[string][]*sample.Sample{}
	for i := range set.Samples {
		s := &set.Samples[i]
		groups[s.Label] = append(groups[s.Label], s)
	}
	labels = slices.Sorted(maps.Keys(groups))
	for _, label := range labels {
		samples = append(samples, groups[label])
	}
	return labels, samples
}

// WorkerLimit returns Workers, or the number of processors if it is not set.
func (set *TrainingSet) WorkerLimit() int { return cmp.Or(max(set.Workers, 0), runtime.GOMAXPROCS(0)) }

// Report calls Progress if there is one.
func (set *TrainingSet) Report(done, total int) {
	if set.Progress != nil {
		set.Progress(done, total)
	}
}
