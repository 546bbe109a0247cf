package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/internal/table"
)

func terminalWidth() int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return width
	}
	return 100
}

// writeConfusion prints as much of the confusion matrix as fits in width: counts,
// or a character for each cell, or only the commonest mistakes.
func writeConfusion(w io.Writer, e *glyphgram.Evaluation, width int) error {
	classes := e.Classes()
	legend := "Rows are labels, columns answers"
	if e.Undecided > 0 {
		legend += "; ? is undecided"
	}
	if len(classes) < width {
		for i, matrix := range []func(*glyphgram.Evaluation, []glyphgram.ClassCount) [][]string{countMatrix, characterMatrix} {
			var text strings.Builder
			if err := table.Aligned(&text, 1, matrix(e, classes)); err != nil {
				return err
			}
			if slices.ContainsFunc(strings.Split(text.String(), "\n"), func(line string) bool { return table.Width(line) > width }) {
				continue
			}
			if i == 0 {
				_, err := fmt.Fprintf(w, "%s.\n%s", legend, &text)
				return err
			}
			if _, err := fmt.Fprintf(w, "%s; \\ is right; + is ten or more.\n%s\n", legend, &text); err != nil {
				return err
			}
			break
		}
	}
	return writeMistakes(w, e)
}

func recall(c glyphgram.ClassCount) string { return strconv.FormatFloat(100*c.Recall(), 'f', 1, 64) }

// columns returns the answers that head the matrix; "" is undecided.
func columns(e *glyphgram.Evaluation, classes []glyphgram.ClassCount) []string {
	var labels []string
	for _, c := range classes {
		labels = append(labels, c.Label)
	}
	if e.Undecided > 0 {
		labels = append(labels, "")
	}
	return labels
}

func countMatrix(e *glyphgram.Evaluation, classes []glyphgram.ClassCount) [][]string {
	answers := columns(e, classes)
	header := []string{""}
	for _, label := range answers {
		header = append(header, cmp.Or(label, "?"))
	}
	rows := [][]string{append(header, "%")}
	for _, c := range classes {
		if c.Actual == 0 {
			continue
		}
		row := []string{c.Label}
		for _, label := range answers {
			row = append(row, ".")
			if n := e.Confusion[glyphgram.Outcome{Actual: c.Label, Predicted: label}]; n > 0 {
				row[len(row)-1] = strconv.Itoa(n)
			}
		}
		rows = append(rows, append(row, recall(c)))
	}
	return rows
}

// characterMatrix heads the columns with their labels if each is one character,
// and otherwise numbers the classes, writing the numbers downwards.
func characterMatrix(e *glyphgram.Evaluation, classes []glyphgram.ClassCount) [][]string {
	answers := columns(e, classes)
	keys := slices.Clone(answers)
	numbered := slices.ContainsFunc(classes, func(c glyphgram.ClassCount) bool { return table.Width(c.Label) != 1 })
	digits := 1
	if numbered {
		digits = len(strconv.Itoa(len(classes)))
	}
	for i, label := range answers {
		if label == "" {
			keys[i] = strings.Repeat("?", digits)
		} else if numbered {
			keys[i] = fmt.Sprintf("%0*d", digits, i+1)
		}
	}
	rows := make([][]string, digits)
	for d := range rows {
		var header strings.Builder
		for _, key := range keys {
			header.WriteRune([]rune(key)[d])
		}
		rows[d] = []string{"", header.String()}
	}
	rows[digits-1] = append(rows[digits-1], "%")
	for i, c := range classes {
		if c.Actual == 0 {
			continue
		}
		cells := make([]byte, len(answers))
		for j, label := range answers {
			cells[j] = ".123456789+"[min(e.Confusion[glyphgram.Outcome{Actual: c.Label, Predicted: label}], 10)]
		}
		cells[i] = '\\'
		name := keys[i]
		if numbered {
			name += " " + draw.Clip(c.Label, 12)
		}
		rows = append(rows, []string{name, string(cells), recall(c)})
	}
	return rows
}

func writeMistakes(w io.Writer, e *glyphgram.Evaluation) error {
	const most = 15
	mistakes := e.Mistakes()
	if len(mistakes) == 0 {
		return nil
	}
	rows := [][]string{{"label", "most often misread as", "times"}}
	for _, outcome := range mistakes[:min(most, len(mistakes))] {
		rows = append(rows, []string{outcome.Actual, cmp.Or(outcome.Predicted, "?"), strconv.Itoa(e.Confusion[outcome])})
	}
	return table.Aligned(w, 2, rows)
}
