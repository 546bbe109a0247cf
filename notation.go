package glyphgram

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A notation says how the strings or trees of a model were written, so that a query
// reads the same whatever else is in its file. In the zero value a line without
// spaces is one symbol if the model knows it as one, and inner nodes have no labels.
type notation string

const (
	inWords         = notation(sample.InWords)
	inCharacters    = notation(sample.InCharacters)
	withInnerLabels = notation("inner labels")
)

func (n notation) isKnown() bool {
	return slices.Contains([]notation{"", inWords, inCharacters, withInnerLabels}, n)
}

// read returns a ready-made sample as the notation has it.
func (n notation) read(s sample.Sample, knows func(symbol string) bool) sample.Sample {
	switch {
	case s.IsTree() && n != withInnerLabels:
		s.Tree = s.Tree.WithoutInnerLabels()
	case s.IsTree() || s.Written == "":
	case n == "" && knows(s.Written):
		s.String = sample.InWords.Split(s.Written)
	default:
		s.String = sample.Notation(n).Split(s.Written)
	}
	return s
}

// storedNotation returns the notation of a model whose file does not state one.
func storedNotation(automata infer.Model) notation {
	if model, ok := automata.(interface{ Symbols() []string }); ok {
		isCharacter := func(symbol string) bool { return utf8.RuneCountInString(symbol) == 1 }
		if symbols := model.Symbols(); len(symbols) > 0 && !slices.ContainsFunc(symbols, isCharacter) {
			return inWords
		}
	}
	return ""
}

// notationOf finds the notation of samples, given the symbols of those that are in words.
func notationOf(samples []sample.Sample, words map[string]bool) notation {
	hasSpaceSymbol := func(s sample.Sample) bool {
		return len(s.String.Ends) == 0 && bytes.Contains(s.String.Text, []byte(" "))
	}
	isSpelled := func(s sample.Sample) bool {
		return utf8.RuneCountInString(s.Written) > 1 && !strings.Contains(s.Written, " ") && !words[s.Written]
	}
	switch {
	case samples[0].IsTree():
		return withInnerLabels
	case slices.ContainsFunc(samples, hasSpaceSymbol):
		return inCharacters
	case len(words) > 0 && !slices.ContainsFunc(samples, isSpelled):
		return inWords
	}
	return ""
}
