package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A batch is a command's run over its inputs: the flags for reading them, and
// the count of how each item ended.
type batch struct {
	reading source.Options
	workers int
	quiet   bool

	progress     progress
	done, failed int
	skipped      atomic.Int64
	counted      bool // whether done counts the failed items too
	delivers     bool // whether the items done stay done if the run is cut short
}

// maxWorkers is above any machine's processors, and keeps a slip of the finger from using up its memory.
const maxWorkers = 4096

func (b *batch) register(cmd *cobra.Command) {
	cmd.Args = needsInput
	cmd.Flags().SortFlags = false
	registerInput(cmd, &b.reading)
	countFlag(cmd, &b.workers, "workers", "goroutines that work at once (default: one for each processor)")
	cmd.Flags().BoolVarP(&b.quiet, "quiet", "q", false, "show no progress and no closing count")
}

// read streams the inputs, passing over the command's own outputs.
func (b *batch) read(ctx context.Context, inputs []string, outputs ...string) glyphgram.Items {
	options := b.reading
	options.Stdin = &interruptible{ctx: ctx}
	options.Skipped = func(string) { b.skipped.Add(1) }
	options.Notice = func(message string) { b.progress.above(func() { warn(message) }) }
	for _, output := range outputs {
		if output != "" && !isStdout(output) {
			options.Exclude = append(options.Exclude, output)
		}
	}
	if b.quiet || !isTerminal(os.Stderr) {
		return source.Read(options, inputs...)
	}
	return b.progress.watch(source.Read(options, inputs...))
}

// count tallies the items for a job that uses all those that do not fail.
func (b *batch) count(items glyphgram.Items) glyphgram.Items {
	b.counted = true
	return func(yield func(source.Item, error) bool) {
		for item, err := range items {
			if b.done++; !yield(item, err) {
				return
			}
		}
	}
}

func (b *batch) job() glyphgram.Job {
	return glyphgram.Job{Workers: min(b.workers, maxWorkers), OnError: b.fail, Progress: b.progress.learned}
}

func (b *batch) fail(err error) {
	b.failed++
	b.progress.above(func() { warn(err.Error()) })
}

// each uses the good items of a stream, and reports the bad ones. An
// error from use ends it.
func each[T any](ctx context.Context, b *batch, stream pipeline.Stream[T], use func(T) error) error {
	for item, err := range stream {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			b.fail(err)
			continue
		}
		if err := use(item); err != nil {
			return err
		}
	}
	return nil
}

// finish prints the closing count, and returns the command's error.
func (b *batch) finish(err error) error {
	b.progress.stop()
	if _, wrongSettings := errors.AsType[*glyphgram.SettingsError](err); wrongSettings {
		return err
	}
	if err != nil && !b.delivers {
		b.done = 0
	} else if b.counted {
		b.done -= b.failed
	}
	if skipped := int(b.skipped.Load()); !b.quiet && (b.done > 1 || skipped > 0 || b.failed > 0) {
		fmt.Fprintf(os.Stderr, "%d done, %d skipped, %d failed\n", b.done, skipped, b.failed)
	}
	if err == nil && b.failed > 0 {
		return errReported
	}
	return err
}

// interruptible is standard input, with reads that end when the context does.
type interruptible struct {
	ctx  context.Context
	pipe *io.PipeReader
}

func (r *interruptible) Read(p []byte) (int, error) {
	if r.pipe == nil {
		var w *io.PipeWriter
		r.pipe, w = io.Pipe()
		context.AfterFunc(r.ctx, func() { w.CloseWithError(r.ctx.Err()) })
		go func() {
			_, err := io.Copy(w, os.Stdin)
			w.CloseWithError(err)
		}()
	}
	return r.pipe.Read(p)
}
