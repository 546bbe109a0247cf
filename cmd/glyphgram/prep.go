package main

import (
	"errors"
	"image"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/thin"
)

func newPrep() *cobra.Command {
	var (
		b       batch
		options glyphgram.PrepOptions
		output  string
	)
	cmd := &cobra.Command{
		Use:   "prep INPUT... -o DIR",
		Short: "Turn images into clean black-on-white PNGs or skeletons",
		Long: `Prep finds the ink in each image and writes it as a one-bit PNG, in the same
folder tree: 7/a.png stays 7/a.png, and 7/a.jpg becomes 7/a.jpg.png.

Run it again to resume. It skips what is finished, and never replaces a file
that it did not make from the same image.`,
		Example: `  glyphgram prep photos/ -o clean/
  glyphgram prep scans.zip -o skeletons/ --thin guo-hall
  glyphgram prep photos/ -o small/ --crop --deskew --size 64
  glyphgram prep pages/ -o level/ --straighten`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			return b.writeFolder(cmd.Context(), inputs, output, func(items glyphgram.Items) error {
				options.Job = b.job()
				_, _, err := glyphgram.Prep(cmd.Context(), items, output, options)
				return err
			})
		},
	}
	pathFlag(cmd, &output, "output", "o", "the `DIR` to write into")
	require(cmd, "output")
	choiceFlag(cmd, &options.Shape.Thin, "thin", "thin the ink to a skeleton by a rule", thin.Rules()...)
	cmd.Flags().BoolVar(&options.Shape.Crop, "crop", false, "cut away the paper around the ink")
	cmd.Flags().BoolVar(&options.Shape.Deskew, "deskew", false, "shear a glyph's slant away")
	cmd.Flags().BoolVar(&options.Shape.Straighten, "straighten", false, "turn a tilted page until its lines are level")
	cmd.Flags().Var(&value{kind: "N|WxH", parse: func(text string) error { return parseSize(text, &options.Shape.Size) }},
		"size", "scale to fit this many pixels, keeping the aspect")
	choiceFlag(cmd, &options.Ink, "ink", "the ink's shade", ink.Polarities()...)
	b.register(cmd)
	return cmd
}

func parseSize(text string, size *image.Point) error {
	if parseCount(text, &size.X) == nil {
		size.Y = size.X
	} else if !parsePair(text, &size.X, &size.Y) {
		return errors.New("want a size such as 64 or 64x48")
	}
	return nil
}
