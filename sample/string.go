package sample

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// Separator is the symbol between two contours of a chain code.
const Separator = '|'

// A String is a sequence of symbols over any alphabet. The zero value is the
// empty string.
type String struct {
	// Text holds the symbols end to end, in UTF-8.
	Text []byte
	// Ends holds the offset in Text after each symbol. Without it, each
	// character is a symbol.
	Ends []int32
	// Starts, in a chain code, holds the grid node at which each contour starts.
	// Text is then the codes '0' to '7', with a [Separator] between contours.
	Starts []Node
}

// A Node is a crossing of two grid lines. Y grows downwards.
type Node struct{ X, Y int32 }

// Chars returns the string whose symbols are the characters of text.
func Chars(text string) String { return String{Text: []byte(text)} }

// Words returns the string with the given symbols. It leaves out empty ones.
func Words(symbols ...string) String {
	var s String
	for _, symbol := range symbols {
		if symbol != "" {
			s.Text = append(s.Text, symbol...)
			s.Ends = append(s.Ends, int32(len(s.Text)))
		}
	}
	if len(s.Ends) == utf8.RuneCount(s.Text) {
		s.Ends = nil
	}
	return s
}

// Len returns the number of symbols.
func (s String) Len() int {
	if len(s.Ends) > 0 {
		return len(s.Ends)
	}
	return utf8.RuneCount(s.Text)
}

// All yields each symbol as a slice of Text.
func (s String) All() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i, start := 0, 0; start < len(s.Text); i++ {
			end := start + 1
			if len(s.Ends) > 0 {
				end = int(s.Ends[i])
			} else if s.Text[start] >= utf8.RuneSelf {
				_, size := utf8.DecodeRune(s.Text[start:])
				end = start + size
			}
			if !yield(s.Text[start:end]) {
				return
			}
			start = end
		}
	}
}

// Symbols returns the symbols as Go strings.
func (s String) Symbols() []string {
	symbols := make([]string, 0, s.Len())
	for symbol := range s.All() {
		symbols = append(symbols, string(symbol))
	}
	return symbols
}

// String returns the symbols, with spaces between them if any is longer than a character.
func (s String) String() string {
	if len(s.Ends) > 0 {
		return strings.Join(s.Symbols(), " ")
	}
	return string(s.Text)
}

func (s String) clone() String {
	return String{slices.Clone(s.Text), slices.Clone(s.Ends), slices.Clone(s.Starts)}
}
