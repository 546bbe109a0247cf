// Glyphgram turns pictures of glyphs into strings and trees, learns automata from
// them, and classifies new pictures. Run "glyphgram help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/internal/atomicfile"
	_ "github.com/glyphgram/glyphgram/pipeline/source/pdf" // scanned PDFs are inputs too
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// windingDown is how long the work may take to stop by itself after a signal. It
// may be unable to, as when it waits to open a named pipe.
const windingDown = 400 * time.Millisecond

// version is set by the release build.
var version string

// errReported ends a command whose failed items have each had their message.
var errReported = errors.New("some items failed")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	// The first signal winds the work down; a second one kills.
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(windingDown)
		warn("interrupted")
		atomicfile.Exit(exitInterrupted)
	})
	// Decoders leave garbage for every image, and the live heap is tiny. These
	// untouched pages make the collector run seldom, without multiplying the memory
	// of large jobs as a higher GOGC would.
	ballast := make([]byte, 16<<20)
	status := execute(ctx)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// endingSignals leaves out the hang-up under nohup.
func endingSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func execute(ctx context.Context) int {
	root := newRoot()
	started := false // until then, every error is one of usage
	for _, command := range root.Commands() {
		run := command.RunE
		command.RunE = func(cmd *cobra.Command, args []string) error {
			started = true
			return run(cmd, args)
		}
	}
	// Left alone, cobra answers an unknown shell with its help and status 0.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, zsh, fish or powershell") }
	}
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		warn("interrupted")
		return exitInterrupted
	case !started || glyphgram.IsRefusal(err):
		fmt.Fprintf(os.Stderr, "glyphgram: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return exitUsage
	case !errors.Is(err, errReported):
		warn(err.Error())
	}
	return exitFailed
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "glyphgram",
		Short: "Classify glyphs and read numbers, tables and forms, by their syntax",
		Long: `Glyphgram turns pictures of glyphs and shapes into chain codes or trees, learns
automata from them, and classifies new pictures. It also reads whole numbers,
tables and forms. Models of digits and letters are built in.

An INPUT is an image, a scanned PDF, a folder with a sub-folder for each class, a
zip or tar archive, an IDX or NIST file, a CSV, a file of samples, or - for
standard input.`,
		Example: `  glyphgram classify seven.png
  glyphgram read amount.jpg
  glyphgram read scans.pdf --form blank.pdf -o answers.csv
  glyphgram train drawings/ -o symbols.model
  glyphgram eval -m symbols.model new-drawings/`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newClassify(), newCut(), newEval(), newExplain(), newExport(), newExtract(), newFields(), newInspect(), newPrep(), newRead(), newSweep(), newTrain())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func usageErrorf(format string, args ...any) error {
	return &glyphgram.SettingsError{Err: fmt.Errorf(format, args...)}
}

func warn(message string) { fmt.Fprintln(os.Stderr, "glyphgram:", table.Escape(message)) }
