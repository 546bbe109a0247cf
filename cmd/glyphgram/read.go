package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/infer"
)

// A readRun is the flags of read.
type readRun struct {
	batch
	model          modelFlags
	output, format string
	isTable        bool
	tableOptions   glyphgram.TableOptions
}

func newRead() *cobra.Command {
	r := new(readRun)
	cmd := &cobra.Command{
		Use:   "read INPUT... [-m MODEL] [--pattern REGEXP] [--table]",
		Short: "Read the text in pictures of fields and tables",
		Long: `Read prints a row for each picture: its name, its text, and the probability that
all of that is right. Blank paper has the empty text. A picture that holds
something else than the model's characters is undecided. So are writing that
plainly breaks --pattern and an answer below --min-confidence.

With --table it reads each cell of a page's ruled table, or each item in rows on
plain paper, and prints those rows, with ? for an undecided cell. Unless the
input is one picture, each row starts with its page's name.`,
		Example: `  glyphgram read amount.jpg
  glyphgram read dates/ --pattern '\d\d?/\d\d?/\d{4}' --min-confidence 0.98 -o dates.csv
  glyphgram read --table scores.jpg -o scores.csv`,
		RunE: r.run,
	}
	r.model.register(cmd)
	patternOfText(cmd, &r.model)
	cmd.Flags().BoolVar(&r.isTable, "table", false, "read each cell of a table, or each item in rows")
	gridFlag(cmd, &r.tableOptions.Grid)
	countFlag(cmd, &r.model.options.Top, "top", "list the N likeliest texts")
	formatFlag(cmd, &r.format, &r.output, "the kind of row", "text", "jsonl", "tsv", "csv")
	outputFlag(cmd, &r.output)
	r.register(cmd)
	return cmd
}

func patternOfText(cmd *cobra.Command, flags *modelFlags) {
	cmd.Flags().StringVar(&flags.options.Pattern, "pattern", "", "a `REGEXP` that each whole line matches, which settles doubtful glyphs")
}

func (r *readRun) run(cmd *cobra.Command, inputs []string) error {
	if err := r.checkOutputs(inputs, r.output); err != nil {
		return err
	}
	model, err := r.model.load()
	if err != nil {
		return err
	}
	if r.isTable {
		return r.readTables(cmd.Context(), model, inputs)
	} else if cmd.Flags().Changed("grid") {
		return usageErrorf("--grid applies only with --table")
	}
	return r.readFields(cmd, model, r.read(cmd.Context(), inputs, r.output))
}

// readFields takes each picture as one field.
func (r *readRun) readFields(cmd *cobra.Command, model *glyphgram.Model, items glyphgram.Items) error {
	transcripts := model.ReadAll(cmd.Context(), items, r.job().Workers)
	return r.writeRows(r.output, func(w io.Writer) error {
		write, err := r.startRows(w)
		if err != nil {
			return err
		}
		return glyphgram.Each(cmd.Context(), r.job(), transcripts, write)
	})
}

// startRows writes any header, and returns the function that writes a row.
func (r *readRun) startRows(w io.Writer) (func(glyphgram.Transcript) error, error) {
	if r.format == "jsonl" {
		encoder := newJSONEncoder(w)
		return func(t glyphgram.Transcript) error {
			return encoder.Encode(struct {
				Source string `json:"source"`
				readingJSON
			}{t.Item.Name, newReadingJSON(t.Reading)})
		}, nil
	}
	const mostTexts = 50 // the search keeps fewer, so further columns would be empty
	write, err := resultRows{scale: infer.Probability, top: min(r.model.options.Top, mostTexts), answer: "text"}.start(w, r.format)
	return func(t glyphgram.Transcript) error { return write(t.Prediction()) }, err
}

type readingJSON struct {
	Text       *string             `json:"text"`
	Undecided  glyphgram.Undecided `json:"undecided,omitempty"`
	Confidence float64             `json:"confidence"`
	Glyphs     []glyphJSON         `json:"glyphs"`
	Top        []textJSON          `json:"top,omitempty"`
}

type glyphJSON struct {
	Label      string  `json:"label"`
	Confidence float64 `json:"confidence"`
	Box        [4]int  `json:"box"`
}

type textJSON struct {
	Text       string  `json:"text"`
	Confidence float64 `json:"confidence"`
}

func newReadingJSON(reading glyphgram.Reading) readingJSON {
	j := readingJSON{Undecided: reading.Undecided, Confidence: reading.Confidence, Glyphs: make([]glyphJSON, len(reading.Glyphs))}
	if reading.Undecided == "" {
		j.Text = &reading.Text
	}
	for i, g := range reading.Glyphs {
		j.Glyphs[i] = glyphJSON{g.Label, g.Confidence, boxJSON(g.Box)}
	}
	for _, score := range reading.Ranking {
		j.Top = append(j.Top, textJSON{score.Label, score.Value})
	}
	return j
}
