package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/glyphgram/glyphgram/internal/atomicfile"
)

const stdin, stdout = "-", "-"

// writeOutput lets fill write to a file, which appears only if fill succeeds, or
// to standard output.
func writeOutput(path string, fill func(io.Writer) error) error {
	if !isStdout(path) {
		return atomicfile.Write(path, fill)
	}
	if isTerminal(os.Stdout) {
		return fill(os.Stdout)
	}
	buffer := bufio.NewWriterSize(os.Stdout, 1<<16)
	if err := fill(buffer); err != nil {
		_ = buffer.Flush() // whole rows are worth having; the first error is the one to report
		return err
	}
	return buffer.Flush()
}

// isStdout also knows /dev/stdout, whose file may be open for appending and must not be replaced.
func isStdout(path string) bool { return path == stdout || path == os.Stdout.Name() }

// writeRows is writeOutput for a batch that prints as it goes. If every item
// failed, a file already at path is kept.
func (b *batch) writeRows(path string, fill func(io.Writer) error) error {
	if b.delivers = isStdout(path); b.delivers && isTerminal(os.Stdout) {
		b.progress.stop() // the rows themselves show progress
	}
	err := writeOutput(path, func(w io.Writer) error {
		if err := fill(w); err != nil || !b.allFailed() {
			return err
		}
		return errReported
	})
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op == "write" {
		b.delivers = false
	}
	return b.finish(err)
}

func (b *batch) allFailed() bool { return b.tally.Done == 0 && b.tally.Failed > 0 }

func newJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func writeJSON(w io.Writer, v any) error { return newJSONEncoder(w).Encode(v) }
