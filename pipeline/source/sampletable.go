package source

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/glyphgram/glyphgram/sample"
)

// findSampleTable finds a table of labels and strings or trees, and the column of the latter.
func findSampleTable(head []line) (t *table, column int) {
	return findHeadedTable(head, "string", "tree", "sequence", "pattern")
}

// findPairs finds such a table by its shape: each line has two cells, and those
// of one column look like labels. Plain lines of a label, a tab and a pattern
// need no table.
func findPairs(head []line) (t *table, column int) {
	if _, err := sample.ParseTree(string(head[0].text)); err == nil { // Its leaves may hold commas.
		return nil, 0
	}
	for _, d := range []delimiter{',', ';', '\t', ' '} {
		t := &table{delimiter: d}
		for _, l := range head {
			if cells := d.split(l.text); len(cells) == 2 && (d == '\t' || !hasTab(l)) {
				t.rows = append(t.rows, cells)
			}
		}
		if len(t.rows) < len(head) || isIndexHeading(strings.ToLower(t.rows[0][0])) {
			continue
		}
		if column, ok := t.patternColumn(head[0].text[0] == '"'); ok {
			return t, column
		}
	}
	return nil, 0
}

// patternColumn tells the patterns of a table of pairs from their labels.
func (t *table) patternColumn(quoted bool) (column int, ok bool) {
	all := func(column int, is func(cell string) bool) bool {
		return !slices.ContainsFunc(t.rows, func(row []string) bool { return !is(row[column]) })
	}
	isTruth := func(cell string) bool { return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") }
	isTree := func(cell string) bool { return strings.HasPrefix(cell, "{") }
	isShort := func(cell string) bool { return utf8.RuneCountInString(cell) == 1 }
	isLong := func(cell string) bool { return utf8.RuneCountInString(cell) > 1 }
	first, second := distinct(t.rows, 0), distinct(t.rows, 1)
	if t.delimiter == ' ' { // Spaces also stand between symbols, so they take more evidence.
		return 1, all(0, isShort) && all(1, isLong) && first < len(t.rows)
	}
	for labels := range 2 {
		if t.startsWithHeadings(labels) {
			t.header, t.above = []string{"", ""}, 1
			t.header[labels] = "label"
			return 1 - labels, true
		}
	}
	switch {
	case all(1, isTruth) || all(0, isTree) && !all(1, isTree): // The former is MLRegTest's layout.
		return 0, true
	case all(1, isTree):
		return 1, t.delimiter != '\t' || quoted
	case 1 < second && second < first && t.bytesIn(1) < t.bytesIn(0) && (t.delimiter != '\t' || 2*second < first):
		return 0, true // Labels are fewer than patterns, and shorter.
	case t.delimiter == '\t':
		return 1, quoted
	}
	return 1, first < len(t.rows) || len(t.rows) > 1 && 2*t.bytesIn(0) <= t.bytesIn(1)
}

// startsWithHeadings reports whether the first of the pairs heads the given column
// as labels. Its words could be a sample too, but then their label would recur.
func (t *table) startsWithHeadings(labels int) bool {
	body := t.rows[1:]
	forLabels := slices.Contains([]string{"label", "labels", "class", "target", "category"}, strings.ToLower(t.rows[0][labels]))
	forPatterns := slices.Contains([]string{"string", "sequence", "pattern", "text", "word", "code", "chain"}, strings.ToLower(t.rows[0][1-labels]))
	return distinct(body, labels) < distinct(t.rows, labels) &&
		(forLabels && forPatterns || (forLabels || forPatterns) && distinct(body, labels) < len(body))
}

func (t *table) bytesIn(column int) (sum int) {
	for _, row := range t.rows {
		sum += len(row[column])
	}
	return sum
}

// distinct counts the different cells in a column.
func distinct(rows [][]string, column int) int {
	seen := map[string]bool{}
	for _, row := range rows {
		seen[row[column]] = true
	}
	return len(seen)
}

func (r *reader) readSampleTable(f file, lines *lineReader, t *table, patterns int) error {
	labels, err := r.labelColumn(f, t, func(column int) bool { return column == patterns })
	if err != nil {
		return err
	}
	if labels == patterns && t.width() == 2 {
		patterns = 1 - labels
	}
	var first []string
	for _, l := range lines.peek()[t.above:] {
		if cells, err := t.row(l.text); err == nil {
			first = append(first, "\t"+composed(cells[patterns]))
		}
	}
	var parser sample.LineParser
	parser.Preview(first)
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
