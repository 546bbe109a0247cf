package main

import (
	"errors"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

func newExplain() *cobra.Command {
	var (
		flags         modelFlags
		output, rival string
		lines         bool
	)
	cmd := &cobra.Command{
		Use:   "explain IMAGE [-m MODEL] [--lines] [-o FILE.svg]",
		Short: "Show each stage for one image, and why its label won",
		Long: `Explain draws the image, the ink found in it, its chain code or tree, and the
reason for its label: the vote of each piece for a weighted model, or the edits
to the nearest string or tree for the others. Without -o it prints a short text.

For a picture of several glyphs, or with --lines or --pattern, it shows what read
makes of it: where each character was read, and its rivals.`,
		Example: `  glyphgram explain seven.png -o why.svg
  glyphgram explain four.png -m ttss.model --against 4`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if err := checkOutputs(append(inputs, flags.path), output); err != nil {
				return err
			}
			const textsShown = 4
			flags.options.Top = textsShown
			model, err := flags.load()
			if err != nil {
				return err
			}
			if lines = lines || flags.options.Pattern != "" || model.Algorithm() == ""; lines && rival != "" {
				return usageErrorf("--against does not apply to a line, where each glyph has its own rivals")
			}
			reading := source.Options{Context: cmd.Context()}
			protect(&reading, cmd.Name(), inputs, []string{output})
			item, err := onlyItem(inputs[0], source.Read(reading, inputs...))
			if err != nil {
				return err
			}
			show := func(img image.Image) error {
				if img != nil && (lines || rival == "" && holdsLine(model, img)) {
					return explainLine(model, item.Name, img, output)
				}
				return explain(model, item, img, rival, output)
			}
			if item.Sample != nil {
				err = show(nil)
			} else {
				err = item.WithImage(show)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", item.Name, err)
			}
			return nil
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&lines, "lines", false, "explain what read makes of the image")
	patternOfText(cmd, &flags)
	cmd.Flags().StringVar(&rival, "against", "", "compare the winner with this `CLASS` instead of the runner-up")
	fileFlag(cmd, &output, "output", "o", "draw an SVG picture into this `FILE`", "svg")
	return cmd
}

func onlyItem(input string, items glyphgram.Items) (only source.Item, err error) {
	count := 0
	for only, err = range items {
		if count++; err != nil {
			return only, err
		} else if count > 1 {
			return only, usageErrorf("%s holds several images or samples, but explain takes one", input)
		}
	}
	if count == 0 {
		return only, errors.New(input + ": it holds no image")
	}
	return only, nil
}

// explain writes the explanation of an item's image, or of its sample if img is nil.
func explain(model *glyphgram.Model, item source.Item, img image.Image, rival, output string) (err error) {
	var e *glyphgram.Explanation
	if img == nil {
		e, err = model.ExplainSample(item.Sample, rival)
	} else {
		e, err = model.Explain(img, rival)
	}
	if errors.Is(err, ink.ErrNoInk) {
		e = new(glyphgram.Explanation)
		e.Result, err = model.Classify(img) // undecided, unless the model has a class for blank paper
	}
	if err != nil {
		return err
	}
	return writeExplanation(output, draw.ExplanationText(item.Name, e), func() (*draw.Canvas, error) { return draw.Explanation(item.Name, img, e) })
}

// holdsLine reports whether a picture has several glyphs, and the model can read them.
func holdsLine(model *glyphgram.Model, img image.Image) bool {
	result, err := model.Classify(img)
	return err == nil && result.Undecided == glyphgram.SeveralGlyphs && model.LineClasses() != nil
}

func explainLine(model *glyphgram.Model, name string, img image.Image, output string) error {
	reading, err := model.Read(img)
	if err != nil {
		return err
	}
	return writeExplanation(output, draw.ReadingText(name, reading), func() (*draw.Canvas, error) { return draw.Reading(name, img, reading) })
}

// writeExplanation prints the text, or draws the picture if there is a file for it.
func writeExplanation(output, text string, picture func() (*draw.Canvas, error)) error {
	if output == "" {
		_, err := fmt.Print(text)
		return err
	}
	canvas, err := picture()
	if err != nil {
		return err
	}
	return writeOutput(output, canvas.WriteSVG)
}
