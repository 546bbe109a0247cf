package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"image"
	"io"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// readTables takes each picture as a page with a table.
func (r *readRun) readTables(ctx context.Context, model *glyphgram.Model, inputs []string) error {
	if r.model.options.Top > 0 && r.format != "jsonl" {
		return usageErrorf("with --table, --top needs --format jsonl")
	}
	if existing(r.output) != nil && r.isEarlierTable(inputs) {
		r.reading.Exclude = append(r.reading.Exclude, r.output)
	}
	tables := model.ReadTables(ctx, r.items(ctx, inputs), r.tableOptions, r.job().Workers)
	return r.writeReadings(func(w io.Writer, job glyphgram.Job) error {
		return glyphgram.Each(ctx, job, tables, func(t glyphgram.TableTranscript) error {
			if t.Turns != 0 {
				r.notice(fmt.Sprintf("%s: read after turning it %d° clockwise", t.Item.Name, 90*t.Turns))
			}
			if len(t.Others) > 0 {
				r.notice(fmt.Sprintf("%s: only its largest table was read, of %d", t.Item.Name, len(t.Others)+1))
			}
			for i := 0; i < len(t.Rows) && r.review != nil; i++ {
				for j, cell := range t.Rows[i] {
					r.review.AddPart(t.Item.Name, fmt.Sprintf("row %d, column %d", i+1, j+1), cell.Picture, cell.Reading)
				}
			}
			if r.format == "jsonl" {
				return writeTableJSON(w, t)
			}
			// The command line alone decides, so that a folder's rows are alike however many pages it has.
			isAlone := len(inputs) == 1 && (inputs[0] == t.Item.Name || inputs[0] == stdin && t.Item.Name == source.StdinName)
			return r.writeTable(w, t, !isAlone)
		})
	})
}

// isEarlierTable reports whether the output's first two rows start with the name of one page
// of the inputs. A list of labels, which has no header either, names each page once.
func (r *readRun) isEarlierTable(inputs []string) bool {
	rows := csv.NewReader(bytes.NewReader(head(r.output)))
	if r.format != "csv" {
		rows.Comma = '\t'
	}
	first, err1 := rows.Read()
	second, err2 := rows.Read()
	return err1 == nil && err2 == nil && first[0] == second[0] && comesFrom(first[0], inputs)
}

func (r *readRun) rowWriter(w io.Writer) table.Writer {
	if r.format == "text" {
		return table.Text(w)
	}
	return spreadsheet(w, r.format)
}

// writeTable writes a row for each of the table's, all of one length.
func (r *readRun) writeTable(w io.Writer, t glyphgram.TableTranscript, withSource bool) error {
	write, columns := r.rowWriter(w), 0
	for _, row := range t.Rows {
		columns = max(columns, len(row))
	}
	for _, row := range t.Rows {
		cells := make([]string, 1+columns)
		cells[0] = t.Item.Name
		for i, cell := range row {
			cells[1+i] = cellText(cell.Reading)
		}
		if !withSource {
			cells = cells[1:]
		}
		if err := write(cells...); err != nil {
			return err
		}
	}
	return nil
}

type cellJSON struct {
	readingJSON
	Box [4]int `json:"box"`
}

func writeTableJSON(w io.Writer, t glyphgram.TableTranscript) error {
	rows := make([][]cellJSON, len(t.Rows))
	for i, row := range t.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], cellJSON{newReadingJSON(cell.Reading), boxJSON(cell.Box)})
		}
	}
	return writeJSON(w, struct {
		Source string       `json:"source"`
		Rows   [][]cellJSON `json:"rows"`
		Turned int          `json:"turned,omitempty"`
	}{t.Item.Name, rows, 90 * t.Turns})
}

func boxJSON(box image.Rectangle) [4]int { return [4]int{box.Min.X, box.Min.Y, box.Dx(), box.Dy()} }
