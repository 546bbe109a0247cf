package main

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract/ink"
)

const defaultModel = "digits"

var builtins = map[string]func() *glyphgram.Model{defaultModel: glyphgram.Digits}

// loadModel opens a model file or else, by its name, a built-in model. The empty name is the default.
func loadModel(name string) (*glyphgram.Model, error) {
	builtin, ok := builtins[name]
	if name == "" {
		return builtins[defaultModel](), nil
	} else if !ok {
		return glyphgram.Load(name)
	}
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		if model, err := glyphgram.Load(name); !errors.Is(err, glyphgram.ErrNotModel) {
			return model, err
		}
	}
	return builtin(), nil
}

// modelFlags choose the model that classifies, and how it answers.
type modelFlags struct {
	path    string
	options glyphgram.ClassifyOptions
}

func (f *modelFlags) register(cmd *cobra.Command) {
	names := strings.Join(slices.Sorted(maps.Keys(builtins)), ", ")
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
