package main

import (
	"bytes"
	"image"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

func newFields() *cobra.Command {
	var (
		flags                   formFlags
		output, format, drawing string
	)
	cmd := &cobra.Command{
		Use:   "fields BLANK [-o FILE.csv] [--draw FILE.svg]",
		Short: "List the boxes of a blank form, for read --form",
		Long: `Fields finds the boxes, rows of boxes, tick boxes and lines to write on of a
blank form, and lists them in reading order, in the blank's pixels. Edit the list
in a spreadsheet: name the fields, delete those that you do not need, and give
any a model (a built-in one, a file beside the list, or tick) or a pattern.

With --fields it checks and draws a list that you have edited.`,
		Example: `  glyphgram fields blank.pdf -o fields.csv --draw fields.svg
  glyphgram fields blank.pdf --fields fields.csv --draw fields.svg`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageErrorf("fields takes one picture of a blank form, not %d", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.blank = args[0]
			if flags.fields != "" && cmd.Flags().Changed("output") {
				return usageErrorf("with --fields there is no new list for -o")
			} else if flags.fields != "" || isStdout(drawing) && !cmd.Flags().Changed("output") {
				output = ""
			}
			if err := checkOutputs([]string{flags.blank, flags.fields}, output, drawing); err != nil {
				return err
			}
			blank, fields, err := flags.list()
			if err == nil && output != "" {
				err = saveFields(output, format, fields)
			}
			if err != nil || drawing == "" {
				return err
			}
			canvas, err := draw.Form(blank, fields)
			if err != nil {
				return err
			}
			return writeOutput(drawing, canvas.WriteSVG)
		},
	}
	cmd.Flags().SortFlags = false
	outputFlag(cmd, &output)
	formatFlag(cmd, &format, &output, "the kind of row", "csv", "tsv")
	fileFlag(cmd, &drawing, "draw", "", "draw the blank with its fields named, as an SVG `FILE`", "svg")
	pathFlag(cmd, &flags.fields, "fields", "", "take the fields from this `FILE` instead of finding them")
	return cmd
}

// list returns the blank, and the fields that are found on it or else checked against it.
func (f *formFlags) list() (image.Image, []glyphgram.Field, error) {
	blank, fields, err := f.open()
	switch {
	case err != nil:
		return nil, nil, err
	case fields == nil:
		fields, err = glyphgram.FindFields(blank)
	default:
		_, err = glyphgram.NewForm(blank, glyphgram.FormOptions{Fields: fields})
	}
	return blank, fields, f.blame(err)
}

func writeFields(w io.Writer, format string, fields []glyphgram.Field) error {
	write := spreadsheet(w, format)
	err := write("name", "x", "y", "width", "height", "model", "pattern")
	for i := 0; i < len(fields) && err == nil; i++ {
		cells, model := []string{fields[i].Name}, ""
		for _, n := range boxJSON(fields[i].Box) {
			cells = append(cells, strconv.Itoa(n))
		}
		if fields[i].Tick {
			model = glyphgram.TickModel
		}
		err = write(append(cells, model, "")...)
	}
	return err
}

// saveFields refuses to replace another list of fields, which may hold someone's edits.
func saveFields(path, format string, fields []glyphgram.Field) error {
	var list bytes.Buffer
	_ = writeFields(&list, format, fields) // a buffer takes all
	if existing(path) != nil && !bytes.Equal(head(path), list.Bytes()) {
		if _, err := source.ReadTable(path, "name", "x", "y"); err == nil {
			return usageErrorf("%s has been edited, or lists another form's fields; delete it, or choose another name", path)
		}
	}
	return writeOutput(path, func(w io.Writer) error {
		_, err := list.WriteTo(w)
		return err
	})
}
