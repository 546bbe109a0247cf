package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
)

// maxTrials is far more than anyone can wait for.
const maxTrials = 100_000

// An axis is a setting with the values that a sweep tries.
type axis struct {
	setting
	values []string
}

func newSweep() *cobra.Command {
	var (
		b               batch
		options         glyphgram.SweepOptions
		axes            []*axis // in the order of the command line
		groups          *regexp.Regexp
		output, heatMap string
		confusion       bool
		format          string
	)
	cmd := &cobra.Command{
		Use:   "sweep INPUT...",
		Short: "Cross-validate every combination of lists of settings",
		Long: `Sweep takes the settings of train as comma-separated lists, and prints the
cross-validated accuracy of every combination. The last list makes the table's
columns. Give a switch both ways as --stochastic=false,true.`,
		Example: `  glyphgram sweep digits/ --learner ttss -r 1,2,3,4,5 -k 2,3,4,5 --heatmap ttss.svg
  glyphgram sweep digits/ --learner ecgi --features quadtree --depth 3,4 --format csv
  glyphgram sweep digits/ --learner weighted,ttss --group-pattern 'writer(\d+)'`,
		RunE: func(cmd *cobra.Command, inputs []string) (err error) {
			if confusion && format != "text" {
				return usageErrorf("--confusion applies only with --format text")
			}
			if err := b.checkOutputs(inputs, output, heatMap); err != nil {
				return err
			}
			results := sweepResults{axes: axes}
			if options.Trials, results.values, err = combine(axes); err != nil {
				return err
			}
			options.Job, options.Group = b.job(), groupBy(groups)
			items := b.read(cmd.Context(), inputs, output, heatMap)
			err = writeOutput(output, func(w io.Writer) error {
				if results.evaluations, err = glyphgram.Sweep(cmd.Context(), items, options); err != nil {
					return err
				}
				b.progress.stop()
				return results.write(w, format, confusion)
			})
			if err == nil && heatMap != "" {
				err = writeOutput(heatMap, results.pivot().Draw().WriteSVG)
			}
			return b.finish(err)
		},
	}
	trainSize := count("train-size", "", "train on this many of each class, and test on the rest", func(t *trial) *int { return &t.TrainSize })
	for _, s := range slices.Concat(trainSettings, []setting{trainSize}) {
		a := &axis{setting: s}
		s.register(cmd, func(list string) error {
			if a.values == nil {
				axes = append(axes, a)
			}
			for text := range strings.SplitSeq(list, ",") {
				a.values = append(a.values, strings.TrimSpace(text))
			}
			return nil
		})
	}
	countFlag(cmd, &options.Folds, "folds", "the number of parts that take turns as the test set (default 5)")
	countFlag(cmd, &options.Turns, "turns", "stop after this many folds")
	groupFlag(cmd, &groups)
	formatFlag(cmd, &format, &output, "the kind of table", "text", "csv", "tsv")
	outputFlag(cmd, &output)
	fileFlag(cmd, &heatMap, "heatmap", "", "also draw the table into this SVG `FILE`", "svg")
	cmd.Flags().BoolVar(&confusion, "confusion", false, "also print each combination's confusion matrix")
	b.register(cmd)
	return cmd
}

// combine returns every combination of the axes' values, the last axis changing fastest.
func combine(axes []*axis) (trials []trial, values [][]string, err error) {
	trials, values = []trial{{}}, [][]string{nil}
	for _, a := range axes {
		if len(trials)*len(a.values) > maxTrials {
			return nil, nil, usageErrorf("the lists make more than %d combinations", maxTrials)
		}
		before, valuesBefore := trials, values
		trials, values = nil, nil
		for i, t := range before {
			for _, text := range a.values {
				if err := a.set(&t, text); err != nil {
					return nil, nil, usageErrorf("invalid value %q for %s: %w", text, a.flag(), err)
				}
				trials, values = append(trials, t), append(values, append(slices.Clone(valuesBefore[i]), text))
			}
		}
	}
	return trials, values, nil
}

func groupFlag(cmd *cobra.Command, dst **regexp.Regexp) {
	patternFlag(cmd, dst, "group-pattern", "keep together the files whose paths have the same first (group), such as a writer")
}

func groupBy(pattern *regexp.Regexp) func(string) (string, error) {
	if pattern == nil {
		return nil
	}
	return func(source string) (string, error) {
		if match := pattern.FindStringSubmatch(source); match != nil {
			return match[1], nil
		}
		return "", fmt.Errorf("its name does not match the group pattern %s", pattern)
	}
}
