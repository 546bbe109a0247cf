package source

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// A budget bounds the bytes that all the goroutines of a process hold at once.
type budget struct {
	size int64
	*semaphore.Weighted
}

func newBudget(size int64) budget { return budget{size, semaphore.NewWeighted(size)} }

// A goroutine that needs both budgets takes files first, so none waits in a
// circle. Decoded pixels cost several times their size by the time that the ink
// is found and the garbage is collected: 16 workers on phone photos reach 500 MB.
var (
	fileBudget  = newBudget(64 << 20)
	pixelBudget = newBudget(128 << 20)
)

// within calls work once there is room for n bytes. Work that is larger than the
// whole budget runs alone, and small work does not wait.
func (b budget) within(n int64, work func() error) error {
	if n = min(n, b.size); n > 4*smallBytes {
		if err := b.Acquire(context.Background(), n); err != nil {
			return err
		}
		defer b.Release(n)
	}
	return work()
}
