package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
)

// sweepResults holds, for each trial, its value on each axis and its evaluation.
type sweepResults struct {
	axes        []*axis
	values      [][]string
	evaluations []*glyphgram.Evaluation
}

func (r sweepResults) write(w io.Writer, format string, confusion bool) error {
	if format != "text" {
		return r.writeRows(spreadsheet(w, format))
	}
	for i := 0; confusion && i < len(r.evaluations); i++ {
		if _, err := fmt.Fprintln(w, r.describe(i, len(r.axes))); err != nil {
			return err
		}
		if err := writeEvaluation(w, r.evaluations[i], 0); err != nil {
			return err
		}
		if _, err := fmt.Fprintln(w); err != nil {
			return err
		}
	}
	pivot := r.pivot()
	rows := [][]string{append([]string{"% right"}, pivot.Columns...)}
	for _, cell := range pivot.Cells {
		if cell.Column == 0 {
			rows = append(rows, []string{pivot.Rows[cell.Row]})
		}
		rows[cell.Row+1] = append(rows[cell.Row+1], cell.Text)
	}
	_, err := io.WriteString(w, table.Aligned(1, rows))
	return err
}

func (r sweepResults) writeRows(write table.Writer) error {
	var header []string
	for _, a := range r.axes {
		header = append(header, a.key())
	}
	err := write(append(header, "total", "correct", "ties", "accuracy")...)
	for i := 0; i < len(r.evaluations) && err == nil; i++ {
		e := r.evaluations[i]
		err = write(append(r.values[i], strconv.Itoa(e.Total), strconv.Itoa(e.Correct), strconv.Itoa(e.Ties), fmt.Sprintf("%.6f", e.Accuracy()))...)
	}
	return err
}

// describe names a trial by those of the first n axes that have several values.
func (r sweepResults) describe(trial, n int) string {
	var parts []string
	for i, a := range r.axes[:n] {
		if len(a.values) > 1 {
			parts = append(parts, a.key()+"="+r.values[trial][i])
		}
	}
	return strings.Join(parts, " ")
}

// pivot sets the last axis with several values across, and the others down.
func (r sweepResults) pivot() draw.HeatMap {
	h := draw.HeatMap{Title: "% right", Columns: []string{""}}
	across := 0
	for i, a := range r.axes {
		if len(a.values) > 1 {
			across, h.Columns = i, nil
			for _, value := range a.values {
				h.Columns = append(h.Columns, a.key()+"="+value)
			}
		}
	}
	// The shade goes by rank, since the best settings differ by little.
	for i, e := range r.evaluations {
		row, column := i/len(h.Columns), i%len(h.Columns)
		if column == 0 {
			h.Rows = append(h.Rows, r.describe(i, across))
		}
		beaten := 0
		for _, other := range r.evaluations {
			if other.Accuracy() < e.Accuracy() {
				beaten++
			}
		}
		heat := float64(beaten) / float64(max(len(r.evaluations)-1, 1))
		h.Cells = append(h.Cells, draw.Cell{Row: row, Column: column, Text: fmt.Sprintf("%.2f", 100*e.Accuracy()), Heat: heat})
	}
	return h
}
