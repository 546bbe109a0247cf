package pipeline

import "slices"

// A batch is a run of consecutive places in a stream.
type batch[In, Out any] struct {
	upstream []error // for each place: why it is empty, or nil if its item is in in
	in       []In
	out      []Out
	errs     []error
	done     chan struct{} // signalled once out and errs are set
}

func (b *batch[In, Out]) add(item In, err error) {
	b.upstream = append(b.upstream, err)
	if err == nil {
		b.in = append(b.in, item)
	}
}

func (b *batch[In, Out]) process(work BatchFunc[In, Out]) {
	n := len(b.in)
	b.out, b.errs = slices.Grow(b.out[:0], n)[:n], slices.Grow(b.errs[:0], n)[:n]
	if n > 0 {
		work(b.in, b.out, b.errs)
	}
	clear(b.in) // let go of items that may be large
}

// emit yields the results in their places, and reports whether more are wanted.
func (b *batch[In, Out]) emit(yield func(Out, error) bool) bool {
	defer clear(b.out)
	defer clear(b.errs)
	next := 0
	for _, err := range b.upstream {
		var result Out
		if err == nil {
			result, err = b.out[next], b.errs[next]
			next++
		}
		if !yield(result, err) {
			return false
		}
	}
	return true
}
