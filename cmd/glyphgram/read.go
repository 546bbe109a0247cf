package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
	"github.com/glyphgram/glyphgram/infer"
)

// A readRun is the flags of read.
type readRun struct {
	batch
	model          modelFlags
	output, format string
	isTable        bool
	tableOptions   glyphgram.TableOptions
	form           formFlags
	reviewPage     string
	review         *report.Review // nil without a page
}

func newRead() *cobra.Command {
	r := new(readRun)
	cmd := &cobra.Command{
		Use:   "read INPUT... [-m MODEL] [--pattern REGEXP] [--table | --form BLANK]",
		Short: "Read the text in pictures of fields, tables and forms",
		Long: `Read prints a row for each picture: its name, its text, and the probability that
all of that is right. Blank paper has the empty text. A picture that holds
something else than the model's characters is undecided. So are writing that
plainly breaks --pattern and an answer below --min-confidence.

With --table it reads each cell of a page's ruled table, or each item in rows on
plain paper, and prints those rows, with ? for an undecided cell. Unless the
input is one picture, each row starts with its page's name.

With --form it lays each page over the blank, and prints a row for it with a
column for each field: x for a ticked box, and ? for an undecided field. A page
that is not this form fails. 'glyphgram fields' lists the fields, for you to name.`,
		Example: `  glyphgram read amount.jpg
  glyphgram read dates/ --pattern '\d\d?/\d\d?/\d{4}' --min-confidence 0.98 -o dates.csv
  glyphgram read --table scores.jpg -o scores.csv
  glyphgram read scans.pdf --form blank.pdf --fields fields.csv -o answers.csv --report review.html`,
		RunE: r.run,
	}
	r.model.register(cmd)
	patternOfText(cmd, &r.model)
	cmd.Flags().BoolVar(&r.isTable, "table", false, "read each cell of a table, or each item in rows")
	gridFlag(cmd, &r.tableOptions.Grid)
	r.form.register(cmd)
	countFlag(cmd, &r.model.options.Top, "top", "list the N likeliest texts")
	formatFlag(cmd, &r.format, &r.output, "the kind of row", "text", "jsonl", "tsv", "csv")
	outputFlag(cmd, &r.output)
	fileFlag(cmd, &r.reviewPage, "report", "", "write an HTML `FILE` with each text beside its picture, least sure first", "html")
	r.register(cmd)
	return cmd
}

func patternOfText(cmd *cobra.Command, flags *modelFlags) {
	cmd.Flags().StringVar(&flags.options.Pattern, "pattern", "", "a `REGEXP` that each whole line matches, which settles doubtful glyphs")
}

func (r *readRun) run(cmd *cobra.Command, inputs []string) error {
	if err := r.checkOutputs(inputs, r.output, r.reviewPage); err != nil {
		return err
	}
	model, err := r.model.load()
	if err != nil {
		return err
	}
	switch form, err := r.form.load(&r.batch, model); {
	case err != nil:
		return err
	case form != nil:
		return r.readForms(cmd.Context(), form, inputs)
	case r.isTable:
		return r.readTables(cmd.Context(), model, inputs)
	case cmd.Flags().Changed("grid"):
		return usageErrorf("--grid applies only with --table")
	}
	return r.readFields(cmd.Context(), model, inputs)
}

func (r *readRun) items(ctx context.Context, inputs []string) glyphgram.Items {
	return r.read(ctx, inputs, r.output, r.reviewPage)
}

// writeReadings lets fill write the rows, and then writes any review page of what it added to that.
func (r *readRun) writeReadings(fill func(io.Writer, glyphgram.Job) error) error {
	return r.writeRows(r.output, func(w io.Writer) error {
		if r.reviewPage == "" {
			return fill(w, r.job())
		}
		r.review = new(report.Review)
		// The page is opened first, so that a bad name for it shows before the work.
		return writeOutput(r.reviewPage, func(page io.Writer) error {
			if err := fill(w, r.jobListing(&r.review.Failures)); err != nil {
				return err
			} else if r.allFailed() {
				return errReported
			}
			return r.review.Write(page)
		})
	})
}

// cellText returns a reading as a cell of a table, where an undecided one must not pass for an empty one.
func cellText(reading glyphgram.Reading) string {
	if reading.Undecided != "" {
		return "?"
	}
	return reading.Text
}

// readFields takes each picture as one field.
func (r *readRun) readFields(ctx context.Context, model *glyphgram.Model, inputs []string) error {
	transcripts := model.ReadAll(ctx, r.items(ctx, inputs), r.job().Workers)
	return r.writeReadings(func(w io.Writer, job glyphgram.Job) error {
		write, err := r.startRows(w)
		if err != nil {
			return err
		}
		return glyphgram.Each(ctx, job, transcripts, func(t glyphgram.Transcript) error {
			r.review.Add(t.Item, t.Reading)
			return write(t)
		})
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
