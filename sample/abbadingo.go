package sample

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// unknownClass is Abbadingo's label for a string of a test set.
const unknownClass = "-1"

// ParseAbbadingoHeader reads the first line of an Abbadingo file, which holds the
// number of strings and the size of the alphabet, and returns the former.
func ParseAbbadingoHeader(line []byte) (count int, ok bool) {
	fields := strings.Fields(string(line))
	if len(fields) != 2 {
		return 0, false
	}
	strs, countErr := strconv.ParseUint(fields[0], 10, 31)
	_, sizeErr := strconv.ParseUint(fields[1], 10, 31)
	return int(strs), countErr == nil && sizeErr == nil
}

// ParseAbbadingo reads any later line: a label, a length and that many symbols,
// with white space between them. The label -1 stands for none.
func ParseAbbadingo(line []byte) (Sample, error) {
	fields := strings.Fields(string(line))
	if len(fields) < 2 {
		return Sample{}, errors.New("an Abbadingo line needs a label and a length")
	}
	label, symbols := fields[0], fields[2:]
	if length, err := strconv.Atoi(fields[1]); err != nil || length != len(symbols) {
		return Sample{}, fmt.Errorf("the length is given as %.20q, but %d symbols follow", fields[1], len(symbols))
	}
	if label == unknownClass {
		label = ""
	}
	return Sample{Label: strings.Clone(label), String: Words(symbols...)}, nil
}

// An abbadingoEncoder writes lines, and gathers what the header says about them.
type abbadingoEncoder struct {
	count   int
	symbols map[string]bool
}

func (e *abbadingoEncoder) append(dst []byte, s *Sample) ([]byte, error) {
	switch {
	case s.IsTree():
		return nil, errors.New("a tree")
	case s.Label == unknownClass || strings.ContainsFunc(s.Label, unicode.IsSpace):
		return nil, fmt.Errorf("the label %q", s.Label)
	case bytes.ContainsFunc(s.String.Text, unicode.IsSpace):
		return nil, errors.New("white space in a symbol")
	case s.Label == "":
		dst = append(dst, unknownClass...)
	}
	dst = strconv.AppendInt(append(append(dst, s.Label...), ' '), int64(s.String.Len()), 10)
	for symbol := range s.String.All() {
		if !e.symbols[string(symbol)] {
			e.symbols[string(symbol)] = true
		}
		dst = append(append(dst, ' '), symbol...)
	}
	e.count++
	return dst, nil
}

// header gives an alphabet size above every numeric symbol, since other programs
// use those as indexes.
func (e *abbadingoEncoder) header() string {
	size := len(e.symbols)
	for symbol := range e.symbols {
		if index, err := strconv.ParseUint(symbol, 10, 30); err == nil {
			size = max(size, int(index)+1)
		}
	}
	return fmt.Sprintf("%d %d\n", e.count, size)
}
