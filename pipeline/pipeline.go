// Package pipeline runs typed stages over streams of items.
//
// A [Stream] is an iterator, so a stage is any function from one stream to
// another, and a range loop runs the whole pipeline. The stages made here spread
// their work over goroutines, which they feed in small batches through bounded
// channels. They all promise the same things:
//
//   - Items come out in the order in which they went in, for any number of workers.
//   - An error stands in the place of one item. It passes through later stages
//     untouched, and the other items go on.
//   - A stage reads only a few batches ahead of its consumer.
//   - When the context ends, the stream yields the context's error and stops.
//   - When the range loop ends, for whatever reason, so have all goroutines.
package pipeline

import (
	"context"
	"iter"
	"runtime"
)

// A Stream yields items, with an error in the place of each that failed.
type Stream[T any] = iter.Seq2[T, error]

// Of returns the stream of the given items.
func Of[T any](items ...T) Stream[T] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// Map applies f to each item on the given number of goroutines. Zero workers
// means one for each processor; one means the consumer's own goroutine.
func Map[In, Out any](ctx context.Context, in Stream[In], workers int, f func(In) (Out, error)) Stream[Out] {
	return MapWith(ctx, in, workers, func() func(In) (Out, error) { return f })
}

// MapWith is like [Map], but each worker makes its own function, which can
// therefore keep buffers from one item to the next.
func MapWith[In, Out any](ctx context.Context, in Stream[In], workers int, newWorker func() func(In) (Out, error)) Stream[Out] {
	return MapBatches(ctx, in, workers, 1, func() BatchFunc[In, Out] {
		f := newWorker()
		return func(in []In, out []Out, errs []error) {
			for i := 0; i < len(in) && ctx.Err() == nil; i++ {
				out[i], errs[i] = f(in[i])
			}
		}
	})
}

// A BatchFunc sets out[i] or errs[i], which start as zero, for each in[i]. It
// must not keep the slices.
type BatchFunc[In, Out any] func(in []In, out []Out, errs []error)

// MapBatches is like [MapWith], for work that is cheaper on many items at once.
// Every batch but the last spans at least minBatch items.
func MapBatches[In, Out any](ctx context.Context, in Stream[In], workers, minBatch int, newWorker func() BatchFunc[In, Out]) Stream[Out] {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	return func(yield func(Out, error) bool) {
		s := stage[In, Out]{in: in, minBatch: max(minBatch, 1), newWorker: newWorker}
		s.batchSize.Store(int64(s.minBatch))
		stopped := false
		emit := func(b *batch[In, Out]) bool {
			// Work that was cut short must not be passed on.
			if ctx.Err() != nil {
				return false
			}
			stopped = !b.emit(yield)
			return !stopped
		}
		if workers == 1 {
			s.runInline(ctx, emit)
		} else {
			s.runParallel(ctx, workers, emit)
		}
		if err := ctx.Err(); err != nil && !stopped {
			var none Out
			yield(none, err)
		}
	}
}
