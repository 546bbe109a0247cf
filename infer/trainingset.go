package infer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// A TrainingSet is what a [Learner] learns from.
type TrainingSet struct {
	// Samples are labelled, and are all strings or all trees. There is at least one.
	Samples []sample.Sample
	// NewDistorter, if not nil, is the stage before a learner that makes many
	// passes: it supplies fresh variations of the samples. Each goroutine needs
	// a Distorter of its own.
	NewDistorter func() Distorter
	// NewScribbler, if not nil, supplies patterns of no class, for a learner that
	// can learn to doubt them. Each goroutine needs a Scribbler of its own.
	NewScribbler func() Scribbler
	// Workers is the most goroutines that may work at once; 0 means all processors.
	Workers int
	// Progress, if not nil, is told how much of the work is done. It must be safe
	// to call from any goroutine.
	Progress func(done, total int)
}

// A Distorter overwrites the pattern of dst with a variation of Samples[i]
// that depends only on i and seed.
type Distorter func(i int, seed uint64, dst *sample.Sample)

// A Scribbler overwrites the pattern of dst with one of no class that depends
// only on seed.
type Scribbler func(seed uint64, dst *sample.Sample)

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

// Report calls Progress if there is one.
func (set *TrainingSet) Report(done, total int) {
	if set.Progress != nil {
		set.Progress(done, total)
	}
}

// An Order is the order in which an error-correcting learner takes its samples.
type Order string

// The orders of López and España's experiments.
const (
	Descending Order = "descending" // largest first
	Ascending  Order = "ascending"
	Given      Order = "given"
)

// Sort puts samples in the order, by their number of symbols or nodes. Samples
// of one size stay as given. The zero Order is [Descending].
func (o Order) Sort(samples []*sample.Sample) error {
	size := func(s *sample.Sample) int { return len(s.Tree) + s.String.Len() }
	switch o {
	case Descending, "":
		slices.SortStableFunc(samples, func(a, b *sample.Sample) int { return cmp.Compare(size(b), size(a)) })
	case Ascending:
		slices.SortStableFunc(samples, func(a, b *sample.Sample) int { return cmp.Compare(size(a), size(b)) })
	case Given:
	default:
		return fmt.Errorf("unknown order %q: want %s, %s or %s", o, Descending, Ascending, Given)
	}
	return nil
}
