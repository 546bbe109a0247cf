package glyphgram

import (
	"context"
	"errors"
	"fmt"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// Items is a stream of images and samples, such as [source.Read] returns.
type Items = pipeline.Stream[source.Item]

// A Job says how to run a function that takes in a whole stream.
type Job struct {
	// Workers is the number of goroutines that work at once; 0 means one for each
	// processor. Results never depend on it.
	Workers int
	// OnError is told of each item that fails, and the job goes on without it. If
	// it is nil, the first such item ends the job with its error.
	OnError func(error)
	// Notice, if not nil, is told what a user should know but is no failure: an
	// image that was skipped, or classes that a new model cannot tell apart.
	Notice func(message string)
	// Tally, if not nil, is added to as the items end.
	Tally *Tally
	// Progress, if not nil, is told from any goroutine how far learning has come.
	Progress func(done, total int)
}

// A Tally counts how the items of a job ended.
type Tally struct{ Done, Skipped, Failed int }

func (j Job) count(more Tally) {
	if j.Tally != nil {
		j.Tally.Done += more.Done
		j.Tally.Skipped += more.Skipped
		j.Tally.Failed += more.Failed
	}
}

func (j Job) noticef(format string, args ...any) {
	if j.Notice != nil {
		j.Notice(fmt.Sprintf(format, args...))
	}
}

// skipAfterAll names an item that had counted as done.
func (j Job) skipAfterAll(name, reason string) {
	j.count(Tally{Done: -1, Skipped: 1})
	j.noticef("%s: skipped: %s", name, reason)
}

var errNoLabel = errors.New("it has no label; put images in a folder for each class, or name labels in a CSV or by a pattern")

// labelled turns each item without a sure label into an error.
func labelled(items Items) Items {
	return requireLabels(items, func(item source.Item) bool { return item.Label != "" })
}

// transcribed is like [labelled], but lets a field be labelled as blank.
func transcribed(items Items) Items { return requireLabels(items, source.Item.HasText) }

func requireLabels(items Items, hasLabel func(source.Item) bool) Items {
	return func(yield func(source.Item, error) bool) {
		for item, err := range items {
			if doubt := item.Doubt(); doubt != nil {
				err = doubt
			} else if err == nil && !hasLabel(item) {
				err = itemError(item, errNoLabel)
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// Each hands each good item of a stream to use and each failure to the job, and
// counts both. An [*ItemError] from use fails that item; any other error from it,
// and one in the stream for which [IsRefusal] holds, ends the job.
func Each[T any](ctx context.Context, job Job, stream pipeline.Stream[T], use func(T) error) error {
	for item, err := range stream {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fatal := IsRefusal(err)
		if err == nil {
			if err = use(item); err == nil {
				job.count(Tally{Done: 1})
				continue
			}
			_, ofItem := errors.AsType[*ItemError](err)
			fatal = !ofItem
		}
		if fatal {
			return err
		}
		job.count(Tally{Failed: 1})
		if job.OnError == nil {
			return err
		}
		job.OnError(err)
	}
	return nil
}

// workers returns the number of goroutines that may work at once.
func (j Job) workers() int { return (&infer.TrainingSet{Workers: j.Workers}).WorkerLimit() }
