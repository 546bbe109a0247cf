package sample

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Notation says where the symbols of a string are in a line of text. In the zero
// value each line shows it: they stand between spaces if it has any, and else each
// character is one.
type Notation string

// The notations that hold for every line.
const (
	// InWords has spaces between symbols, so a line without any is one symbol.
	InWords Notation = "words"
	// InCharacters makes each character a symbol, a space too.
	InCharacters Notation = "characters"
)

// Split returns the string that a text stands for.
func (n Notation) Split(text string) String {
	if n == InWords || n != InCharacters && strings.Contains(text, " ") {
		return Words(strings.Fields(text)...)
	}
	return Chars(text)
}

// IsTree reports whether a pattern is written as a tree is: it starts with a brace.
func IsTree(pattern string) bool { return strings.HasPrefix(strings.TrimSpace(pattern), "{") }

// Parse reads a string or a tree, without the white space around it.
func (n Notation) Parse(pattern string) (s Sample, err error) {
	if pattern = strings.TrimSpace(pattern); IsTree(pattern) && n != InCharacters {
		s.Tree, err = ParseTree(pattern)
		return s, err
	}
	return Sample{String: n.Split(pattern), Written: pattern}, nil
}

// CutLabel cuts a line at its first tab. It also takes a space for the tab before a
// tree, where it can mean nothing else. Any other line has no label.
func CutLabel(line string) (label, pattern string) {
	if label, pattern, found := strings.Cut(line, "\t"); found {
		return strings.TrimSpace(label), pattern
	}
	if brace := strings.IndexByte(line, '{'); brace > 0 && line[brace-1] == ' ' {
		return strings.TrimSpace(line[:brace]), line[brace:]
	}
	return "", line
}

// A lineEncoder writes a sample a line. A file is read as words if its first string
// has spaces or is a word of a later one, so it keeps to what the first shows.
type lineEncoder struct {
	first  string
	spaced bool
}

func (e *lineEncoder) append(dst []byte, s *Sample) ([]byte, error) {
	if strings.ContainsAny(s.Label, "\t\r\n") || s.Label != strings.TrimSpace(s.Label) {
		return nil, fmt.Errorf("the label %q", s.Label)
	}
	if s.Label != "" {
		dst = append(append(dst, s.Label...), '\t')
	} else if !s.IsTree() && len(s.String.Text) == 0 {
		return nil, errors.New("the empty string without a label")
	}
	if s.IsTree() {
		tree := s.Tree.String()
		if strings.ContainsAny(tree, "\t\r\n") {
			return nil, errors.New("a tab or line break in a label")
		}
		return append(dst, tree...), nil
	}
	text, long := s.String.Text, len(s.String.Ends) > 0
	switch {
	case bytes.ContainsFunc(text, unicode.IsSpace):
		return nil, errors.New("white space in a symbol")
	case bytes.HasPrefix(text, []byte("{")) || (long || e.spaced) && bytes.Contains(text, []byte("{")):
		return nil, errors.New("a string that looks like a tree")
	case len(s.String.Ends) == 1 && !e.spaced:
		return nil, fmt.Errorf("the lone symbol %q, which would be read as characters", text)
	case long && !e.spaced && slices.Contains(s.String.Symbols(), e.first):
		return nil, fmt.Errorf("the symbol %q after a string that is spelled so", e.first)
	case e.first == "":
		e.first, e.spaced = string(text), long
	}
	if long || e.spaced {
		return append(dst, strings.Join(s.String.Symbols(), " ")...), nil
	}
	return append(dst, text...), nil
}
