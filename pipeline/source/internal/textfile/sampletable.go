package textfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/glyphgram/glyphgram/sample"
)

var (
	// patternHeadings mark the strings or trees in a table of any width.
	patternHeadings = strings.Fields("string tree sequence pattern")
	// A table of two columns may also be headed by one of each of these.
	pairPatternHeadings = append(strings.Fields("text word name surname sentence code chain seq input query sample data trace"), patternHeadings...)
	pairLabelHeadings   = append(strings.Fields("language lang nationality origin country type kind group family tag author sentiment accepted output"), labelHeadings...)
)

// findHeadedTable finds a table by its header alone.
func (f *File) findHeadedTable(head []Line, isHeader func(cells []string) bool) *table {
	end := maxTitleLines + 1
	if f.HeaderRows != nil {
		end = *f.HeaderRows
	}
	for i, l := range head[:min(len(head), end)] {
		for _, d := range csvDelimiters {
			if header := d.split(strings.ToLower(l.Text)); isHeader(header) {
				t := &table{delimiter: d, width: len(header), header: header, above: i + 1, label: noColumn}
				if f.HeaderRows != nil {
					t.above = end
				}
				t.collect(head[min(t.above, len(head)):], func([]string) bool { return true })
				return t
			}
		}
	}
	return nil
}

// A sampleTable has a column of strings or trees.
type sampleTable struct {
	*table
	patterns int
}

// patternColumn returns the column that a header gives to strings or trees, or noColumn.
func (f *File) patternColumn(header []string, isTable bool) int {
	isLabels := func(heading string) bool {
		return slices.Contains(pairLabelHeadings, heading) || heading != "" && strings.EqualFold(heading, f.LabelColumn)
	}
	var named []string
	for _, heading := range header {
		if !isIndexHeading(heading) {
			named = append(named, heading)
		}
	}
	column := slices.IndexFunc(header, func(heading string) bool { return slices.Contains(patternHeadings, heading) })
	if column >= 0 && (slices.ContainsFunc(header, isLabels) || isTable && len(named) != 2) {
		return column
	}
	for i := 0; len(named) == 2 && i < 2; i++ {
		labels, patterns := named[i], named[1-i]
		isStated := labels == "label" || strings.EqualFold(labels, f.LabelColumn)
		if isLabels(labels) && (slices.Contains(pairPatternHeadings, patterns) || isStated && isWord(patterns) && !isPathHeading(patterns) && !isPixelsHeading(patterns)) {
			return slices.Index(header, patterns)
		}
	}
	return noColumn
}

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && c != '_' && c != ' ' })
}

// findSampleTable finds a table of strings or trees by its header, or returns nil.
func (f *File) findSampleTable(head []Line, isTable bool) (*sampleTable, error) {
	found := f.findHeadedTable(head, func(header []string) bool { return f.patternColumn(header, isTable) != noColumn })
	if found == nil {
		return nil, nil
	}
	t := &sampleTable{found, f.patternColumn(found.header, isTable)}
	err := f.findLabelColumn(found, func(column int) bool { return column == t.patterns })
	if t.label == t.patterns && t.width == 2 {
		t.patterns = 1 - t.label
	}
	// Below a header, "-," is a row of units unless "-" is a class.
	if f.HeaderRows == nil && t.label != noColumn && len(t.first) > 1 && isUnits(t.first[0]) && !t.recurs(t.label) &&
		slices.Equal(t.first[0], t.delimiter.split(head[t.above].Text)) {
		t.notice = fmt.Sprintf("line %d is taken for units", head[t.above].Number)
		t.above++
	}
	return t, err
}

// recurs reports whether a later row has the same cell in a column as the first.
func (t *table) recurs(column int) bool {
	return slices.ContainsFunc(t.first[1:], func(row []string) bool { return row[column] == t.first[0][column] })
}

// findPairs reads lines without a known header as a label and a pattern, with a
// delimiter between them. It returns nil if no line has both.
func (f *File) findPairs(head []Line, delimiters ...delimiter) (*sampleTable, error) {
	isPair := func(cells []string) bool {
		return len(cells) >= 2 && cells[0] != "" && cells[1] != "" && strings.Join(cells[2:], "") == ""
	}
	t := &sampleTable{table: &table{width: 2}, patterns: 1}
	for _, d := range delimiters {
		var pairs [][]string
		for _, l := range head {
			if cells := d.split(l.Text); isPair(cells) {
				pairs = append(pairs, cells)
			}
		}
		if len(pairs) > len(t.first) {
			t.delimiter, t.first = d, pairs
		}
	}
	if t.first == nil {
		return nil, nil
	}
	// A title has spaces and no second cell. Export details such as "Date:,May" end in a colon.
	for ; f.HeaderRows == nil && t.above < len(head)-1; t.above++ {
		cells := t.delimiter.split(head[t.above].Text)
		isTitle := !isPair(cells) && strings.Contains(cells[0], " ") || len(cells[0]) > 1 && strings.HasSuffix(cells[0], ":") || strings.HasPrefix(cells[0], "sep=")
		if !isTitle || some(head[t.above+1:], func(text string) bool { return strings.HasPrefix(text, cells[0]) }) {
			break
		}
	}
	if t.above > 0 {
		t.notice = fmt.Sprintf("line %d is taken for a title", head[t.above-1].Number)
	}
	all := func(column int, is func(cell string) bool) bool {
		return t.always(func(row []string) bool { return is(row[column]) })
	}
	isTruth := func(cell string) bool { return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") }
	var err error
	switch {
	case f.LabelColumn != "":
		err = f.findLabelColumn(t.table, nil)
	case all(1, isTruth) && !all(0, isTruth) || all(0, sample.IsTree) && !all(1, sample.IsTree): // The former is MLRegTest's layout.
		t.label = 1
	case f.HeaderRows == nil && mayBeHeader(t.delimiter, head[t.above:]):
		t.doubt = fmt.Errorf("the first row, %q, could be a header or a sample: choose with --header-rows %d or --header-rows %d", head[t.above].Text, t.above+1, t.above)
	case t.notice == "" && t.delimiter != bareTab:
		t.notice = "it has no header, so the labels are taken from the first column; --label-column last takes the other"
	}
	if t.label == 1 {
		t.patterns = 0
	}
	return t, err
}

// mayBeHeader reports whether the first line is a capitalised word alone, or two words
// of which one often heads a column, and no other line has that label.
func mayBeHeader(d delimiter, head []Line) bool {
	isHeading := func(cell string) bool {
		cell = strings.ToLower(cell)
		return slices.Contains(pairLabelHeadings, cell) || slices.Contains(pairPatternHeadings, cell)
	}
	first := d.split(head[0].Text)
	return len(first) > 1 && isWord(first[0]) && (first[1] == "" && unicode.IsUpper([]rune(first[0])[0]) || isWord(first[1]) && slices.ContainsFunc(first, isHeading)) &&
		!some(head[1:], func(text string) bool { return d.split(text)[0] == first[0] })
}

// cut returns the label and the pattern of a row.
func (t *sampleTable) cut(row Line) (label, pattern string, err error) {
	cells, err := t.split(row)
	switch {
	case err != nil:
		return "", "", err
	case t.header == nil && cells[1] == "" && len(t.delimiter.split(row.Text)) == 1:
		label, pattern = sample.CutLabel(cells[0])
		return label, pattern, nil
	case t.label != noColumn && t.delimiter == bareTab:
		label = composed(cells[t.label])
	case t.label != noColumn:
		label = Label(cells[t.label])
	}
	if pattern = cells[t.patterns]; (strings.Contains(pattern, "\t") || strings.Contains(pattern, "\n")) && !sample.IsTree(pattern) {
		err = errors.New("the string has a tab or a line break in it")
	}
	return label, pattern, err
}
