package treeautomaton_test

import (
	"bytes"
	"encoding/xml"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/internal/testset"
)

var oddLabels = []string{`<b>"x"&`, "=1+1", "a\tb", "سبعة", `\N`, "a_09b", "q0", "x) -> q0", ""}

func withOddLabels() *treeautomaton.Automaton {
	a := new(treeautomaton.Automaton)
	a.AddFinal(a.AddState())
	for _, label := range oddLabels {
		a.AddRule(0, a.AddSymbol(label), 0)
	}
	a.AddFinal(a.AddSymbol(oddLabels[0]))
	return a
}

func TestGraphvizShowsLabelsAsText(t *testing.T) {
	var graph bytes.Buffer
	if err := withOddLabels().Export(&graph, infer.DOT); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), testset.Program(t, "dot"), "-Tsvg")
	command.Stdin = &graph
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal(output, &svg); err != nil {
		t.Fatal(err)
	}
	for _, label := range oddLabels {
		if label != "" && !slices.Contains(svg.Texts, label) {
			t.Errorf("%q is not among %q", label, svg.Texts)
		}
	}
}

func TestTimbukGivesEachLabelItsOwnIdentifier(t *testing.T) {
	var text strings.Builder
	if err := withOddLabels().Export(&text, infer.Timbuk); err != nil {
		t.Fatal(err)
	}
	_, transitions, _ := strings.Cut(text.String(), "Transitions\n")
	lines := slices.Compact(slices.Sorted(strings.Lines(transitions)))
	if len(lines) != 2*len(oddLabels) {
		t.Errorf("want a transition for each label and each rule:\n%s", transitions)
	}
	transition := regexp.MustCompile(`^\w+(\(\w+,\w+\))? -> \w+\n$`)
	for _, line := range lines {
		if !transition.MatchString(line) {
			t.Errorf("%q is no transition", line)
		}
	}
}
