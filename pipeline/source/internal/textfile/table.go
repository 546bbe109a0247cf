package textfile

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// maxTitleLines bounds the lines of titles and comments above a table.
const maxTitleLines = 8

// A table is a file of rows as its first lines show it.
type table struct {
	delimiter delimiter
	width     int
	header    []string   // in lower case; nil if there is none
	above     int        // lines before the first row
	first     [][]string // the first few rows
	label     int        // the column of the labels, or noColumn
	notice    string     // says how it was read, where a user may have meant otherwise
	doubt     error      // shows two readings of the labels
}

// findTable finds the first row of the wanted kind, and the header above it.
func (f *File) findTable(head []Line, isRow, isHeader func(cells []string) bool, delimiters ...delimiter) *table {
	from, to := 0, maxTitleLines+2
	if f.HeaderRows != nil {
		from, to = *f.HeaderRows, *f.HeaderRows+1
	}
	for i := from; i < min(len(head), to); i++ {
		var best *table
		for _, d := range delimiters {
			if cells := d.split(head[i].Text); isRow(cells) && !d.leavesQuoteOpen(head[i].Text) {
				t := &table{delimiter: d, width: len(cells), label: noColumn}
				t.collect(head[i:], isRow)
				// A delimiter that is not the file's leaves each line in one piece, or splits only some.
				if best == nil || t.width > 1 && (best.width == 1 || len(t.first) > len(best.first)) {
					best = t
				}
			}
		}
		if best != nil {
			best.findHeader(head[:i], isHeader)
			best.above = max(best.above, from)
			return best
		}
	}
	return nil
}

func (t *table) collect(lines []Line, isRow func(cells []string) bool) {
	for _, l := range lines {
		if cells := t.delimiter.split(l.Text); len(cells) == t.width && isRow(cells) {
			t.first = append(t.first, cells)
		}
	}
}

// always reports whether each of the first rows passes a test.
func (t *table) always(is func(row []string) bool) bool {
	return !slices.ContainsFunc(t.first, func(row []string) bool { return !is(row) })
}

// findHeader takes the line above the rows that names the most columns apart, as
// a line of units or of groups does not. What is neither that nor a title is left
// to be read, and reported, as a row.
func (t *table) findHeader(above []Line, isHeader func(cells []string) bool) {
	variety := 0
	for i, l := range above {
		cells := t.delimiter.split(strings.ToLower(strings.TrimLeft(l.Text, "# ")))
		different := len(slices.Compact(slices.Sorted(slices.Values(cells))))
		if slices.ContainsFunc(cells, isLabelHeading) {
			different += t.width
		}
		isTitle := t.width > 1 && t.header == nil && strings.Join(cells[min(1, len(cells)):], "") == ""
		switch {
		case t.header != nil && isUnits(cells):
			t.above = i + 1
		case len(cells) == t.width && isHeader(cells) && !isTitle:
			if different >= variety {
				t.header, variety = cells, different
			}
			t.above = i + 1
		case t.above == i && (isTitle || isComment(l.Text)):
			t.above = i + 1
		}
	}
}

var unit = regexp.MustCompile(`^(-?|\(\pL+\)|\[\pL+\])$`)

func isUnits(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !unit.MatchString(cell) })
}

func isComment(text string) bool { return strings.HasPrefix(text, "# ") }

// rows yields the table's rows, without comments, repeated headers or a total at the end.
func (t *table) rows(lines *lineReader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		lines.skip(t.above)
		blank, count, totals := string(t.delimiter)+` "`, 0, 0
		for row := range lines.all {
			row = t.wholeRow(row, lines)
			if row.Err == nil && t.delimiter != bareTab && (strings.TrimLeft(row.Text, blank) == "" || isComment(row.Text) || t.isHeaderAgain(row.Text)) {
				continue
			}
			if count++; t.isTotal(row.Text) {
				totals++
				if count > 1 && totals == 1 && !lines.more() { // or else Total is a class
					return
				}
			}
			if !yield(row) {
				return
			}
		}
	}
}

// isTotal reports whether a row is the word Total and numbers.
func (t *table) isTotal(text string) bool {
	const word = "total"
	if text = strings.TrimLeft(text, `" `); len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return false
	}
	return strings.Trim(text[len(word):], digits+`s:".,;- `+"\t") == ""
}

// wholeRow adds to a line those that a quoted cell runs on into.
func (t *table) wholeRow(row Line, lines *lineReader) Line {
	const maxLines = 50 // more than a cell has, and few to lose to a stray quote
	for t.delimiter.leavesQuoteOpen(row.Text) {
		next, ok := lines.next()
		if !ok || next.Number-row.Number > maxLines || len(row.Text) > MaxLineBytes {
			row.Err = errors.New("a quote is opened and not closed")
			break
		}
		row.Text += "\n" + next.Text
	}
	return row
}

// isHeaderAgain finds the headers in the middle of files that were joined.
func (t *table) isHeaderAgain(text string) bool {
	column := 0
	for cell := range t.delimiter.cells(strings.TrimPrefix(text, "\ufeff")) {
		if column == len(t.header) || !strings.EqualFold(cell, t.header[column]) {
			return false
		}
		column++
	}
	return column == len(t.header)
}

// split returns a row's cells, and allows for empty ones that are missing or extra at its end.
func (t *table) split(row Line) ([]string, error) {
	cells := t.delimiter.split(row.Text)
	if len(cells) > t.width && strings.Join(cells[t.width:], "") != "" {
		return nil, t.widthError(len(cells))
	}
	return append(cells, make([]string, max(t.width-len(cells), 0))...), row.Err
}

func (t *table) widthError(cells int) error {
	return fmt.Errorf("the row has %d cells, but the table has %d columns", cells, t.width)
}
