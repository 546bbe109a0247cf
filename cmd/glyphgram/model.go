package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract/ink"
)

const defaultModel = "digits"

// loadModel opens a model file or a built-in model. The empty name is the default.
func loadModel(name string) (*glyphgram.Model, error) {
	if name == "" {
		return glyphgram.Digits(), nil
	}
	return glyphgram.LoadNamed(name)
}

// modelFlags choose the model that classifies, and how it answers.
type modelFlags struct {
	path    string
	options glyphgram.ClassifyOptions
}

func (f *modelFlags) register(cmd *cobra.Command) {
	names := strings.Join(glyphgram.BuiltinNames(), ", ")
	pathFlag(cmd, &f.path, "model", "m", "a `MODEL` file, or a built-in one: "+names+" (default "+defaultModel+")")
	cmd.Flags().StringSliceVar(&f.options.Only, "only", nil, "answer only with these `CLASSES`, such as 0,1,2")
	choiceFlag(cmd, &f.options.Ink, "ink", "the ink's shade, in place of the model's setting", ink.Polarities()...)
	cmd.Flags().Float64Var(&f.options.MinConfidence, "min-confidence", 0, "leave an answer undecided below this probability `P`")
}

func (f *modelFlags) load() (*glyphgram.Model, error) {
	if f.options.Only != nil && len(f.options.Only) == 0 {
		return nil, usageErrorf("--only names no class")
	}
	model, err := loadModel(f.path)
	if err != nil {
		return nil, err
	}
	return model.With(f.options)
}
