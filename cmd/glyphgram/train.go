package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/infer"
)

func newTrain() *cobra.Command {
	var (
		b            batch
		settings     trial
		output, from string
		lines        bool
	)
	cmd := &cobra.Command{
		Use:   "train INPUT... -o MODEL",
		Short: "Learn a model from labelled images or samples",
		Long: `Train learns a model from labelled images, strings or trees. The defaults are
the most accurate, from one example of each class upwards.

It finds out whether a box, rotation, size, place or slant tells the classes
apart, and says so if it does. --any-rotation=false or --keep-box=false leaves
both as given, and --shape-only rules out the other three.`,
		Example: `  glyphgram train drawings/ -o symbols.model
  glyphgram train --lines amounts/ --from digits -o amounts.model
  glyphgram train digits.zip --learner ttss -k 4 -r 5 --per-class 200 -o ttss.model
  glyphgram train more-digits/ --from ttss.model -o ttss.model
  glyphgram train digits.zip --learner ecgi --features quadtree -o trees.model`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if err := b.checkOutputs(inputs, output); err != nil {
				return err
			}
			items := b.read(cmd.Context(), inputs, output)
			learn := func(ctx context.Context, items glyphgram.Items, job glyphgram.Job) (*glyphgram.Model, error) {
				asGiven := isSwitchedOff(cmd, "any-rotation", "keep-box")
				return glyphgram.Train(ctx, items, glyphgram.TrainOptions{Extractor: settings.Extractor, AsGiven: asGiven, Learner: settings.Learner, Job: job})
			}
			if lines {
				options, err := lineOptions(cmd, settings, from)
				if err != nil {
					return err
				}
				learn = func(ctx context.Context, items glyphgram.Items, job glyphgram.Job) (*glyphgram.Model, error) {
					options.Job = job
					return glyphgram.TrainLines(ctx, items, options)
				}
			} else if from != "" {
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
	pathFlag(cmd, &from, "from", "", "add to this `MODEL`, a file or a built-in one, with its settings")
	cmd.Flags().BoolVar(&lines, "lines", false, "learn to read lines, from pictures labelled with their text or from single glyphs")
	registerSettings(cmd, &settings, trainSettings)
	b.register(cmd)
	return cmd
}

// lineOptions refuses the settings that a line model does not have.
func lineOptions(cmd *cobra.Command, t trial, from string) (options glyphgram.LineOptions, err error) {
	for _, s := range trainSettings {
		if cmd.Flags().Changed(s.name) && !slices.Contains([]string{"ink", "effort", "seed"}, s.name) {
			return options, usageErrorf("%s does not apply with --lines", s.flag())
		}
	}
	options = glyphgram.LineOptions{Ink: t.Extractor.Ink, Effort: t.Learner.Effort, Seed: t.Learner.Seed}
	if from != "" {
		options.From, err = loadModel(from)
	}
	return options, err
}

// isSwitchedOff reports whether any of the switches was given as false.
func isSwitchedOff(cmd *cobra.Command, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		flag := cmd.Flags().Lookup(name)
		on, _ := strconv.ParseBool(flag.Value.String())
		return flag.Changed && !on
	})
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
	for _, s := range trainSettings {
		if flag := cmd.Flags().Lookup(s.name); flag.Changed && flag.Value.String() != fmt.Sprint(own[s.key()]) {
			return nil, usageErrorf("%s %s does not apply with --from: the model keeps its own settings", s.flag(), flag.Value)
		}
	}
	return model, nil
}
