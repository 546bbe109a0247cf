package source

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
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

// findTable looks for the delimiter and the width that make the most of the first
// lines rows of the wanted kind, if that is a fair part of them.
func findTable(head []line, isRow, isHeader func(cells []string) bool, delimiters ...delimiter) *table {
	best, first := new(table), 0
	for i := range min(len(head), maxTitleLines+2) {
		if len(best.rows) >= len(head)-i {
			break
		}
		for _, d := range delimiters {
			cells := d.split(head[i].text)
			if !isRow(cells) || d.leavesQuoteOpen(head[i].text) {
				continue
			}
			t := &table{delimiter: d, rows: [][]string{cells}}
			for _, l := range head[i+1:] {
				if cells := d.split(l.text); len(cells) == t.width() && isRow(cells) {
					t.rows = append(t.rows, cells)
				}
			}
			// A delimiter that is not the file's leaves each line in one piece.
			if best.rows == nil || i == first && t.width() > best.width() || i > first && t.width() > 1 && len(t.rows) > len(best.rows) {
				best, first = t, i
			}
		}
	}
	if 4*len(best.rows) < len(head)-first {
		return nil
	}
	best.findHeader(head[:first], isHeader)
	return best
}

// findHeader takes the most varied line above the rows for the header, since a
// line of units or of groups repeats itself. What is neither that nor a title is
// left to be read, and reported, as a row.
func (t *table) findHeader(above []line, isHeader func(cells []string) bool) {
	variety := 0
	for i, l := range above {
		cells := t.delimiter.split(bytes.ToLower(bytes.TrimLeft(l.text, "# ")))
		different := len(slices.Compact(slices.Sorted(slices.Values(cells))))
		isTitle := t.width() > 1 && t.header == nil && strings.Join(cells[min(1, len(cells)):], "") == ""
		switch {
		case len(cells) == t.width() && isHeader(cells) && !isTitle:
			if different > variety {
				t.header, variety = cells, different
			}
			t.above = i + 1
		case t.above == i && (isTitle || isComment(l.text)):
			t.above = i + 1
		}
	}
}

// findHeadedTable finds a table by its header alone, and the column with one of the headings.
func findHeadedTable(head []line, headings ...string) (t *table, column int) {
	for i, l := range head[:min(len(head), maxTitleLines+1)] {
		for _, d := range csvDelimiters {
			header := d.split(bytes.ToLower(l.text))
			column := slices.IndexFunc(header, func(heading string) bool { return slices.Contains(headings, heading) })
			if column >= 0 && slices.ContainsFunc(header, isLabelHeading) {
				return &table{delimiter: d, header: header, rows: [][]string{header}, above: i + 1}, column
			}
		}
	}
	return nil, 0
}

func isComment(text []byte) bool { return bytes.HasPrefix(text, []byte("# ")) }

// eachRow calls read for each row, and reports what fails.
func (r *reader) eachRow(f file, lines *lineReader, t *table, read func(number int, text []byte) error) {
	for range t.above {
		lines.next()
	}
	blank := string(t.delimiter) + ` "`
	for !r.stopped && lines.next() {
		row := t.wholeRow(lines)
		if row.err == nil {
			if len(bytes.TrimLeft(row.text, blank)) == 0 || isComment(row.text) || t.isHeaderAgain(row.text) {
				continue
			}
			row.err = read(row.number, row.text)
		}
		if row.err != nil {
			r.fail(lineName(f, row.number), row.err)
		}
	}
}

// wholeRow adds to the current line those that a quoted cell runs on into.
func (t *table) wholeRow(lines *lineReader) line {
	const maxLines = 50 // more than a cell has, and few to lose to a stray quote
	row := lines.line
	if !t.delimiter.leavesQuoteOpen(row.text) {
		return row
	}
	row.text = bytes.Clone(row.text)
	for t.delimiter.leavesQuoteOpen(row.text) {
		if lines.number-row.number >= maxLines || len(row.text) > MaxLineBytes || !lines.next() {
			row.err = errors.New("a quote is opened and not closed")
			break
		}
		row.text = append(append(row.text, '\n'), lines.text...)
	}
	return row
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
