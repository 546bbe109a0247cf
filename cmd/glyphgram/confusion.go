package main

import (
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
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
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
	sentences := []string{"Rows are labels, columns answers"}
	answers := report.Answers(e, classes)
	reasons := answers[len(classes):]
	for i, key := range reasonKeys(len(reasons)) {
		sentences = append(sentences, fmt.Sprintf("%s is undecided: %s", key, reasons[i].Undecided))
	}
	legend := strings.Join(sentences, ".\n")
	counts := table.Aligned(1, countMatrix(e, classes, answers))
	if !slices.ContainsFunc(strings.Split(counts, "\n"), func(line string) bool { return table.Width(line) > width }) {
		_, err := fmt.Fprintf(w, "%s.\n%s", legend, counts)
		return err
	}
	if blocks := characterMatrix(e, classes, answers, width); len(blocks) <= mostBlocks {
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

// reasonKeys heads the columns of the reasons for an undecided answer.
func reasonKeys(count int) []string {
	if count == 1 {
		return []string{"?"}
	}
	keys := make([]string, count)
	for i := range keys {
		keys[i] = "?" + string(rune('a'+i))
	}
	return keys
}

func countMatrix(e *glyphgram.Evaluation, classes []glyphgram.ClassCount, answers []glyphgram.Outcome) [][]string {
	rows := [][]string{slices.Concat([]string{""}, report.Labels(classes), reasonKeys(len(answers)-len(classes)), []string{"%"})}
	for _, c := range classes {
		if c.Actual == 0 {
			continue
		}
		row := []string{c.Label}
		for _, outcome := range answers {
			outcome.Actual, row = c.Label, append(row, ".")
			if n := e.Confusion[outcome]; n > 0 {
				row[len(row)-1] = strconv.Itoa(n)
			}
		}
		rows = append(rows, append(row, recall(c)))
	}
	return rows
}

// classKeys returns the labels if each is one narrow character, and otherwise numbers of one length.
func classKeys(labels []string) (keys []string, numbered bool) {
	if !slices.ContainsFunc(labels, func(label string) bool { return table.Width(label) != 1 || utf8.RuneCountInString(label) != 1 }) {
		return labels, false
	}
	for i := range labels {
		keys = append(keys, fmt.Sprintf("%0*d", len(strconv.Itoa(len(labels))), i+1))
	}
	return keys, true
}

// characterMatrix has a character for each cell, under keys that are written
// downwards. Where it is too wide, it drops the recall and then splits into blocks.
func characterMatrix(e *glyphgram.Evaluation, classes []glyphgram.ClassCount, answers []glyphgram.Outcome, width int) (blocks []string) {
	const longestName, gap = 12, 2
	labels := report.Labels(classes)
	keys, numbered := classKeys(labels)
	names, short, room := slices.Clone(keys), draw.ShortNames(labels, longestName), width
	keys = slices.Concat(keys, reasonKeys(len(answers)-len(classes)))
	height := max(utf8.RuneCountInString(keys[0]), utf8.RuneCountInString(keys[len(keys)-1]))
	for i, c := range classes {
		if numbered {
			names[i] += " " + short[c.Label]
		}
		room = max(min(room, width-table.Width(names[i])-gap), 1)
	}
	withRecall := len(answers)+gap+len("100.0") <= room
	count := (len(answers) + room - 1) / room
	for block := range count {
		from, to := block*len(answers)/count, (block+1)*len(answers)/count
		var rows [][]string
		for place := range height {
			var header []rune
			for _, key := range keys[from:to] {
				header = append(header, []rune(fmt.Sprintf("%*s", height, key))[place])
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

func characterRow(e *glyphgram.Evaluation, c glyphgram.ClassCount, answers []glyphgram.Outcome) string {
	cells := make([]byte, len(answers))
	for i, outcome := range answers {
		outcome.Actual = c.Label
		n := e.Confusion[outcome]
		if cells[i] = ".123456789+"[min(n, 10)]; outcome.Right() && n > 0 {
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
		answer := outcome.Predicted
		if outcome.Undecided != "" {
			answer = "? (" + string(outcome.Undecided) + ")"
		}
		rows = append(rows, []string{outcome.Actual, answer, strconv.Itoa(e.Confusion[outcome])})
	}
	_, err := io.WriteString(w, table.Aligned(2, rows))
	return err
}
