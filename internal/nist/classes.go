package nist

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadClasses reads a CLS file: a count, then a line for each entry of a MIS
// file with its character's ASCII code in hex. It returns the characters.
func ReadClasses(r io.Reader) ([]byte, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	var classes []byte
	count, line := -1, 1
	for ; lines.Scan(); line++ {
		switch text := strings.TrimSpace(lines.Text()); {
		case text == "":
		case count < 0:
			n, err := strconv.ParseUint(text, 10, 31)
			if err != nil {
				return nil, fmt.Errorf("line %d: %.20q is not a count of labels", line, text)
			}
			count = int(n)
		case len(classes) == count:
			return nil, fmt.Errorf("line %d: more labels than the %d that the file announces", line, count)
		default:
			code, err := strconv.ParseUint(text, 16, 8)
			if err != nil || code < ' ' || code > '~' {
				return nil, fmt.Errorf("line %d: %.20q is not a character's ASCII code in hex, such as 37 for 7", line, text)
			}
			classes = append(classes, byte(code))
		}
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d: too long for a label", line)
	case lines.Err() != nil:
		return nil, lines.Err()
	case count < 0:
		return nil, errors.New("the file is empty")
	case len(classes) < count:
		return nil, fmt.Errorf("line %d: the file ends after %d of the %d labels that it announces", line-1, len(classes), count)
	}
	return classes, nil
}
