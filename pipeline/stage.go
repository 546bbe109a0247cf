package pipeline

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// batchTime is how long a batch should keep a worker busy: long enough that
	// handing it over costs next to nothing (BenchmarkOverhead), and so short that
	// slow items travel alone and spread evenly over the workers.
	batchTime = 2 * time.Millisecond
	// maxBatch bounds the items in flight, and so the memory.
	maxBatch = 512
	// batchesPerWorker is how far a stage runs ahead of its consumer.
	batchesPerWorker = 3
)

// A stage is one run of MapBatches.
type stage[In, Out any] struct {
	in        Stream[In]
	newWorker func() BatchFunc[In, Out]
	minBatch  int
	batchSize atomic.Int64
	spare     sync.Pool // of *batch[In, Out]
}

func (s *stage[In, Out]) runInline(ctx context.Context, emit func(*batch[In, Out]) bool) {
	work := s.newWorker()
	s.feed(ctx, func(b *batch[In, Out]) bool {
		s.process(b, work)
		defer s.spare.Put(b)
		return emit(b)
	})
}

// runParallel sends each batch down two channels: to whichever worker is free,
// and to the consumer, who waits for the batches in order.
func (s *stage[In, Out]) runParallel(ctx context.Context, workers int, emit func(*batch[In, Out]) bool) {
	var goroutines sync.WaitGroup
	defer goroutines.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	toDo := make(chan *batch[In, Out], batchesPerWorker*workers)
	inOrder := make(chan *batch[In, Out], batchesPerWorker*workers)
	serve := func() {
		work := s.newWorker()
		for b := range toDo {
			if ctx.Err() == nil {
				s.process(b, work)
			}
			b.done <- struct{}{}
		}
	}
	goroutines.Go(func() {
		defer close(toDo)
		defer close(inOrder)
		idle := workers // started one by one, so that a short stream pays for few
		s.feed(ctx, func(b *batch[In, Out]) bool {
			if idle > 0 {
				idle--
				goroutines.Go(serve)
			}
			select {
			case inOrder <- b:
				toDo <- b
				return true
			case <-ctx.Done():
				return false
			}
		})
	})
	for b := range inOrder {
		<-b.done
		if !emit(b) {
			return
		}
		s.spare.Put(b)
	}
}

// feed cuts the input into batches.
func (s *stage[In, Out]) feed(ctx context.Context, send func(*batch[In, Out]) bool) {
	b := s.emptyBatch()
	for item, err := range s.in {
		if ctx.Err() != nil {
			return
		}
		b.add(item, err)
		if len(b.upstream) >= int(s.batchSize.Load()) {
			if !send(b) {
				return
			}
			b = s.emptyBatch()
		}
	}
	if len(b.upstream) > 0 {
		send(b)
	}
}

func (s *stage[In, Out]) emptyBatch() *batch[In, Out] {
	if b, ok := s.spare.Get().(*batch[In, Out]); ok {
		b.in, b.upstream = b.in[:0], b.upstream[:0]
		return b
	}
	return &batch[In, Out]{done: make(chan struct{}, 1)}
}

// process works on a batch, and sizes later batches by the time that it took.
func (s *stage[In, Out]) process(b *batch[In, Out], work BatchFunc[In, Out]) {
	start := time.Now()
	b.process(work)
	size := len(b.upstream)
	fitting := int(time.Duration(size) * batchTime / (time.Since(start) + 1))
	// Growing slowly keeps a few quick items from lumping many slow ones together.
	s.batchSize.Store(int64(max(s.minBatch, min(fitting, 2*size, maxBatch))))
}
