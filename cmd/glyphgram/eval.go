package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
	"github.com/glyphgram/glyphgram/infer"
)

func newEval() *cobra.Command {
	var (
		b      batch
		flags  modelFlags
		page   string
		format = "text"
	)
	cmd := &cobra.Command{
		Use:   "eval INPUT... [-m MODEL] [--report FILE.html]",
		Short: "Measure a model on labelled images or samples",
		Long: `Eval prints the accuracy and the confusion matrix. An undecided answer counts as
wrong. The report is one page that also shows the images behind each mistake.`,
		Example: `  glyphgram eval test-digits/
  glyphgram eval -m symbols.model test/ --report report.html
  glyphgram eval t10k-images-idx3-ubyte.gz --format json`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if err := b.checkOutputs(append(inputs, flags.path), stdout, page); err != nil {
				return err
			}
			if page != "" {
				flags.options.Top = 2 // the report ranks distances by the lead over the runner-up
			}
			model, err := flags.load()
			if err != nil {
				return err
			}
			evaluate := func(observers ...func(glyphgram.Prediction)) (*glyphgram.Evaluation, error) {
				e, err := glyphgram.Evaluate(cmd.Context(), model, b.read(cmd.Context(), inputs, page), b.job(), observers...)
				if err != nil {
					return nil, err
				}
				b.progress.stop()
				b.delivers = true
				warnOfUnknownLabels(e, model)
				return e, writeOutput(stdout, func(w io.Writer) error {
					if format == "json" {
						return writeJSON(w, evaluationJSON(e, model.Scale(), b.tally.Failed))
					}
					return writeEvaluation(w, e)
				})
			}
			if page == "" {
				_, err := evaluate()
				return b.finish(err)
			}
			// The page is opened first, so that a wrong path costs no evaluation.
			return b.finish(writeOutput(page, func(w io.Writer) error {
				var gallery report.Gallery
				e, err := evaluate(gallery.Observe)
				if err != nil {
					return err
				}
				return gallery.Write(cmd.Context(), w, e, model.Scale(), b.job().Workers)
			}))
		},
	}
	flags.register(cmd)
	pathFlag(cmd, &page, "report", "", "also write a self-contained HTML report to this `FILE`")
	choiceFlag(cmd, &format, "format", "the kind of output", "text", "json")
	b.register(cmd)
	return cmd
}

func warnOfUnknownLabels(e *glyphgram.Evaluation, model *glyphgram.Model) {
	known := model.Classes()
	unknown := slices.DeleteFunc(e.Classes(), func(c glyphgram.ClassCount) bool {
		_, found := slices.BinarySearch(known, c.Label)
		return found
	})
	if len(unknown) > 0 {
		warn(fmt.Sprintf("the model does not know %d of the labels, such as %q; their items count as wrong", len(unknown), unknown[0].Label))
	}
}

func writeEvaluation(w io.Writer, e *glyphgram.Evaluation) error {
	if err := writeConfusion(w, e, terminalWidth()); err != nil {
		return err
	}
	low, high := e.Interval()
	_, err := fmt.Fprintf(w, "\naccuracy %.2f%% (%d of %d; 95%% interval %.2f to %.2f), %d undecided, %d ties\n",
		100*e.Accuracy(), e.Correct, e.Total, 100*low, 100*high, e.Undecided, e.Ties)
	return err
}

func evaluationJSON(e *glyphgram.Evaluation, scale infer.Scale, failed int) any {
	type class struct {
		Total     int            `json:"total"`
		Precision float64        `json:"precision"`
		Recall    float64        `json:"recall"`
		Undecided int            `json:"undecided"`
		ReadAs    map[string]int `json:"read_as"`
	}
	summary := struct {
		Total       int               `json:"total"`
		Correct     int               `json:"correct"`
		Ties        int               `json:"ties"`
		Undecided   int               `json:"undecided"`
		Failed      int               `json:"failed"`
		Accuracy    float64           `json:"accuracy"`
		Interval    [2]float64        `json:"interval"`
		Calibration *float64          `json:"calibration_error,omitempty"`
		Classes     map[string]*class `json:"classes"`
	}{Total: e.Total, Correct: e.Correct, Ties: e.Ties, Undecided: e.Undecided, Failed: failed, Accuracy: e.Accuracy(), Classes: map[string]*class{}}
	summary.Interval[0], summary.Interval[1] = e.Interval()
	if scale == infer.Probability {
		summary.Calibration = new(e.CalibrationError())
	}
	for _, c := range e.Classes() {
		summary.Classes[c.Label] = &class{Total: c.Actual, Precision: c.Precision(), Recall: c.Recall(), ReadAs: map[string]int{}}
	}
	for outcome, n := range e.Confusion {
		if c := summary.Classes[outcome.Actual]; outcome.Predicted == "" {
			c.Undecided = n
		} else {
			c.ReadAs[outcome.Predicted] = n
		}
	}
	return summary
}
