package main

import (
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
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
