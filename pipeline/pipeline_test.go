package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/glyphgram/glyphgram/pipeline"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// count yields 0 to n-1, or goes on for ever if n is negative.
func count(n int, read *atomic.Int64) pipeline.Stream[int] {
	return func(yield func(int, error) bool) {
		for i := 0; i != n && yield(i, nil); i++ {
			read.Add(1)
		}
	}
}

func failOnMultiplesOf(n int) func(int) (int, error) {
	return func(i int) (int, error) {
		if i%n == 0 {
			return 0, fmt.Errorf("%d divides %d", n, i)
		}
		runtime.Gosched()
		return i, nil
	}
}

func TestItemsAndErrorsKeepTheirPlaces(t *testing.T) {
	const n = 5000
	var want []string
	for i := range n {
		item, err := failOnMultiplesOf(7)(i)
		if err == nil {
			item, err = failOnMultiplesOf(5)(item)
		}
		want = append(want, fmt.Sprint(item, err))
	}
	for _, workers := range []int{0, 1, 2, 16} {
		first := pipeline.Map(t.Context(), count(n, new(atomic.Int64)), workers, failOnMultiplesOf(7))
		var got []string
		for item, err := range pipeline.Map(t.Context(), first, workers, failOnMultiplesOf(5)) {
			got = append(got, fmt.Sprint(item, err))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d workers: the stream differs from a plain loop", workers)
		}
	}
}

func TestBreakStopsAnEndlessSource(t *testing.T) {
	for _, workers := range []int{1, 4} {
		var read atomic.Int64
		first := pipeline.Map(t.Context(), count(-1, &read), workers, failOnMultiplesOf(7))
		for item := range pipeline.Map(t.Context(), first, workers, failOnMultiplesOf(5)) {
			if item > 20_000 {
				break
			}
		}
		if ahead := read.Load() - 20_000; ahead > 16_000 {
			t.Errorf("%d workers read %d items ahead", workers, ahead)
		}
	}
}

func TestCancellingEndsWithTheContextsError(t *testing.T) {
	for _, workers := range []int{1, 4} {
		ctx, cancel := context.WithCancel(t.Context())
		stream := pipeline.Map(ctx, count(-1, new(atomic.Int64)), workers, func(i int) (int, error) {
			if i == 3000 {
				cancel()
			}
			return i, nil
		})
		next := 0
		var errs []error
		for item, err := range stream {
			if err != nil {
				errs = append(errs, err)
			} else if item != next {
				t.Fatalf("%d workers: got %d in place %d", workers, item, next)
			}
			next++
		}
		if len(errs) != 1 || !errors.Is(errs[0], context.Canceled) {
			t.Errorf("%d workers: errors %v, want one cancellation", workers, errs)
		}
		cancel()
	}
}

func TestBatchesHaveTheirLeastSize(t *testing.T) {
	var short atomic.Int64
	stream := pipeline.MapBatches(t.Context(), count(1000, new(atomic.Int64)), 3, 64, func() pipeline.BatchFunc[int, int] {
		return func(in, out []int, _ []error) {
			if len(in) < 64 {
				short.Add(1)
			}
			copy(out, in)
		}
	})
	sum := 0
	for item := range stream {
		sum += item
	}
	if sum != 999*1000/2 || short.Load() > 1 {
		t.Errorf("sum %d with %d short batches", sum, short.Load())
	}
}

func Example() {
	ctx := context.Background()
	words := pipeline.Of("3", "four", "5")
	numbers := pipeline.Map(ctx, words, 0, strconv.Atoi)
	bars := pipeline.Map(ctx, numbers, 0, func(n int) (string, error) { return strings.Repeat("#", n), nil })
	for bar, err := range bars {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(bar)
	}
	// Output:
	// ###
	// strconv.Atoi: parsing "four": invalid syntax
	// #####
}

// BenchmarkOverhead times the handing over of an item that needs no work.
func BenchmarkOverhead(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint(workers, "-workers"), func(b *testing.B) {
			items := 0
			for range pipeline.Map(b.Context(), count(b.N, new(atomic.Int64)), workers, func(i int) (int, error) { return i, nil }) {
				items++
			}
			b.ReportMetric(float64(items), "items")
		})
	}
}
