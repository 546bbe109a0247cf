package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

const maxSide = 1<<16 - 1

// registerInput adds the flags that say how inputs are read and labelled.
func registerInput(cmd *cobra.Command, options *source.Options) {
	countFlag(cmd, &options.PerClass, "per-class", "use only the first N of each class")
	patternFlag(cmd, &options.LabelPattern, "label-pattern", "take each label from the first (group) of this pattern in the file's path")
	optionalCountFlag(cmd, &options.LabelDepth, "label-depth", "the class folders lie N levels below each input: 0 for the input itself")
	cmd.Flags().StringVar(&options.LabelColumn, "label-column", "", "the `COLUMN` of a CSV with the labels: a heading, a number, first, last or none")
	pathFlag(cmd, &options.LabelFile, "labels", "", "the label `FILE` of an IDX or MIS file, or a CSV of paths that labels a folder or archive")
	optionalCountFlag(cmd, &options.HeaderRows, "header-rows", "the first N lines of a text file are titles, headings and units")
	cmd.Flags().Var(&value{kind: "WxH", parse: func(text string) error {
		if size := &options.ImageSize; !parsePair(text, &size.X, &size.Y) || max(size.X, size.Y) > maxSide {
			return errors.New("want WIDTHxHEIGHT, such as 18x32")
		}
		return nil
	}}, "image-size", "the size of the image in each row of a CSV of pixels (default: a square)")
	choiceFlag(cmd, &options.Notation, "notation", "the symbols of strings in text files", sample.InWords, sample.InCharacters)
	cmd.Flags().Var(&value{kind: "I/N", parse: func(text string) (err error) {
		options.Shard, err = source.ParseShard(text)
		return err
	}}, "shard", "do only part I of N, counting from 0")
}

// optionalCountFlag adds a flag for a number from 0 up, which is nil unless it is given.
func optionalCountFlag(cmd *cobra.Command, dst **int, name, usage string) {
	cmd.Flags().Var(&value{kind: "N", parse: func(text string) error {
		n, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return errors.New("want a whole number from 0 up")
		}
		*dst = new(int(n))
		return nil
	}}, name, usage)
}
