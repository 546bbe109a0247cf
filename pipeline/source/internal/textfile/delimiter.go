package textfile

import (
	"encoding/csv"
	"iter"
	"strings"
)

// A delimiter stands between the cells of a table. A space stands for any run of white space.
type delimiter rune

// bareTab is the tab of a text file, in which a quote is a symbol like any other.
const bareTab delimiter = '\v'

var csvDelimiters = []delimiter{'\t', ';', ','}

func (d delimiter) mark() byte {
	if d == bareTab {
		return '\t'
	}
	return byte(d)
}

// cells yields the cells of a row without their quotes and the space around them.
func (d delimiter) cells(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		switch {
		case d == ' ':
			strings.FieldsSeq(text)(yield)
		case d != bareTab && strings.Contains(text, `"`):
			quoted := csv.NewReader(strings.NewReader(strings.TrimRight(text, " ")))
			quoted.Comma, quoted.LazyQuotes, quoted.TrimLeadingSpace = rune(d), true, d != '\t'
			record, _ := quoted.Read() // With lazy quotes, any text is a record.
			for _, cell := range record {
				if !yield(strings.TrimSpace(cell)) {
					return
				}
			}
		default: // Most cells are a pixel of a digit or two, too short for a search to pay.
			start, between := 0, d.mark()
			for end := range len(text) + 1 {
				if end == len(text) || text[end] == between {
					if !yield(strings.TrimSpace(text[start:end])) {
						return
					}
					start = end + 1
				}
			}
		}
	}
}

// maxCells bounds the memory that a row takes. It admits 1024×1024 pixels and a few labels.
const maxCells = 1<<20 + 16

// split stops at maxCells, which is no width that a table may have.
func (d delimiter) split(text string) []string {
	cells := make([]string, 0, min(strings.Count(text, string(d.mark()))+1, maxCells))
	for cell := range d.cells(text) {
		if cells = append(cells, cell); len(cells) == maxCells {
			break
		}
	}
	return cells
}

// leavesQuoteOpen reports whether a row ends within a quoted cell.
func (d delimiter) leavesQuoteOpen(text string) bool {
	return d != bareTab && strings.Count(text, `"`)%2 == 1 && (text[0] == '"' || strings.Contains(text, string(d)+`"`))
}
