package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/glyphgram/glyphgram/internal/atomicfile"
	"github.com/glyphgram/glyphgram/internal/imagefile"
)

const stdout = "-"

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
	return b.finish(writeOutput(path, func(w io.Writer) error {
		if err := fill(w); err != nil || b.tally.Done > 0 || b.tally.Failed == 0 {
			return err
		}
		return errReported
	}))
}

func (b *batch) checkOutputs(inputs []string, outputs ...string) error {
	return checkOutputs(append(inputs, b.reading.LabelFile), outputs...)
}

// checkOutputs refuses outputs that would replace an input or one another. An
// image may be an input within a folder, or the first of a shell's wildcard.
func checkOutputs(inputs []string, outputs ...string) error {
	for i, output := range outputs {
		if output == "" {
			continue
		}
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(output) }) {
			return usageErrorf("two outputs would both go to %q", output)
		}
		target, err := os.Stat(output)
		if err != nil || isStdout(output) || !target.Mode().IsRegular() && !target.IsDir() {
			continue
		}
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
				return usageErrorf("the output %s is also an input", output)
			}
		}
		// SVG is the one kind of image that is an output.
		if format := sniff(output); format != imagefile.Unknown && format != "SVG" {
			return usageErrorf("the output %s would replace a %s image", output, format)
		}
	}
	return nil
}

func sniff(path string) imagefile.Format {
	file, err := os.Open(path)
	if err != nil {
		return imagefile.Unknown
	}
	defer file.Close()
	head, _ := bufio.NewReader(file).Peek(imagefile.SniffLen) // a file may be shorter
	return imagefile.Sniff(head)
}

func newJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func writeJSON(w io.Writer, v any) error { return newJSONEncoder(w).Encode(v) }
