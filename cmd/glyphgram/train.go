package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/infer"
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
			if err := b.checkOutputs(inputs, output); err != nil {
				return err
			}
			items := b.read(cmd.Context(), inputs, output)
			learn := func(ctx context.Context, items glyphgram.Items, job glyphgram.Job) (*glyphgram.Model, error) {
				return glyphgram.Train(ctx, items, glyphgram.TrainOptions{Extractor: settings.Extractor, Learner: settings.Learner, Job: job})
			}
			if from != "" {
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
				b.progress.stop()
				warnOfOneClass(model)
				return model.Encode(w)
			}))
		},
	}
	fileFlag(cmd, &output, "output", "o", "the `MODEL` file to write", "a model")
	require(cmd, "output")
	pathFlag(cmd, &from, "from", "", "add to this TTSS or ECGI `MODEL`, with its settings")
	registerSettings(cmd, &settings, slices.Concat(learnerSettings, extractorSettings))
	b.register(cmd)
	return cmd
}

func warnOfOneClass(model *glyphgram.Model) {
	if classes := model.Classes(); len(classes) == 1 && model.Scale() == infer.Probability {
		warn(fmt.Sprintf("all samples have the label %q, so the model has no other answer; "+
			"give each class a folder or a label, or use --learner ttss for the distance to one language", classes[0]))
	}
}

// loadBase reads the model to add to, and refuses settings other than its own.
func loadBase(cmd *cobra.Command, path string) (*glyphgram.Model, error) {
	model, err := loadModel(path)
	if err != nil {
		return nil, err
	}
	own := factsByName(model.Summary().Settings)
	own["learner"] = model.Algorithm()
	if extractor, ok := model.Extractor(); ok {
		maps.Copy(own, extractor.Given())
	}
	for _, s := range slices.Concat(learnerSettings, extractorSettings) {
		if flag := cmd.Flags().Lookup(s.name); flag.Changed && flag.Value.String() != fmt.Sprint(own[s.key()]) {
			return nil, usageErrorf("%s %s does not apply with --from: the model keeps its own settings", s.flag(), flag.Value)
		}
	}
	return model, nil
}
