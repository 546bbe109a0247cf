package main

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

const svmlight sample.Format = "svmlight"

func newExtract() *cobra.Command {
	var (
		b             batch
		settings      trial
		options       glyphgram.ExtractOptions
		output, names string
		format        sample.Format
	)
	cmd := &cobra.Command{
		Use:   "extract INPUT... [-o FILE]",
		Short: "Turn images into samples: chain codes, trees or feature vectors",
		Long: `Extract writes a sample for each image, in order. Samples in JSON Lines carry
their extractor's settings, so a model trained from them classifies images. The
svmlight format has the counts of each sample's segments, for other learners.`,
		Example: `  glyphgram extract scans/ -o samples.jsonl
  glyphgram extract scans.zip --features quadtree --depth 3 --format lines
  glyphgram extract scans/ --format svmlight -o vectors.txt --names names.csv
  glyphgram extract scans/ --distort 20 --shard 0/4 -o part-0.jsonl`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			switch features := settings.Extractor.Features; {
			case cmd.Flags().Changed("seed") && options.Copies == 0:
				return usageErrorf("--seed applies only with --distort")
			case format == sample.Abbadingo && features != "" && features != extract.Chain:
				return usageErrorf("the abbadingo format holds strings, not trees")
			case names != "" && format != svmlight:
				return usageErrorf("--names applies only with --format svmlight")
			}
			if err := b.checkOutputs(inputs, output, names); err != nil {
				return err
			}
			options.Extractor, options.Workers = settings.Extractor, b.job().Workers
			samples, err := glyphgram.Extract(cmd.Context(), b.warnOfDoubt(b.read(cmd.Context(), inputs, output, names)), options)
			if err != nil {
				return err
			}
			return b.writeRows(output, func(w io.Writer) error {
				if format == svmlight {
					return b.writeVectors(cmd, w, samples, names)
				}
				writer, err := sample.NewWriter(w, format)
				if err != nil {
					return err
				}
				if err := b.writeSamples(cmd, samples, writer.Write); err != nil {
					return err
				}
				return writer.Close()
			})
		},
	}
	outputFlag(cmd, &output)
	formatFlag(cmd, &format, &output, "the kind of file", sample.JSONLines, sample.Abbadingo, sample.Lines, svmlight)
	fileFlag(cmd, &names, "names", "", "svmlight: also name the classes and columns in this CSV `FILE`", "csv")
	registerSettings(cmd, &settings, extractorSettings)
	cmd.Flags().IntVar(&options.Copies, "distort", 0, "follow each sample with `N` distorted copies")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "the seed `N` of the distortions")
	b.register(cmd)
	return cmd
}

// warnOfDoubt says once that the labels have two readings, which does not stop extracting.
func (b *batch) warnOfDoubt(items glyphgram.Items) glyphgram.Items {
	return func(yield func(source.Item, error) bool) {
		warned := false
		for item, err := range items {
			if doubt := item.Doubt(); doubt != nil && !warned {
				warned = true
				b.notice(doubt.Error())
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// writeSamples counts images, not their copies, and fails just the items that the format cannot hold.
func (b *batch) writeSamples(cmd *cobra.Command, samples pipeline.Stream[sample.Sample], write func(*sample.Sample) error) error {
	return glyphgram.Each(cmd.Context(), b.job(), samples, func(s sample.Sample) error {
		err := write(&s)
		if errors.Is(err, sample.ErrCannotHold) {
			return &glyphgram.ItemError{Name: s.Source, Err: err}
		}
		if err == nil && s.Copy > 0 {
			b.tally.Done--
		}
		return err
	})
}

func (b *batch) writeVectors(cmd *cobra.Command, w io.Writer, samples pipeline.Stream[sample.Sample], namesPath string) error {
	vectors := glyphgram.NewSVMLightWriter(w)
	if namesPath == "" {
		return b.writeSamples(cmd, samples, vectors.Write)
	}
	vectors.Columns = map[int]string{}
	return writeOutput(namesPath, func(w io.Writer) error {
		if err := b.writeSamples(cmd, samples, vectors.Write); err != nil {
			return err
		}
		if b.allFailed() {
			return errReported
		}
		write := table.CSV(w)
		return errors.Join(write("kind", "number", "name"), writeNames(write, "class", vectors.Classes), writeNames(write, "column", vectors.Columns))
	})
}

func writeNames(write table.Writer, kind string, names map[int]string) error {
	for _, number := range slices.Sorted(maps.Keys(names)) {
		if err := write(kind, strconv.Itoa(number), names[number]); err != nil {
			return err
		}
	}
	return nil
}
