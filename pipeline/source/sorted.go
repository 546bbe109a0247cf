package source

import (
	"iter"
	"slices"
)

const (
	// minRun is the fewest entries that one pass of sorted keeps: about 3 MB of names.
	minRun = 25_000
	// maxPasses keeps the time linear when a listing has millions of entries.
	maxPasses = 20
)

// sorted yields a listing in order while it holds only a part of it in memory.
// It goes through a long listing several times, and keeps the next run of
// entries each time. No two entries may compare equal. An error ends it.
func sorted[T any](listing iter.Seq2[T, error], compare func(a, b T) int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var run []T
		var done T // the last entry yielded
		for pass, size := 0, minRun; ; pass++ {
			total, cut := 0, false
			run = run[:0]
			for entry, err := range listing {
				if err != nil {
					yield(entry, err)
					return
				}
				total++
				if pass > 0 && compare(entry, done) <= 0 || cut && compare(entry, run[size-1]) > 0 {
					continue
				}
				if run = append(run, entry); len(run) == 2*size {
					slices.SortFunc(run, compare)
					run, cut = run[:size], true
				}
			}
			slices.SortFunc(run, compare)
			for _, done = range run {
				if !yield(done, nil) {
					return
				}
			}
			if !cut {
				return
			}
			size = max(size, total/maxPasses)
		}
	}
}
