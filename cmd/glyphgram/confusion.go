package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
)

func terminalWidth() int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return width
	}
	return 100
}

// mostBlocks is how many blocks of columns are still easier to read than a list.
const mostBlocks = 3

// writeConfusion prints as much of the confusion matrix as fits in width: counts,
// or a character for each cell, or only the commonest mistakes.
func writeConfusion(w io.Writer, e *glyphgram.Evaluation, width int) error {
	classes := e.Classes()
	if len(classes) > mostBlocks*width {
		return writeMistakes(w, e)
	}
	legend := "Rows are labels, columns answers"
	if e.Undecided > 0 {
		legend += "; ? is undecided"
	}
	counts := table.Aligned(1, countMatrix(e, classes))
	if !slices.ContainsFunc(strings.Split(counts, "\n"), func(line string) bool { return table.Width(line) > width }) {
		_, err := fmt.Fprintf(w, "%s.\n%s", legend, counts)
		return err
	}
	if blocks := characterMatrix(e, classes, width); len(blocks) <= mostBlocks {
		if _, err := fmt.Fprintf(w, "%s.\n\\ is right; + is ten or more.\n%s\n", legend, strings.Join(blocks, "\n")); err != nil {
			return err
		}
	}
	return writeMistakes(w, e)
}

func recall(c glyphgram.ClassCount) string {
	if c.Actual == 0 {
		return ""
	}
	return strconv.FormatFloat(100*c.Recall(), 'f', 1, 64)
}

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

// columnKeys returns the labels if each is one narrow character, and otherwise numbers of one length.
func columnKeys(answers []string) (keys []string, numbered bool) {
	numbered = slices.ContainsFunc(answers, func(label string) bool {
		return label != "" && (table.Width(label) != 1 || utf8.RuneCountInString(label) != 1)
	})
	digits := 1
	if numbered {
		digits = len(strconv.Itoa(len(answers)))
	}
	for i, key := range answers {
		if key == "" {
			key = strings.Repeat("?", digits)
		} else if numbered {
			key = fmt.Sprintf("%0*d", digits, i+1)
		}
		keys = append(keys, key)
	}
	return keys, numbered
}

// characterMatrix has a character for each cell, under keys that are written
// downwards. Where it is too wide, it drops the recall and then splits into blocks.
func characterMatrix(e *glyphgram.Evaluation, classes []glyphgram.ClassCount, width int) (blocks []string) {
	const longestName, gap = 12, 2
	answers := columns(e, classes)
	keys, numbered := columnKeys(answers)
	names, room := slices.Clone(keys), width
	for i, c := range classes {
		if numbered {
			names[i] += " " + draw.Clip(c.Label, longestName)
		}
		room = max(min(room, width-table.Width(names[i])-gap), 1)
	}
	withRecall := len(answers)+gap+len("100.0") <= room
	count := (len(answers) + room - 1) / room
	for block := range count {
		from, to := block*len(answers)/count, (block+1)*len(answers)/count
		var rows [][]string
		for place := range utf8.RuneCountInString(keys[0]) {
			var header []rune
			for _, key := range keys[from:to] {
				header = append(header, []rune(key)[place])
			}
			rows = append(rows, []string{"", string(header)})
		}
		if withRecall {
			rows[len(rows)-1] = append(rows[len(rows)-1], "%")
		}
		for i, c := range classes {
			row := []string{names[i], characterRow(e, c, answers[from:to])}
			if withRecall {
				row = append(row, recall(c))
			}
			// A class that is only ever an answer needs a row just to explain its number.
			if c.Actual > 0 || numbered {
				rows = append(rows, row)
			}
		}
		blocks = append(blocks, table.Aligned(1, rows))
	}
	return blocks
}

func characterRow(e *glyphgram.Evaluation, c glyphgram.ClassCount, answers []string) string {
	cells := make([]byte, len(answers))
	for i, label := range answers {
		n := e.Confusion[glyphgram.Outcome{Actual: c.Label, Predicted: label}]
		if cells[i] = ".123456789+"[min(n, 10)]; label == c.Label && n > 0 {
			cells[i] = '\\'
		}
	}
	return string(cells)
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
	_, err := io.WriteString(w, table.Aligned(2, rows))
	return err
}
