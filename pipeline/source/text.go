package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/glyphgram/glyphgram/sample"
)

var errUnknownFormat = errors.New("not an image, an archive, a data set or a samples file in a known format")

// readText reads a file of lines, whose format the first of them decide.
func (r *reader) readText(f file) error {
	lines := newLineReader(f.stream)
	head := lines.peek()
	if len(head) == 0 {
		return lines.scanner.Err()
	}
	if errors.Is(head[0].err, errLineBytes) { // It may well have no end.
		return fmt.Errorf("line %d: %w", head[0].number, errLineBytes)
	}
	if isBinary(head) {
		return errUnknownFormat
	}
	err := r.readLines(f, lines, head)
	return cmp.Or(lines.scanner.Err(), err)
}

func isBinary(head []line) bool {
	bad := 0
	for _, l := range head {
		if l.err != nil {
			bad++
		}
	}
	return 2*bad > len(head)
}

func (r *reader) readLines(f file, lines *lineReader, head []line) error {
	ext := extension(f.name)
	if ext == ".jsonl" || ext == ".ndjson" || slices.ContainsFunc(head, isJSONObject) {
		r.readSamples(f, lines, sample.ParseJSON)
		return nil
	}
	if count, ok := sample.ParseAbbadingoHeader(head[0].text); ok && isAbbadingo(count, head[1:]) {
		lines.next()
		if found := r.readSamples(f, lines, sample.ParseAbbadingo); found != count && !r.stopped {
			return fmt.Errorf("the first line announces %d strings, but there are %d", count, found)
		}
		return nil
	}
	if t := findPixelTable(head); t != nil {
		return r.readPixelTable(f, lines, t)
	}
	if t, column := findSampleTable(head); t != nil {
		return r.readSampleTable(f, lines, t, column)
	}
	switch paths := findPathTable(head); {
	case !f.given: // Any images that it lists are the folder's own.
		r.skip(f.name)
	case paths != nil:
		return r.readPathTable(f, lines, paths)
	case ext == ".csv":
		return errUnknownTable
	default:
		r.readSamples(f, lines, new(sample.LineParser).Parse)
	}
	return nil
}

// isJSONObject tells an object from a tree, which may start with a brace and a quote too.
func isJSONObject(l line) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(l.text), []byte("{"))
	parts := bytes.SplitN(rest, []byte(`"`), 3)
	return ok && len(parts) == 3 && len(bytes.TrimSpace(parts[0])) == 0 && bytes.HasPrefix(bytes.TrimSpace(parts[2]), []byte(":"))
}

// isAbbadingo reports whether the lines after a possible header bear it out.
func isAbbadingo(count int, body []line) bool {
	valid := 0
	for _, l := range body {
		if _, err := sample.ParseAbbadingo(l.text); err == nil {
			valid++
		}
	}
	return 2*valid >= len(body) || count == len(body)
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

// findSampleTable finds a table with a column headed "string" or "tree" and one of labels.
func findSampleTable(head []line) (t *table, column int) {
	for i, l := range head[:min(len(head), maxTitleLines+1)] {
		for _, d := range csvDelimiters {
			header := d.split(bytes.ToLower(l.text))
			column := max(slices.Index(header, "string"), slices.Index(header, "tree"))
			if column >= 0 && slices.ContainsFunc(header, isLabelHeading) {
				return &table{delimiter: d, header: header, rows: [][]string{header}, above: i + 1}, column
			}
		}
	}
	return nil, 0
}

func (r *reader) readSampleTable(f file, lines *lineReader, t *table, patterns int) error {
	labels, err := t.namedLabelColumn(r.LabelColumn)
	if err != nil {
		return err
	}
	var parser sample.LineParser
	names := newEntryNamer(f, ":")
	r.eachRow(f, lines, t, func(number int, text []byte) error {
		cells, err := t.row(text)
		if err != nil {
			return err
		}
		s, err := parser.Parse([]byte("\t" + cells[patterns]))
		if err != nil {
			return err
		}
		if labels != noColumn {
			s.Label = cells[labels]
		}
		if r.take(s.Label) {
			r.emitSample(names.item(number, s.Label), s)
		}
		return nil
	})
	return nil
}

func lineName(f file, number int) string { return f.name + ":" + strconv.Itoa(number) }
