package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
)

func TestSixtyTwoClassesFitATerminal(t *testing.T) {
	const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	e := &glyphgram.Evaluation{Confusion: map[glyphgram.Outcome]int{{Actual: "0", Predicted: "O"}: 300, {Actual: "0", Predicted: "2"}: 4}}
	for label := range strings.SplitSeq(alphabet, "") {
		e.Confusion[glyphgram.Outcome{Actual: label, Predicted: label}] = 696
	}
	var text strings.Builder
	if err := writeConfusion(&text, e, 80); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"   " + alphabet, `0  \.4.....................+.....................................   69.6`, "  300\n"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
	for line := range strings.Lines(text.String()) {
		if len(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestManyClassesKeepTheirMatrixInEightyColumns(t *testing.T) {
	for name, test := range map[string]struct {
		classes int
		label   func(int) string
	}{
		"70 characters": {70, func(i int) string { return string(rune('0' + i)) }},
		"62 words":      {62, func(i int) string { return fmt.Sprintf("character%02d", i) }},
		"70 words":      {70, func(i int) string { return fmt.Sprintf("character%02d", i) }},
		"70 wide":       {70, func(i int) string { return string(rune('あ' + i)) }},
	} {
		e := &glyphgram.Evaluation{Undecided: 1, Confusion: map[glyphgram.Outcome]int{{Actual: test.label(0), Undecided: glyphgram.Tie}: 1}}
		for i := range test.classes {
			e.Confusion[glyphgram.Outcome{Actual: test.label(i), Predicted: test.label(i)}] = 50
		}
		var text strings.Builder
		if err := writeConfusion(&text, e, 80); err != nil {
			t.Fatal(err)
		}
		if diagonal := strings.Count(text.String(), `\.`) + strings.Count(text.String(), "\\\n"); diagonal < test.classes {
			t.Errorf("%s: %d cells on the diagonal of\n%s", name, diagonal, &text)
		}
		for line := range strings.SplitSeq(text.String(), "\n") {
			if table.Width(line) > 80 {
				t.Errorf("%s: too wide: %s", name, line)
			}
		}
	}
}

func TestEachReasonForNoLabelHasItsColumn(t *testing.T) {
	e := &glyphgram.Evaluation{Confusion: map[glyphgram.Outcome]int{
		{Actual: "a", Undecided: "smudged"}: 3, {Actual: "a", Undecided: glyphgram.NoInk}: 2,
	}}
	for label := range strings.SplitSeq("abcdef", "") {
		e.Confusion[glyphgram.Outcome{Actual: label, Predicted: label}] = 5
	}
	for width, wants := range map[int][]string{
		80: {"f  ?a  ?b ", ".   2   3   50.0\n"},
		20: {"      ??\n", "abcdefab", `a  \.....23`, "? (smudged)"},
	} {
		var text strings.Builder
		if err := writeConfusion(&text, e, width); err != nil {
			t.Fatal(err)
		}
		for _, want := range append(wants, "?a is undecided: no ink", "?b is undecided: smudged") {
			if !strings.Contains(text.String(), want) {
				t.Errorf("no %q in\n%s", want, &text)
			}
		}
	}
}
