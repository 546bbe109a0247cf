package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/sample"
)

func newExtract() *cobra.Command {
	var (
		b        batch
		settings trial
		options  glyphgram.ExtractOptions
		output   string
		format   sample.Format
	)
	cmd := &cobra.Command{
		Use:   "extract INPUT... [-o FILE]",
		Short: "Turn images into samples: chain codes or trees",
		Long: `Extract writes a sample for each image, in order. Samples in JSON Lines carry
their extractor's settings, so a model trained from them classifies images.`,
		Example: `  glyphgram extract scans/ -o samples.jsonl
  glyphgram extract scans.zip --features quadtree --depth 3 --format lines
  glyphgram extract scans/ --distort 20 --shard 0/4 -o part-0.jsonl`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if cmd.Flags().Changed("seed") && options.Copies == 0 {
				return usageErrorf("--seed applies only with --distort")
			}
			if features := settings.Extractor.Features; format == sample.Abbadingo && features != "" && features != extract.Chain {
				return usageErrorf("the abbadingo format holds strings, not trees")
			}
			if err := b.checkOutputs(inputs, output); err != nil {
				return err
			}
			options.Extractor, options.Workers = settings.Extractor, b.job().Workers
			samples, err := glyphgram.Extract(cmd.Context(), b.read(cmd.Context(), inputs, output), options)
			if err != nil {
				return err
			}
			return b.writeRows(output, func(w io.Writer) error {
				writer, err := sample.NewWriter(w, format)
				if err != nil {
					return err
				}
				err = glyphgram.Each(cmd.Context(), b.job(), samples, func(s sample.Sample) error { return b.writeSample(writer, &s) })
				if err != nil {
					return err
				}
				return writer.Close()
			})
		},
	}
	outputFlag(cmd, &output)
	formatFlag(cmd, &format, &output, "the kind of file", "jsonl", "abbadingo", "lines")
	registerSettings(cmd, &settings, extractorSettings)
	cmd.Flags().IntVar(&options.Copies, "distort", 0, "follow each sample with `N` distorted copies")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "the seed `N` of the distortions")
	b.register(cmd)
	return cmd
}

// writeSample counts images, not their copies, and fails just the item that the format cannot hold.
func (b *batch) writeSample(writer *sample.Writer, s *sample.Sample) error {
	err := writer.Write(s)
	if errors.Is(err, sample.ErrCannotHold) {
		return &glyphgram.ItemError{Name: s.Source, Err: err}
	}
	if err == nil && s.Copy > 0 {
		b.tally.Done--
	}
	return err
}
