package sample_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/sample"
)

func ExampleWriter() {
	w, err := sample.NewWriter(os.Stdout, sample.Abbadingo)
	if err == nil {
		err = errors.Join(
			w.Write(&sample.Sample{Label: "1", String: sample.Chars("010")}),
			w.Write(&sample.Sample{Label: "0"}),
			w.Write(&sample.Sample{String: sample.Words("11", "0")}),
			w.Close(),
		)
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// 3 12
	// 1 3 0 1 0
	// 0 0
	// -1 2 11 0
}

// newLineParser reads a file in words if its first string has spaces.
func newLineParser() func([]byte) (sample.Sample, error) {
	var notation sample.Notation
	started := false
	return func(line []byte) (sample.Sample, error) {
		label, pattern := sample.CutLabel(string(line))
		if fields := strings.Fields(pattern); !started && len(fields) > 0 && !sample.IsTree(pattern) {
			if started = true; len(fields) > 1 {
				notation = sample.InWords
			}
		}
		s, err := notation.Parse(pattern)
		s.Label = label
		return s, err
	}
}

// writeAndParse returns the samples that a format holds, and what is read back.
func writeAndParse(t *testing.T, format sample.Format, samples []sample.Sample) (held, read []string) {
	t.Helper()
	show := func(s sample.Sample) string { return fmt.Sprintf("%q %q %v", s.Label, s.String.Symbols(), s.Tree) }
	var file bytes.Buffer
	w, err := sample.NewWriter(&file, format)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range samples {
		if err := w.Write(&s); err == nil {
			held = append(held, show(s))
		} else if !errors.Is(err, sample.ErrCannotHold) {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	lines, parse := slices.Collect(bytes.Lines(file.Bytes())), sample.ParseJSON
	switch format {
	case sample.Lines:
		parse = newLineParser()
	case sample.Abbadingo:
		if count, ok := sample.ParseAbbadingoHeader(lines[0]); !ok || count != len(held) {
			t.Errorf("the header is %q for %d strings", lines[0], len(held))
		}
		lines, parse = lines[1:], sample.ParseAbbadingo
	}
	for _, line := range lines {
		s, err := parse(line)
		if err != nil {
			t.Fatalf("%s: %q: %v", format, line, err)
		}
		read = append(read, show(s))
	}
	return held, read
}

func TestWriterKeepsOrRefuses(t *testing.T) {
	samples := []sample.Sample{
		{Label: "7", String: sample.Chars("001|2")},
		{Label: "é", String: sample.Words("open", "close")},
		{Label: "empty"},
		{String: sample.Chars("ab")},
		{Label: "two words", String: sample.Chars("a")},
		{Label: "tree", Tree: sample.Tree{{Size: 2}, {Label: "a", Size: 1}}},
		{},
		{Label: "lone", String: sample.Words("open")},
		{Label: "brace", String: sample.Chars("{a}")},
		{Label: "space", String: sample.Chars("a b")},
		{Label: "a\tb", String: sample.Chars("a")},
		{Label: "-1", String: sample.Chars("a")},
	}
	for format, want := range map[sample.Format]int{sample.JSONLines: 12, sample.Abbadingo: 7, sample.Lines: 7} {
		if held, read := writeAndParse(t, format, samples); len(held) != want || !slices.Equal(held, read) {
			t.Errorf("%s held %d, want %d:\n%s\nand read:\n%s", format, len(held), want, strings.Join(held, "\n"), strings.Join(read, "\n"))
		}
	}
	if _, err := sample.NewWriter(new(bytes.Buffer), "xml"); err == nil {
		t.Error("an unknown format was accepted")
	}
}

func FuzzLinesAndAbbadingo(f *testing.F) {
	f.Add("7\t001|2\n\t{s{a}{b}}\n1 2 ab c\nx {a b}\n1 0")
	f.Add("open close\nopen\na\t")
	f.Fuzz(func(t *testing.T, text string) {
		var samples []sample.Sample
		parseLine := newLineParser()
		for line := range strings.Lines(strings.ToValidUTF8(text, "?")) {
			for _, parse := range []func([]byte) (sample.Sample, error){parseLine, sample.ParseAbbadingo} {
				if s, err := parse([]byte(line)); err == nil {
					samples = append(samples, s)
				}
			}
		}
		for _, format := range []sample.Format{sample.Lines, sample.Abbadingo} {
			if held, read := writeAndParse(t, format, samples); !slices.Equal(held, read) {
				t.Errorf("%s: wrote %q, read %q", format, held, read)
			}
		}
	})
}
