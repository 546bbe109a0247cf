package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/glyphgram/glyphgram/sample"
)

var (
	errUnknownFormat = errors.New("not an image, an archive, a data set or UTF-8 text")
	errUnknownTable  = errors.New(`the table has no rows of image files or of pixels, and no columns headed "label" and "string" or "tree"`)
)

// readText reads a file of lines, whose format the first of them decide.
func (r *reader) readText(f file) error {
	lines := newLineReader(f.stream)
	err := r.readLines(f, lines)
	return cmp.Or(lines.scanner.Err(), err)
}

func (r *reader) readLines(f file, lines *lineReader) error {
	head, ext := lines.peek(), extension(strings.TrimSuffix(f.name, ".gz"))
	switch {
	case len(head) == 0:
		return nil
	case isJSONArray(head):
		return errors.New("this is a JSON array: write one object a line, as jq -c '.[]' does")
	case ext == ".jsonl" || ext == ".ndjson" || ext == ".json" || slices.ContainsFunc(head, isJSONObject):
		r.readSamples(f, lines, sample.ParseJSON)
		return nil
	case errors.Is(head[0].err, errLineBytes): // It may well have no end.
		return fmt.Errorf("line %d: %w", head[0].number, errLineBytes)
	case isMostly(head, func(l line) bool { return l.err != nil }):
		return errUnknownFormat
	}
	if t := findPixelTable(head); t != nil {
		return r.readPixelTable(f, lines, t)
	}
	if t, column := findSampleTable(head); t != nil {
		return r.readSampleTable(f, lines, t, column)
	}
	if t, column := findPathTable(head); t != nil && f.given {
		return r.readPathTable(f, lines, t, column)
	} else if t != nil { // The images that it lists are not in this tree.
		r.skip(f.name)
		return nil
	}
	return r.readStrings(f, lines, ext)
}

// readStrings reads strings or trees from a file that no header has given away.
func (r *reader) readStrings(f file, lines *lineReader, ext string) error {
	head := lines.peek()
	// Lines that start as comments do are strings if the whole file is like that.
	for range slices.IndexFunc(head, func(l line) bool { return !isComment(l.text) }) {
		lines.next()
		head = head[1:]
	}
	if count, ok := sample.ParseAbbadingoHeader(head[0].text); ok && isAbbadingo(count, head[1:]) {
		lines.next()
		if found := r.readSamples(f, lines, sample.ParseAbbadingo); found != count && !r.stopped {
			return fmt.Errorf("the first line announces %d strings, but there are %d", count, found)
		}
		return nil
	}
	for ; startsWithTitle(head); head = head[1:] {
		lines.next()
		r.notice(lineName(f, lines.number), "this line is taken for a title")
	}
	switch t, column := findPairs(head); {
	case t != nil:
		return r.readSampleTable(f, lines, t, column)
	case ext != ".csv":
		r.readSamples(f, lines, lineParser(head, cmp.Or(r.labelOf(f), stem(f.base()))))
	case f.given:
		return errUnknownTable
	default:
		r.skip(f.name)
	}
	return nil
}

func hasTab(l line) bool { return bytes.Contains(l.text, []byte("\t")) }

// startsWithTitle reports whether words that are no label stand alone above labelled lines.
func startsWithTitle(head []line) bool {
	title := bytes.TrimSpace(head[0].text)
	return bytes.Contains(title, []byte(" ")) && !bytes.ContainsAny(title, "\t{") && isMostly(head[1:], hasTab) &&
		!slices.ContainsFunc(head[1:], func(l line) bool { return bytes.HasPrefix(l.text, title) })
}

// lineParser gives a class to the lines of a file that has few labels or none, so
// that a plain list of strings is one language.
func lineParser(head []line, class string) func([]byte) (sample.Sample, error) {
	first, labelled := make([]string, len(head)), 0
	for i, l := range head {
		first[i] = norm.NFC.String(string(l.text))
		if s, _ := new(sample.LineParser).Parse(l.text); s.Label != "" {
			labelled++
		}
	}
	if 2*labelled >= len(head) {
		class = ""
	}
	var parser sample.LineParser
	parser.Preview(first)
	return func(text []byte) (sample.Sample, error) {
		s, err := parser.Parse(norm.NFC.Bytes(text))
		s.Label = cmp.Or(s.Label, class)
		return s, err
	}
}

func isMostly(lines []line, is func(line) bool) bool {
	count := 0
	for _, l := range lines {
		if is(l) {
			count++
		}
	}
	return 2*count > len(lines)
}

func isJSONArray(head []line) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(head[0].text), []byte("["))
	if len(rest) == 0 && len(head) > 1 {
		rest = head[1].text
	}
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte("{"))
}

// isJSONObject tells an object from a tree, which may start with a brace and a quote too.
func isJSONObject(l line) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(l.text), []byte("{"))
	parts := bytes.SplitN(rest, []byte(`"`), 3)
	return ok && len(parts) == 3 && len(bytes.TrimSpace(parts[0])) == 0 && bytes.HasPrefix(bytes.TrimSpace(parts[2]), []byte(":"))
}

// isAbbadingo reports whether the lines after a possible header bear it out.
func isAbbadingo(count int, body []line) bool {
	return !isMostly(body, func(l line) bool {
		_, err := sample.ParseAbbadingo(l.text)
		return err != nil
	}) || count == len(body)
}

// readSamples yields a sample for each line that is left, and counts those lines.
func (r *reader) readSamples(f file, lines *lineReader, parse func([]byte) (sample.Sample, error)) (count int) {
	names := newEntryNamer(f, ":")
	wanted, started := false, false
	for ; !r.stopped && lines.next(); count++ {
		s, err := sample.Sample{}, lines.err
		if err == nil {
			s, err = parse(lines.text)
		}
		if err != nil {
			r.fail(lineName(f, lines.number), err)
			continue
		}
		if s.Copy == 0 || !started {
			wanted, started = r.take(s.Label), true
		}
		if wanted {
			r.emitSample(names.item(lines.number, s.Label), s)
		}
	}
	return count
}

func (r *reader) emitSample(item Item, s sample.Sample) {
	s.Source = cmp.Or(s.Source, item.Name)
	item.Sample = &s
	r.emit(item)
}

func lineName(f file, number int) string { return f.name + ":" + strconv.Itoa(number) }
