package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
	"github.com/glyphgram/glyphgram/layout"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A batch is a command's run over its inputs: the flags for reading them, and
// the count of how each item ended.
type batch struct {
	command *cobra.Command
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
	b.command = cmd
	cmd.Args = needsInput
	cmd.Flags().SortFlags = false
	registerInput(cmd, &b.reading)
	countFlag(cmd, &b.workers, "workers", "goroutines that work at once (default: one for each processor)")
	cmd.Flags().BoolVarP(&b.quiet, "quiet", "q", false, "show no progress and no closing count")
}

// read streams the inputs, passing over the command's own outputs.
func (b *batch) read(ctx context.Context, inputs []string, outputs ...string) glyphgram.Items {
	options := b.reading
	options.Context, options.Workers = ctx, b.job().Workers
	options.Skipped = func(string) { b.passedOver.Add(1) }
	options.Notice = b.notice
	protect(&options, b.command.Name(), inputs, outputs)
	if b.quiet || !isTerminal(os.Stderr) {
		return source.Read(options, inputs...)
	}
	return b.progress.watch(source.Read(options, inputs...))
}

func (b *batch) job() glyphgram.Job {
	return glyphgram.Job{
		Workers:  min(b.workers, maxWorkers),
		OnError:  b.complain,
		Notice:   b.notice,
		Tally:    &b.tally,
		Progress: b.progress.learned,
	}
}

// jobListing is like job, for a run that also lists its failures on a page.
func (b *batch) jobListing(failures *report.Failures) glyphgram.Job {
	job := b.job()
	job.OnError = func(err error) {
		b.complain(err)
		failures.Add(err)
	}
	return job
}

// complain reports an item that failed.
func (b *batch) complain(err error) {
	if errors.Is(err, layout.ErrCrowded) {
		err = fmt.Errorf("%w, with --grid", err)
	}
	b.notice(err.Error())
}

func (b *batch) notice(message string) { b.progress.above(func() { warn(message) }) }

// finish prints the closing count, and returns the command's error.
func (b *batch) finish(err error) error {
	b.progress.stop()
	if glyphgram.IsRefusal(err) {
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
