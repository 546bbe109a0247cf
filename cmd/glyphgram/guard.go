package main

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/glyphgram/glyphgram/internal/imagefile"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// No output may replace a file that the run reads. The files that are named on the
// command line are checked before any work, and those that the source finds as it
// comes to them. That is soon enough, since an output takes its place at the end.

// checkOutputs refuses outputs that would replace one another, an input, or the
// file of any other flag.
func (b *batch) checkOutputs(inputs []string, outputs ...string) error {
	named := slices.Clone(inputs)
	b.command.Flags().Visit(func(flag *pflag.Flag) {
		// A model may be brought up to date in its place.
		if path, ok := flag.Value.(*pathValue); ok && !path.isOutput && flag.Name != "from" {
			named = append(named, path.text)
		}
	})
	if b.command.Name() == "train" {
		return checkReplacing(named, outputs, "model")
	}
	return checkOutputs(named, outputs...)
}

// checkOutputs is for a command that is no batch, and writes no model.
func checkOutputs(inputs []string, outputs ...string) error {
	return checkReplacing(inputs, outputs, "")
}

// checkReplacing also protects every image, which may be the first of a shell's
// wildcard, and every model, which another input may name, unless that is what is written.
func checkReplacing(inputs, outputs []string, writes string) error {
	for i, output := range outputs {
		if output == "" {
			continue
		}
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return other != "" && samePlace(other, output) }) {
			return usageErrorf("two outputs would both go to %q", output)
		}
		target := existing(output)
		if target == nil {
			continue
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return leadsTo(input, target) }) {
			return usageErrorf("the output %s is also an input", output)
		}
		if kind := preciousKind(head(output)); kind != "" && kind != writes {
			return usageErrorf("the output %s would replace a %s", output, kind)
		}
	}
	return nil
}

// existing returns the file or folder that an output would take the place of, or nil.
func existing(output string) fs.FileInfo {
	info, err := os.Stat(output)
	if err != nil || isStdout(output) || !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	return info
}

func leadsTo(input string, target fs.FileInfo) bool {
	info, err := os.Stat(input)
	if input == stdin {
		info, err = os.Stdin.Stat()
	}
	return err == nil && os.SameFile(info, target)
}

// samePlace reports whether two outputs, which need not exist yet, are one.
func samePlace(a, b string) bool {
	if isStdout(a) || isStdout(b) {
		return isStdout(a) == isStdout(b)
	}
	if target := existing(a); target != nil {
		return leadsTo(b, target)
	}
	folder, err := os.Stat(filepath.Dir(a))
	return err == nil && filepath.Base(a) == filepath.Base(b) && leadsTo(filepath.Dir(b), folder)
}

// headSize is enough for the first row of any result, as far as it tells what wrote it.
const headSize = 64 << 10

// head returns the start of a file, or nothing if it cannot be read.
func head(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, headSize))
	return data
}

const modelStart = "glyphgram model\n"

func preciousKind(head []byte) string {
	if bytes.HasPrefix(head, []byte(modelStart)) {
		return "model"
	}
	// SVG is the one kind of image that is an output.
	if format := imagefile.Sniff(head[:min(len(head), imagefile.SniffLen)]); format != imagefile.Unknown && format != "SVG" {
		return string(format) + " image"
	}
	return ""
}

// protect sets the options so that the source passes over a command's output
// folders and its earlier results, and refuses to read anything else that it would replace.
func protect(options *source.Options, command string, inputs, outputs []string) {
	targets := map[string]fs.FileInfo{}
	for _, output := range outputs {
		if output == "" || isStdout(output) {
			continue
		}
		if target := existing(output); target == nil || target.IsDir() || isEarlierResult(command, inputs, output) {
			options.Exclude = append(options.Exclude, output)
		} else {
			targets[output] = target
		}
	}
	if len(targets) == 0 {
		return
	}
	options.Vet = func(path string) error {
		for output, target := range targets {
			if leadsTo(path, target) {
				return fmt.Errorf("it is an input, and the output %s would replace it", output)
			}
		}
		return nil
	}
}

// textRow is how results in plain text begin, and so may a table of labels.
const textRow = `(.+?)\t(?:\?\t\(.+\)|.*?\t[\d.]+)[\t\n]`

// resultStarts has the ways in which each command's outputs begin. Where a file of
// the user's might begin alike, a group holds the first row's source.
var resultStarts = map[string][]string{
	"classify": {
		`source[,\t]label[,\t](?:confidence|distance)[,\t]undecided\b`,
		`\{"source":"(.*?)","label":.*"(?:confidence|distances|undecided)":`,
		textRow,
	},
	"extract": {`\{"source":"(.*?)",.*"(?:string|tree)":`, `-?\d+ [\d: ]+:0 # `, `kind,number,name\r?\n`},
	"eval":    {`source[,\t]label[,\t]answer[,\t].*suspicion\b`, `(?i)<!doctype html>`},
	"sweep":   {`(?:.*[,\t])?total[,\t]correct[,\t]ties[,\t]accuracy\b`, `<svg `},
	"train":   {modelStart},
	"read": {
		`source[,\t]text[,\t]confidence[,\t]undecided\b`,
		`\{"source":"(.*?)",(?:"rows":\[\[\{|"fields":\{.*?)?"text":.*"confidence":`,
		textRow,
		`(?i)<!doctype html>`,
	},
}

// isEarlierResult reports whether a file is empty, or what this command made of these inputs before.
func isEarlierResult(command string, inputs []string, path string) bool {
	start := head(path)
	for _, pattern := range resultStarts[command] {
		if pattern == textRow && formatNamedBy(path) != "" {
			continue
		}
		match := regexp.MustCompile(`\A` + pattern).FindSubmatch(start)
		if len(match) == 1 || len(match) == 2 && comesFrom(string(match[1]), inputs) {
			return true
		}
	}
	return start != nil && len(start) == 0
}

// comesFrom reports whether an item's name is that of a file among or below the inputs, or of a part of one.
func comesFrom(name string, inputs []string) bool {
	if numbered := strings.TrimRight(name, "0123456789"); strings.HasSuffix(numbered, "#") || strings.HasSuffix(numbered, ":") {
		name = numbered[:len(numbered)-1]
	}
	inFile := false
	for path, last := filepath.Clean(name), ""; path != last; path, last = filepath.Dir(path), path {
		if info, err := os.Stat(path); err == nil {
			inFile = inFile || info.Mode().IsRegular()
			if inFile && slices.ContainsFunc(inputs, func(input string) bool { return leadsTo(input, info) }) {
				return true
			}
		}
	}
	return false
}
