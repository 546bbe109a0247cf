package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes bounds a line of text. It admits a CSV row of a million pixels.
const MaxLineBytes = 16 << 20

var errEncoding = errors.New("the line is not UTF-8 text: save the file as UTF-8")

// A Line is a line of text that is not blank, without its ending.
type Line struct {
	Text   string
	Number int
	Err    error // in place of Text
}

// A lineReader reads lines that end in LF, CR LF or CR.
type lineReader struct {
	scanner *bufio.Scanner
	scanned int    // lines, blank ones included
	ahead   []Line // scanned, but not yet read
	ended   bool   // there are no more than those
	fenced  bool   // the text was pasted with Markdown's ``` around it
}

func newLineReader(stream io.Reader) *lineReader {
	l := &lineReader{scanner: bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(stream, 64<<10), unicode.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(nil, MaxLineBytes+len("\r\n"))
	l.scanner.Split(newLineSplitter())
	return l
}

// head returns the next lines, by which a format is known, without reading them.
func (l *lineReader) head() []Line {
	const maxLines, maxBytes = 200, 1 << 20
	for size := 0; len(l.ahead) < maxLines && (size < maxBytes || len(l.ahead) < 3) && l.scanAhead(); {
		size += len(l.ahead[len(l.ahead)-1].Text)
	}
	return l.ahead
}

func (l *lineReader) more() bool { return len(l.ahead) > 0 || l.scanAhead() }

func (l *lineReader) next() (next Line, ok bool) {
	if len(l.ahead) == 0 {
		return l.scan()
	}
	next, l.ahead = l.ahead[0], l.ahead[1:]
	return next, true
}

func (l *lineReader) skip(count int) {
	for ; count > 0 && l.more(); count-- {
		l.next()
	}
}

func (l *lineReader) all(yield func(Line) bool) {
	for next, ok := l.next(); ok && yield(next); {
		next, ok = l.next()
	}
}

func (l *lineReader) err() error {
	if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: the line is longer than the limit of %d MB", l.scanned+1, MaxLineBytes>>20)
	}
	return l.scanner.Err()
}

func (l *lineReader) scanAhead() bool {
	line, ok := l.scan()
	if ok {
		l.ahead = append(l.ahead, line)
	}
	return ok
}

func (l *lineReader) scan() (_ Line, ok bool) {
	for !l.ended && l.scanner.Scan() && l.scanner.Err() == nil { // A stream that breaks off gives no half line.
		l.scanned++
		switch text := l.scanner.Text(); {
		case !utf8.ValidString(text) || strings.Contains(text, "\x00"):
			return Line{Number: l.scanned, Err: errEncoding}, true
		case (l.fenced || l.scanned == 1) && strings.HasPrefix(text, "```"):
			l.fenced = true
		case strings.TrimSpace(text) != "":
			return Line{Text: text, Number: l.scanned}, true
		}
	}
	l.ended = true
	return Line{}, false
}

// newLineSplitter is [bufio.ScanLines] with the lone CR of Excel for Mac, and in linear time.
func newLineSplitter() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (advance int, token []byte, _ error) {
		// Looking for one byte is fast. Short steps keep it from running far past the other.
		const step = 512
		for ; searched < len(data); searched = min(searched+step, len(data)) {
			part, _, found := bytes.Cut(data[searched:min(searched+step, len(data))], []byte("\n"))
			part, _, foundCR := bytes.Cut(part, []byte("\r"))
			end := searched + len(part)
			if foundCR && end+1 == len(data) && !atEOF {
				return 0, nil, nil
			} else if found || foundCR {
				if searched = 0; bytes.HasPrefix(data[end:], []byte("\r\n")) {
					return end + 2, data[:end], nil
				}
				return end + 1, data[:end], nil
			}
		}
		if !atEOF || len(data) == 0 {
			return 0, nil, nil
		}
		searched = 0
		return len(data), data, nil
	}
}

// every reports whether all the lines that are text pass a test.
func every(lines []Line, is func(text string) bool) bool {
	return !some(lines, func(text string) bool { return !is(text) })
}

func some(lines []Line, is func(text string) bool) bool {
	for _, l := range lines {
		if l.Err == nil && is(l.Text) {
			return true
		}
	}
	return false
}
