package main

import (
	"encoding/csv"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/layout"
)

func newCut() *cobra.Command {
	var (
		b       batch
		options glyphgram.CutOptions
		output  string
		form    formFlags
	)
	cmd := &cobra.Command{
		Use:   "cut INPUT... -o DIR [--row-labels LIST | --column-labels LIST]",
		Short: "Cut sheets of symbols into a picture for each, ready to train on",
		Long: `Cut finds the ruled table on each sheet, or the rows of items on plain paper, and
writes each cell that has ink as a PNG. With labels, each class gets a folder,
and train takes DIR as it is. DIR/pieces.csv says where each picture came from.

A LIST is separated by commas, as a row of a CSV is. An empty label leaves its
row or column out. With --form, the cells are the form's fields, and a list has
a label for each of them.

Run it again to resume, or with other labels to correct them. It never replaces
a file that it did not make from the same sheet.`,
		Example: `  glyphgram cut sheets/ -o symbols/ --row-labels circle,cross,star
  glyphgram cut scans.zip -o digits/ --column-labels 0,1,2,3,4,5,6,7,8,9
  glyphgram cut tiles.png -o tiles/ --grid 50x100`,
		RunE: func(cmd *cobra.Command, inputs []string) (err error) {
			if options.Form, err = form.load(&b, nil); err != nil {
				return err
			}
			return b.writeFolder(cmd.Context(), inputs, output, func(items glyphgram.Items) error {
				options.Job = b.job()
				_, _, err := glyphgram.Cut(cmd.Context(), items, output, options)
				return err
			})
		},
	}
	pathFlag(cmd, &output, "output", "o", "the `DIR` to write into")
	require(cmd, "output")
	listFlag(cmd, &options.RowLabels, "row-labels", "the label of each row, from the top")
	listFlag(cmd, &options.ColumnLabels, "column-labels", "the label of each column, from the left")
	gridFlag(cmd, &options.Grid)
	form.register(cmd)
	choiceFlag(cmd, &options.Ink, "ink", "the ink's shade", ink.Polarities()...)
	b.register(cmd)
	return cmd
}

func listFlag(cmd *cobra.Command, dst *[]string, name, usage string) {
	cmd.Flags().Var(&value{kind: "LIST", parse: func(text string) error {
		reader := csv.NewReader(strings.NewReader(text))
		reader.TrimLeadingSpace, reader.FieldsPerRecord = true, -1
		lines, err := reader.ReadAll()
		if err != nil || len(lines) == 0 {
			return errors.New(`want labels separated by commas, with "," for a comma and """" for a quote`)
		}
		*dst = nil
		for _, line := range lines {
			for _, label := range line {
				*dst = append(*dst, strings.TrimSpace(label))
			}
		}
		return nil
	}}, name, usage)
}

func gridFlag(cmd *cobra.Command, dst *layout.Size) {
	cmd.Flags().Var(&value{kind: "ROWSxCOLUMNS", parse: func(text string) error {
		if !parsePair(text, &dst.Rows, &dst.Columns) {
			return errors.New("want rows and columns, such as 15x10")
		}
		return nil
	}}, "grid", "the table's size, where it cannot be seen")
}
