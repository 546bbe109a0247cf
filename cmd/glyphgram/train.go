package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
)

func newTrain() *cobra.Command {
	var (
		b            batch
		settings     trial
		output, from string
	)
	cmd := &cobra.Command{
		Use:   "train INPUT... -o MODEL",
		Short: "Learn a model from labelled images or samples",
		Long: `Train learns a model from labelled images, strings or trees. The defaults are
the most accurate, from one example of each class upwards.`,
		Example: `  glyphgram train drawings/ -o symbols.model
  glyphgram train digits.zip --learner ttss -k 4 -r 5 --per-class 200 -o ttss.model
  glyphgram train more-digits/ --from ttss.model -o ttss.model
  glyphgram train digits.zip --learner ecgi --features quadtree -o trees.model`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if err := checkOutput(output, inputs...); err != nil {
				return err
			}
			if isStdout(output) && output != "-" {
				return usageErrorf("-o needs the name of a file")
			}
			items := b.count(b.read(cmd.Context(), inputs, output))
			learn := func(ctx context.Context, items glyphgram.Items, job glyphgram.Job) (*glyphgram.Model, error) {
				return glyphgram.Train(ctx, items, glyphgram.TrainOptions{Extractor: settings.Extractor, Learner: settings.Learner, Job: job})
			}
			if cmd.Flags().Changed("from") {
				base, err := loadBase(cmd, from)
				if err != nil {
					return err
				}
				learn = base.Extend
			}
			// The output is opened first, so that a wrong path costs no training.
			return b.finish(writeOutput(output, func(w io.Writer) error {
				model, err := learn(cmd.Context(), items, b.job())
				if err != nil {
					return err
				}
				return model.Encode(w)
			}))
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `MODEL` file to write")
	require(cmd, "output")
	cmd.Flags().StringVar(&from, "from", "", "add to this TTSS or ECGI `MODEL`, with its settings")
	registerSettings(cmd, &settings, slices.Concat(learnerSettings, extractorSettings))
	b.register(cmd)
	return cmd
}

func loadBase(cmd *cobra.Command, path string) (*glyphgram.Model, error) {
	model, err := glyphgram.Load(path)
	if err != nil {
		return nil, err
	}
	for _, s := range slices.Concat(learnerSettings, extractorSettings) {
		flag := cmd.Flags().Lookup(s.name)
		if flag.Changed && (s.name != "learner" || flag.Value.String() != string(model.Algorithm())) {
			return nil, usageErrorf("--%s does not apply with --from: the model keeps its own settings", s.name)
		}
	}
	return model, nil
}
