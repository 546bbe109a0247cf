package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"

	"github.com/glyphgram/glyphgram/internal/atomicfile"
)

// writeOutput lets fill write to a file, which appears only if fill succeeds, or
// to standard output if path is "" or "-".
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

func isStdout(path string) bool { return path == "" || path == "-" }

// writeRows is writeOutput for a batch that prints as it goes. If every item
// failed, a file already at path is kept.
func (b *batch) writeRows(path string, fill func(io.Writer) error) error {
	if isStdout(path) && isTerminal(os.Stdout) {
		b.progress.stop() // the rows themselves show progress
	}
	return b.finish(writeOutput(path, func(w io.Writer) error {
		if err := fill(w); err != nil || b.done > 0 || b.failed == 0 {
			return err
		}
		return errReported
	}))
}

// checkOutput refuses an output that is also an input.
func checkOutput(output string, inputs ...string) error {
	target, err := os.Stat(output)
	if err != nil || !target.Mode().IsRegular() && !target.IsDir() {
		return nil
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
			return usageErrorf("the output %s is also an input", output)
		}
	}
	return nil
}

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
