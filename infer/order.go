package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// An Order is the order in which an error-correcting learner takes its samples.
// The zero Order is [Descending].
type Order string

// The orders of López and España's experiments.
const (
	Descending Order = "descending" // largest first
	Ascending  Order = "ascending"
	Given      Order = "given"
)

// Orders lists the orders, the default first.
func Orders() []Order { return []Order{Descending, Ascending, Given} }

// Validate reports an unknown order.
func (o Order) Validate() error {
	if o != "" && !slices.Contains(Orders(), o) {
		return fmt.Errorf("unknown order %q: want one of %v", o, Orders())
	}
	return nil
}

// Sort puts samples in the order, by their number of symbols or nodes. Samples
// of one size stay as given. It fails only for an unknown order.
func (o Order) Sort(samples []*sample.Sample) error {
	size := func(s *sample.Sample) int { return len(s.Tree) + s.String.Len() }
	switch cmp.Or(o, Descending) {
	case Descending:
		slices.SortStableFunc(samples, func(a, b *sample.Sample) int { return cmp.Compare(size(b), size(a)) })
	case Ascending:
		slices.SortStableFunc(samples, func(a, b *sample.Sample) int { return cmp.Compare(size(a), size(b)) })
	}
	return o.Validate()
}
