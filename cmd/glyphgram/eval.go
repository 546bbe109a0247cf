package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/report"
)

// An evalRun is the flags of eval, and what it collects for the report.
type evalRun struct {
	batch
	model                  modelFlags
	page, mistakes, format string

	lines    bool
	folds    int
	groups   *regexp.Regexp
	settings trial

	report report.Evaluation
}

// A measure evaluates a stream.
type measure func(context.Context, glyphgram.Items, glyphgram.Job, ...func(glyphgram.Prediction)) (*glyphgram.Evaluation, error)

func newEval() *cobra.Command {
	r := &evalRun{format: "text"}
	cmd := &cobra.Command{
		Use:   "eval INPUT... [-m MODEL | --folds N] [--lines] [--report FILE.html] [--mistakes FILE.csv]",
		Short: "Measure a model on labelled images or samples, or find wrong labels",
		Long: `Eval prints the accuracy and the confusion matrix. An undecided answer counts as
wrong. The report is one page that also shows the images behind each mistake.

With --lines it reads each picture, and compares the whole text with its label.

With --folds it needs no model: it tests each item on one that it trains, with the
settings of train, on the other folds. Wrong labels then head the mistakes.`,
		Example: `  glyphgram eval test-digits/
  glyphgram eval -m symbols.model test/ --report report.html
  glyphgram eval --lines amounts/ --report report.html
  glyphgram eval drawings/ --folds 5 --mistakes suspects.csv --report report.html
  glyphgram eval t10k-images-idx3-ubyte.gz --format json`,
		RunE: r.run,
	}
	r.model.register(cmd)
	cmd.Flags().BoolVar(&r.lines, "lines", false, "read whole texts, and give the character error rate too")
	patternOfText(cmd, &r.model)
	fileFlag(cmd, &r.page, "report", "", "also write a self-contained HTML report to this `FILE`", "html")
	fileFlag(cmd, &r.mistakes, "mistakes", "", "also list every wrong answer in this CSV `FILE`, the most suspect label first", "csv", "tsv")
	choiceFlag(cmd, &r.format, "format", "the kind of output", "text", "json")
	r.register(cmd)
	countFlag(cmd, &r.folds, "folds", "cross-validate in this many parts, with the flags below")
	groupFlag(cmd, &r.groups)
	registerSettings(cmd, &r.settings, foldSettings())
	return cmd
}

// foldSettings returns the settings of train but --ink, which eval has for any model.
func foldSettings() []setting {
	return slices.DeleteFunc(slices.Clone(trainSettings), func(s setting) bool { return s.name == "ink" })
}

func (r *evalRun) run(cmd *cobra.Command, inputs []string) error {
	if err := r.checkOutputs(append(inputs, r.model.path), stdout, r.page, r.mistakes); err != nil {
		return err
	}
	if !r.lines && cmd.Flags().Changed("pattern") {
		return usageErrorf("--pattern applies only with --lines")
	}
	prepare := r.withModel
	if r.folds > 0 {
		prepare = r.withFolds
	}
	measure, err := prepare(cmd)
	if err != nil {
		return err
	}
	// The files are opened first, so that a wrong path costs no evaluation.
	return r.finish(writeOptional(r.page, func(page io.Writer) error {
		var e *glyphgram.Evaluation
		err := writeOptional(r.mistakes, func(mistakes io.Writer) (err error) {
			if e, err = r.evaluate(cmd.Context(), measure, inputs); err != nil || mistakes == nil {
				return err
			}
			format := "csv"
			if strings.EqualFold(filepath.Ext(r.mistakes), ".tsv") {
				format = "tsv"
			}
			return writeSuspects(spreadsheet(mistakes, format), e)
		})
		if err != nil || page == nil {
			return err
		}
		return r.report.Write(cmd.Context(), page, e, r.job().Workers)
	}))
}

// writeOptional is writeOutput for a file that a flag may name. If none does, fill gets nil.
func writeOptional(path string, fill func(io.Writer) error) error {
	if path == "" {
		return fill(nil)
	}
	return writeOutput(path, fill)
}

// withModel measures a stored or built-in model.
func (r *evalRun) withModel(cmd *cobra.Command) (measure, error) {
	for _, s := range append(foldSettings(), setting{name: "group-pattern"}) {
		if cmd.Flags().Changed(s.name) {
			return nil, usageErrorf("%s applies only with --folds", s.flag())
		}
	}
	if r.page != "" || r.mistakes != "" {
		r.model.options.Top = math.MaxInt // suspicion weighs an item's own label, wherever it ranks
	}
	model, err := r.model.load()
	if err != nil {
		return nil, err
	}
	r.report.Model = cmp.Or(r.model.path, defaultModel)
	return func(ctx context.Context, items glyphgram.Items, job glyphgram.Job, observers ...func(glyphgram.Prediction)) (*glyphgram.Evaluation, error) {
		if r.lines {
			return glyphgram.EvaluateLines(ctx, model, items, job, observers...)
		}
		e, err := glyphgram.Evaluate(ctx, model, items, job, observers...)
		if err == nil {
			r.warnOfUnknownLabels(e, model)
		}
		return e, err
	}, nil
}

// withFolds measures the settings of train by cross-validation.
func (r *evalRun) withFolds(cmd *cobra.Command) (measure, error) {
	for _, name := range []string{"model", "only", "lines"} {
		if cmd.Flags().Changed(name) {
			return nil, usageErrorf("--%s does not apply with --folds, which trains its own models", name)
		}
	}
	r.report.Model = fmt.Sprintf("trained on the other folds, with --folds %d", r.folds)
	for _, s := range append(foldSettings(), setting{name: "ink"}, setting{name: "group-pattern"}) {
		if flag := cmd.Flags().Lookup(s.name); flag.Changed {
			r.report.Model += fmt.Sprintf(" %s=%s", s.flag(), flag.Value)
		}
	}
	options := glyphgram.CrossValidateOptions{Folds: r.folds, Group: groupBy(r.groups), MinConfidence: r.model.options.MinConfidence}
	options.Learner, options.Extractor = r.settings.Learner, r.settings.Extractor
	options.Extractor.Ink = r.model.options.Ink
	return func(ctx context.Context, items glyphgram.Items, job glyphgram.Job, observers ...func(glyphgram.Prediction)) (*glyphgram.Evaluation, error) {
		options.Job = job
		return glyphgram.CrossValidate(ctx, items, options, observers...)
	}, nil
}

// evaluate measures the inputs, and prints the result.
func (r *evalRun) evaluate(ctx context.Context, measure measure, inputs []string) (*glyphgram.Evaluation, error) {
	job := r.job()
	var observers []func(glyphgram.Prediction)
	if r.page != "" {
		r.report.MinConfidence = r.model.options.MinConfidence
		job, observers = r.jobListing(&r.report.Failures), append(observers, r.report.Observe)
	}
	e, err := measure(ctx, r.read(ctx, inputs, r.page, r.mistakes), job, observers...)
	if err != nil {
		return nil, err
	}
	r.progress.stop()
	err = writeOutput(stdout, func(w io.Writer) error {
		if r.format == "json" {
			return writeJSON(w, evaluationJSON(e, r.tally.Failed))
		}
		return writeEvaluation(w, e, r.tally.Failed)
	})
	r.delivers = err == nil
	return e, err
}

func (r *evalRun) warnOfUnknownLabels(e *glyphgram.Evaluation, model *glyphgram.Model) {
	known := model.Classes()
	unknown := slices.DeleteFunc(e.Classes(), func(c glyphgram.ClassCount) bool {
		_, found := slices.BinarySearch(known, c.Label)
		return found
	})
	if len(unknown) > 0 {
		r.notice(fmt.Sprintf("the model does not know %d of the labels, such as %q; their items count as wrong", len(unknown), unknown[0].Label))
	}
}
