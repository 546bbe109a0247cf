package glyphgram

import (
	"context"
	"errors"
	"fmt"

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
	// Progress, if not nil, is told from any goroutine how far learning has come.
	Progress func(done, total int)
}

var errNoLabel = errors.New("it has no label; put images in a folder for each class, or name labels in a CSV or by a pattern")

// itemError puts the item's name before err, unless err is nil.
func itemError(item source.Item, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", item.Name, err)
}

// labelled turns each item without a label into an error.
func labelled(items Items) Items {
	return func(yield func(source.Item, error) bool) {
		for item, err := range items {
			if err == nil && item.Label == "" {
				err = itemError(item, errNoLabel)
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// drain hands each good item to use, and each bad one to the job.
func drain[T any](ctx context.Context, job Job, stream pipeline.Stream[T], use func(T) error) error {
	for item, err := range stream {
		if err == nil {
			err = use(item)
		} else if job.OnError != nil && ctx.Err() == nil {
			job.OnError(err)
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}
