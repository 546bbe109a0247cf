package source

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// maxTitleLines bounds the lines of titles and comments above a table.
const maxTitleLines = 8

// A table is a CSV file as its first lines show it.
type table struct {
	delimiter delimiter
	header    []string   // in lower case; nil if there is none
	rows      [][]string // the first few, all of one width
	above     int        // lines before the first row
}

func (t *table) width() int { return len(t.rows[0]) }

// findTable looks for the first line that some delimiter splits into a row of the
// wanted kind. The line above is the header if it has as many cells and isHeader
// agrees; whatever is above that is a title.
func findTable(head []line, isRow, isHeader func(cells []string) bool, delimiters ...delimiter) *table {
	for i, l := range head[:min(len(head), maxTitleLines+2)] {
		var t *table
		for _, d := range delimiters {
			if cells := d.split(l.text); isRow(cells) && (t == nil || len(cells) > t.width()) {
				t = &table{delimiter: d, rows: [][]string{cells}}
			}
		}
		if t == nil {
			continue
		}
		for _, l := range head[i+1:] {
			if cells := t.delimiter.split(l.text); len(cells) == t.width() && isRow(cells) {
				t.rows = append(t.rows, cells)
			}
		}
		if len(t.rows) == 1 && len(head) > i+3 { // Such as a title that names a file.
			continue
		}
		t.findHeader(head[:i], isHeader)
		return t
	}
	return nil
}

// findHeader leaves what is neither a header nor a title to be read, and
// reported, as a row.
func (t *table) findHeader(above []line, isHeader func(cells []string) bool) {
	for i, l := range above {
		cells := t.delimiter.split(bytes.ToLower(bytes.TrimLeft(l.text, "# ")))
		switch filled := len(slices.DeleteFunc(slices.Clone(cells), isEmpty)); {
		case filled <= 1 && t.header == nil && (len(cells) != t.width() || !isHeader(cells)):
		case len(cells) == t.width() && isHeader(cells) && (t.header == nil || slices.ContainsFunc(cells, isLabelHeading)):
			t.header = cells
		case t.header == nil && len(cells) != t.width() && i < len(above)-1:
		default:
			return
		}
		t.above = i + 1
	}
}

func isEmpty(cell string) bool { return cell == "" }

func isLabelHeading(heading string) bool { return slices.Contains(labelHeadings, heading) }

// labelHeadings are in order of preference.
var labelHeadings = []string{"label", "labels", "class", "class_name", "classname", "target", "category", "character", "char", "digit", "letter", "symbol", "y"}

// isIndexHeading reports whether a column numbers the rows.
func isIndexHeading(heading string) bool {
	return slices.Contains([]string{"", "id", "index", "imageid", "image_id", "row", "#"}, heading) || strings.HasPrefix(heading, "unnamed: ")
}

// The special values of a column's index.
const (
	noColumn      = -1
	unknownColumn = -2
)

// namedLabelColumn returns the column that the option names or, without that, the header.
func (t *table) namedLabelColumn(option string) (int, error) {
	option = strings.ToLower(option)
	if column := slices.Index(t.header, option); column >= 0 && option != "" {
		return column, nil
	}
	switch option {
	case "":
		for _, heading := range labelHeadings {
			if column := slices.Index(t.header, heading); column >= 0 {
				return column, nil
			}
		}
		return unknownColumn, nil
	case "first":
		return 0, nil
	case "last":
		return t.width() - 1, nil
	case "none":
		return noColumn, nil
	}
	if number, err := strconv.Atoi(option); err == nil && 1 <= number && number <= t.width() {
		return number - 1, nil
	}
	return 0, fmt.Errorf("the table has no column %q to take labels from", option)
}

// labelColumn falls back on the only column, besides that of the data, that is
// not empty and does not number the rows.
func (t *table) labelColumn(option string, data int) (int, error) {
	if column, err := t.namedLabelColumn(option); column != unknownColumn {
		return column, err
	}
	found := noColumn
	for column := range t.width() {
		filled := slices.ContainsFunc(t.rows, func(row []string) bool { return row[column] != "" })
		if column == data || !filled || t.header != nil && isIndexHeading(t.header[column]) {
			continue
		}
		if found != noColumn {
			return 0, fmt.Errorf("the labels could be in column %d or %d: head one \"label\", or name the label column", found+1, column+1)
		}
		found = column
	}
	return found, nil
}

// eachRow calls read for each row, with the whole of its text, and reports what fails.
func (r *reader) eachRow(f file, lines *lineReader, t *table, read func(number int, text []byte) error) {
	for range t.above {
		lines.next()
	}
	blank := string([]byte{byte(t.delimiter), ' ', '"'})
	for !r.stopped && lines.next() {
		row := lines.line
		if row.err == nil {
			if len(bytes.TrimLeft(row.text, blank)) == 0 || t.isHeaderAgain(row.text) {
				continue
			}
			row.err = read(row.number, row.text)
		}
		if row.err != nil && !bytes.HasPrefix(row.text, []byte("# ")) {
			r.fail(lineName(f, row.number), row.err)
		}
	}
}

// isHeaderAgain finds the headers in the middle of files that were joined.
func (t *table) isHeaderAgain(text []byte) bool {
	if t.header == nil || len(text) < len(t.header[0]) || !strings.EqualFold(string(text[:len(t.header[0])]), t.header[0]) && text[0] != '"' {
		return false
	}
	column := 0
	for cell := range t.delimiter.cells(string(text)) {
		if column == len(t.header) || !strings.EqualFold(cell, t.header[column]) {
			return false
		}
		column++
	}
	return column == len(t.header)
}

// row splits a row, and allows for empty cells that are missing or extra at its end.
func (t *table) row(text []byte) ([]string, error) {
	cells := t.delimiter.split(text)
	if len(cells) > t.width() && strings.Join(cells[t.width():], "") != "" {
		return nil, t.widthError(len(cells))
	}
	return append(cells, make([]string, max(t.width()-len(cells), 0))...), nil
}

func (t *table) widthError(cells int) error {
	return fmt.Errorf("the row has %d cells, but the table has %d columns", cells, t.width())
}

// A delimiter stands between cells. A space stands for any run of white space.
type delimiter byte

var csvDelimiters = []delimiter{',', ';', '\t', '|'}

// cells yields the cells of a line without their quotes and the space around them.
func (d delimiter) cells(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var cells iter.Seq[string]
		switch {
		case d == ' ':
			cells = strings.FieldsSeq(text)
		case strings.Contains(text, `"`):
			quoted := csv.NewReader(strings.NewReader(text))
			quoted.Comma, quoted.LazyQuotes, quoted.TrimLeadingSpace = rune(d), true, d != '\t'
			record, _ := quoted.Read() // With lazy quotes, any line is a record.
			cells = slices.Values(record)
		default:
			cells = strings.SplitSeq(text, string(rune(d)))
		}
		for cell := range cells {
			if !yield(strings.TrimSpace(cell)) {
				return
			}
		}
	}
}

func (d delimiter) split(text []byte) []string { return slices.Collect(d.cells(string(text))) }

var errUnknownTable = errors.New(`the table has no column of image files, no square number of pixels in a row, and no column headed "string" or "tree"`)
