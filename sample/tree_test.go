package sample_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/sample"
)

func TestParseTreeRefuses(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("{s", depth) + strings.Repeat("}", depth) }
	if tree, err := sample.ParseTree(nested(sample.MaxDepth)); err != nil || len(tree) != sample.MaxDepth {
		t.Errorf("a tree at the limit: %d nodes, %v", len(tree), err)
	}
	for text, want := range map[string]string{
		"":                "no nodes",
		"a":               "want '{' at byte 1",
		"}":               "want '{' at byte 1",
		"{s{a}":           "1 '{' left open",
		"{a}}":            "text after its end, at byte 4",
		"{a}{b}":          "text after its end",
		"{s{a}b}":         "want '{' at byte 6",
		nested(1_000_000): "deeper than the limit",
	} {
		if _, err := sample.ParseTree(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: error %v, want %q", text, err, want)
		}
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add("{s{a}{s{b}{c}}}")
	f.Add(`{ x { \} } {\\}{} }`)
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := sample.ParseTree(text)
		if err != nil {
			return
		}
		if again, err := sample.ParseTree(tree.String()); err != nil || !slices.Equal(tree, again) {
			t.Errorf("%q came back as %q, %v", tree, again, err)
		}
	})
}
