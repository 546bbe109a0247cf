// Package table writes rows of users' text so that it stays text: in a terminal,
// in a script that splits at tabs, and in a spreadsheet.
package table

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/glyphgram/glyphgram/internal/spreadsheet"
)

// A Writer writes one row.
type Writer func(cells ...string) error

// CSV returns a writer of RFC 4180 rows.
func CSV(w io.Writer) Writer {
	var row strings.Builder
	encoder := csv.NewWriter(&row)
	return func(cells ...string) error {
		row.Reset()
		if err := encoder.WriteAll([][]string{mapCells(cells, spreadsheet.Defuse)}); err != nil {
			return err
		}
		_, err := io.WriteString(w, row.String())
		return err
	}
}

// TSV returns a writer of tab-separated rows, escaped as by [Escape] with
// backslashes doubled.
func TSV(w io.Writer) Writer {
	return tabbed(w, func(cell string) string {
		cell = spreadsheet.Defuse(Escape(strings.ReplaceAll(cell, `\`, `\\`)))
		// A spreadsheet would take this quote to open a field that runs on over tabs.
		if strings.HasPrefix(cell, `"`) {
			return "'" + cell
		}
		return cell
	})
}

// Text returns a writer of tab-separated rows for people to read.
func Text(w io.Writer) Writer { return tabbed(w, Escape) }

func tabbed(w io.Writer, escape func(string) string) Writer {
	var row []byte
	return func(cells ...string) error {
		row = row[:0]
		for _, cell := range cells {
			row = append(append(row, escape(cell)...), '\t')
		}
		row[len(row)-1] = '\n'
		_, err := w.Write(row)
		return err
	}
}

func mapCells(cells []string, f func(string) string) []string {
	mapped := make([]string, len(cells))
	for i, cell := range cells {
		mapped[i] = f(cell)
	}
	return mapped
}

// Escape spells out control characters, as in \t and \x1b.
func Escape(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
