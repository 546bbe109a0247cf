package main

import (
	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram/pipeline/source"
)

// registerInput adds the flags that say how inputs are read and labelled.
func registerInput(cmd *cobra.Command, options *source.Options) {
	countFlag(cmd, &options.PerClass, "per-class", "use only the first N of each class")
	patternFlag(cmd, &options.LabelPattern, "label-pattern", "take each label from the first (group) of this pattern in the file's path")
	cmd.Flags().StringVar(&options.LabelColumn, "label-column", "", "the `COLUMN` of a CSV with the labels: a heading, a number, first, last or none")
	pathFlag(cmd, &options.LabelFile, "labels", "", "the label `FILE` of an IDX or MIS file, or a CSV of paths that labels a folder or archive")
	cmd.Flags().Var(&value{kind: "I/N", parse: func(text string) (err error) {
		options.Shard, err = source.ParseShard(text)
		return err
	}}, "shard", "do only part I of N, counting from 0")
}
