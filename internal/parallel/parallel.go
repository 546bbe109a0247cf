// Package parallel shares a loop among goroutines.
package parallel

import (
	"sync"
	"sync/atomic"
)

// For calls do for each i from 0 to below n, on at most so many goroutines, of
// which the caller's is one. Calls that run at once have different workers, each
// below that number.
func For(workers, n int, do func(worker, i int)) {
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(worker, i)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(workers, n); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
