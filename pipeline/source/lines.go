package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errEncoding = errors.New("the line is not UTF-8 text: save the file as UTF-8")

// A line is a line of text that is not blank, without its ending.
type line struct {
	text   []byte
	number int
	err    error // in place of text
}

// A lineReader reads lines that end in LF, CR LF or CR. The current one is valid until the next.
type lineReader struct {
	line
	scanner  *bufio.Scanner
	scanned  int    // lines, blank ones included
	blanks   int    // lines since the last that was not blank
	ahead    []line // scanned, but not yet current
	fenced   bool   // the text was pasted with Markdown's ``` around it
	searched int    // bytes of an unfinished line that hold no line end
	overlong bool   // the last token is the start of a line over the limit
	skipping bool   // the rest of that line is still to come
}

func newLineReader(stream io.Reader) *lineReader {
	l := &lineReader{scanner: bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(stream, smallBytes), unicode.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(make([]byte, smallBytes), MaxLineBytes+2)
	l.scanner.Split(l.split)
	return l
}

func (l *lineReader) next() bool {
	if len(l.ahead) > 0 {
		l.line, l.ahead = l.ahead[0], l.ahead[1:]
		return true
	}
	var ok bool
	l.line, ok = l.scan()
	return ok
}

// peek returns the first lines, by which a format is known, before any is read.
func (l *lineReader) peek() []line {
	const maxLines, maxBytes = 200, 1 << 20
	for size := 0; len(l.ahead) < maxLines && (size < maxBytes || len(l.ahead) < 3); {
		next, ok := l.scan()
		if !ok {
			break
		}
		next.text = bytes.Clone(next.text)
		l.ahead, size = append(l.ahead, next), size+len(next.text)
		if errors.Is(next.err, errLineBytes) {
			break
		}
	}
	return l.ahead
}

func (l *lineReader) scan() (line, bool) {
	for l.blanks = 0; l.scanner.Scan(); l.blanks++ {
		l.scanned++
		switch text := l.scanner.Bytes(); {
		case l.overlong:
			l.overlong = false
			return line{number: l.scanned, err: errLineBytes}, true
		case l.scanner.Err() != nil: // The stream broke off within this line.
		case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
			return line{number: l.scanned, err: errEncoding}, true
		case (l.fenced || l.scanned == 1) && bytes.HasPrefix(text, []byte("```")):
			l.fenced = true
		case len(bytes.TrimSpace(text)) > 0:
			return line{text: text, number: l.scanned}, true
		}
	}
	return line{}, false
}

func (l *lineReader) split(data []byte, atEOF bool) (advance int, token []byte, _ error) {
	end := l.searched + lineEnd(data[l.searched:])
	l.searched = 0
	switch {
	case l.blanks > maxBlankLines:
		return 0, nil, errBlankLines
	case end > MaxLineBytes && !l.skipping:
		l.overlong, l.skipping = true, true
		return end, data[:0], nil
	case len(data) == 0:
		return 0, nil, nil
	case !atEOF && (end == len(data) || end == len(data)-1 && data[end] == '\r'):
		if l.skipping {
			return end, nil, nil
		}
		l.searched = end
		return 0, nil, nil
	}
	advance = min(end+1, len(data))
	if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		advance++
	}
	if l.skipping {
		l.skipping = false
		l.scanned--
		end = 0
	}
	return advance, data[:end], nil
}

// lineEnd returns the index of the first CR or LF, or the length of data.
func lineEnd(data []byte) int {
	// Looking for one byte is fast. Short steps keep it from running far past the other.
	const step = 512
	for at := 0; at < len(data); at += step {
		part := data[at:min(at+step, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return at + cr
		}
		if end >= 0 {
			return at + end
		}
	}
	return len(data)
}
