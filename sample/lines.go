package sample

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// A LineParser reads a file of one sample a line, in order. A line is a pattern,
// or a label, a tab and a pattern. White space around either is ignored.
//
//	7<TAB>00122         five symbols, one a character
//	ok<TAB>open close   two symbols, since there is a space
//	ok<TAB>             the empty string
//	7<TAB>{s{a}{b}}     a tree, since it starts with a brace
//	abba                no label
//
// If the file's first string has spaces, a later one without any is one symbol.
// The zero value is ready to use.
type LineParser struct {
	started bool // a string with symbols has been read
	spaced  bool // and it had spaces
}

// Preview shows p the file's first lines before it parses them. By those it can
// tell that a first string without spaces is a lone word: half of them have
// spaces, and their symbols do not spell it.
func (p *LineParser) Preview(lines []string) {
	symbols, first, spaced := map[string]bool{}, "", 0
	for _, line := range lines {
		_, pattern := cutLabel(line)
		words := strings.Fields(pattern)
		switch {
		case len(words) == 0 || strings.HasPrefix(words[0], "{"):
		case len(words) == 1:
			first = cmp.Or(first, words[0])
		default:
			spaced++
			for _, word := range words {
				symbols[word] = true
			}
		}
	}
	if 2*spaced >= len(lines) && strings.ContainsFunc(first, func(c rune) bool { return !symbols[string(c)] }) {
		p.started, p.spaced = true, true
	}
}

// Parse reads the next line.
func (p *LineParser) Parse(line []byte) (Sample, error) {
	label, pattern := cutLabel(string(line))
	s := Sample{Label: strings.Clone(strings.TrimSpace(label))}
	pattern = strings.TrimSpace(pattern)
	if strings.HasPrefix(pattern, "{") {
		var err error
		s.Tree, err = ParseTree(pattern)
		return s, err
	}
	if strings.Contains(pattern, "\t") {
		return Sample{}, errors.New("the line has more than a label, a tab and a string")
	}
	spaced := strings.Contains(pattern, " ")
	if !p.started && pattern != "" {
		p.started, p.spaced = true, spaced
	}
	if spaced || p.spaced {
		s.String = Words(strings.Fields(pattern)...)
	} else {
		s.String = Chars(pattern)
	}
	return s, nil
}

// cutLabel also takes a space for the tab before a tree, where it can mean nothing else.
func cutLabel(line string) (label, pattern string) {
	if label, pattern, found := strings.Cut(line, "\t"); found {
		return label, pattern
	}
	if brace := strings.IndexByte(line, '{'); brace > 0 && line[brace-1] == ' ' {
		return line[:brace], line[brace:]
	}
	return "", line
}

// append writes the line that p, having parsed those before it, reads as s.
func (p *LineParser) append(dst []byte, s *Sample) ([]byte, error) {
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
			return nil, errors.New("a tab or line break in a leaf")
		}
		return append(dst, tree...), nil
	}
	text, long := s.String.Text, len(s.String.Ends) > 0
	switch {
	case bytes.ContainsFunc(text, unicode.IsSpace):
		return nil, errors.New("white space in a symbol")
	case bytes.HasPrefix(text, []byte("{")) || (long || p.spaced) && bytes.Contains(text, []byte("{")):
		return nil, errors.New("a string that looks like a tree")
	case len(s.String.Ends) == 1 && !p.spaced:
		return nil, fmt.Errorf("the lone symbol %q, which would be read as characters", text)
	case !p.started && len(text) > 0:
		p.started, p.spaced = true, long
	}
	if long || p.spaced {
		return append(dst, strings.Join(s.String.Symbols(), " ")...), nil
	}
	return append(dst, text...), nil
}
