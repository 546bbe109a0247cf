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
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A batch is a command's run over its inputs: the flags for reading them, and
// the count of how each item ended.
type batch struct {
	reading source.Options
	workers int
	quiet   bool

	progress   progress
	tally      glyphgram.Tally
	passedOver atomic.Int64 // files that the source skipped, on a goroutine of its own
	delivers   bool         // whether the items done stay done if the run is cut short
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
	options.Skipped = func(string) { b.passedOver.Add(1) }
	options.Notice = b.notice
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

func (b *batch) job() glyphgram.Job {
	return glyphgram.Job{
		Workers:  min(b.workers, maxWorkers),
		OnError:  func(err error) { b.notice(err.Error()) },
		Notice:   b.notice,
		Tally:    &b.tally,
		Progress: b.progress.learned,
	}
}

func (b *batch) notice(message string) { b.progress.above(func() { warn(message) }) }

// finish prints the closing count, and returns the command's error.
func (b *batch) finish(err error) error {
	b.progress.stop()
	if _, wrongSettings := errors.AsType[*glyphgram.SettingsError](err); wrongSettings {
		return err
	}
	tally := b.tally
	tally.Skipped += int(b.passedOver.Load())
	if err != nil && !b.delivers {
		tally.Done = 0
	}
	if !b.quiet && (tally.Done > 1 || tally.Skipped > 0 || tally.Failed > 0) {
		fmt.Fprintf(os.Stderr, "%d done, %d skipped, %d failed\n", tally.Done, tally.Skipped, tally.Failed)
	}
	if err == nil && tally.Failed > 0 {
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
