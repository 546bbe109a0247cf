package source

import (
	"bytes"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/sample"
)

// findSampleTable finds a table of labels and strings or trees, and the column of the latter.
func findSampleTable(head []line) (t *table, column int) {
	return findHeadedTable(head, "string", "tree", "sequence", "pattern")
}

// findPairs finds such a table without a header: each line has two cells, and
// those of one column look like labels. Plain lines of a label, a tab
// and a pattern need no table.
func findPairs(head []line) (t *table, column int) {
	if _, err := sample.ParseTree(string(head[0].text)); err == nil { // Its leaves may hold commas.
		return nil, 0
	}
	for _, d := range csvDelimiters {
		t := &table{delimiter: d}
		for _, l := range head {
			if cells := d.split(l.text); len(cells) == 2 && (d == '\t' || !bytes.Contains(l.text, []byte("\t"))) {
				t.rows = append(t.rows, cells)
			}
		}
		if len(t.rows) < len(head) || isIndexHeading(strings.ToLower(t.rows[0][0])) {
			continue
		}
		all := func(column int, ok func(cell string) bool) bool {
			return !slices.ContainsFunc(t.rows, func(row []string) bool { return !ok(row[column]) })
		}
		isTruth := func(cell string) bool { return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") }
		isTree := func(cell string) bool { return strings.HasPrefix(cell, "{") }
		switch {
		case all(1, isTruth) || all(0, isTree) && !all(1, isTree): // The former is MLRegTest's layout.
			return t, 0
		case d == '\t' && head[0].text[0] != '"':
		case all(1, isTree) || t.repeats(0) || d == '\t':
			return t, 1
		}
	}
	return nil, 0
}

func (t *table) repeats(column int) bool {
	seen := map[string]bool{}
	for _, row := range t.rows {
		seen[row[column]] = true
	}
	return len(seen) < len(t.rows)
}

func (r *reader) readSampleTable(f file, lines *lineReader, t *table, patterns int) error {
	labels, err := r.labelColumn(f, t, func(column int) bool { return column == patterns })
	if err != nil {
		return err
	}
	if labels == patterns && t.width() == 2 {
		patterns = 1 - labels
	}
	var parser sample.LineParser
	names := newEntryNamer(f, ":")
	r.eachRow(f, lines, t, func(number int, text []byte) error {
		cells, err := t.row(text)
		if err != nil {
			return err
		}
		s, err := parser.Parse([]byte("\t" + composed(cells[patterns])))
		if err != nil {
			return err
		}
		if labels != noColumn {
			s.Label = cellLabel(cells[labels])
		}
		if r.take(s.Label) {
			r.emitSample(names.item(number, s.Label), s)
		}
		return nil
	})
	return nil
}
