package glyphgram

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"image"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

// MaxCopies is the most distorted copies of an image that [Extract] makes.
const MaxCopies = 1000

// ExtractOptions are the settings of [Extract].
type ExtractOptions struct {
	Extractor extract.Settings
	// Copies is the number of distorted copies that follow each sample, and Seed chooses them.
	Copies int
	Seed   uint64
	// Workers is the number of goroutines that work at once; 0 means one for each processor.
	Workers int
}

// Extract turns a stream of images into samples, in order. Items that already are
// samples pass through. The error is for settings that make no sense.
func Extract(ctx context.Context, items Items, options ExtractOptions) (pipeline.Stream[sample.Sample], error) {
	settings, err := options.Extractor.Resolve()
	if err != nil {
		return nil, &SettingsError{Err: err}
	}
	if options.Copies < 0 || options.Copies > MaxCopies {
		return nil, settingsErrorf("the number of distorted copies must be from 0 to %d", MaxCopies)
	}
	groups := pipeline.MapWith(ctx, items, options.Workers, func() func(source.Item) ([]sample.Sample, error) {
		extractor := newExtractor(settings)
		var buffer sample.Sample
		return func(item source.Item) ([]sample.Sample, error) {
			samples, err := options.extract(extractor, item, &buffer)
			return samples, itemError(item, err)
		}
	})
	return func(yield func(sample.Sample, error) bool) {
		for samples, err := range groups {
			if err != nil && !yield(sample.Sample{}, err) {
				return
			}
			for _, s := range samples {
				if !yield(s, nil) {
					return
				}
			}
		}
	}, nil
}

// SampleItems turns a stream of samples, such as [Extract] gives, into items for
// [Train], [Evaluate] or [Model.ClassifyAll]. A stage in between that changes a
// sample's String should drop its Views, or change them alike.
func SampleItems(samples pipeline.Stream[sample.Sample]) Items {
	return func(yield func(source.Item, error) bool) {
		for s, err := range samples {
			if !yield(source.Item{Name: s.Source, Label: s.Label, Sample: &s}, err) {
				return
			}
		}
	}
}

// extract returns an item's sample followed by its copies.
func (o ExtractOptions) extract(extractor *extract.Extractor, item source.Item, buffer *sample.Sample) ([]sample.Sample, error) {
	if item.Sample != nil {
		if o.Copies > 0 || o.Extractor != (extract.Settings{}) {
			return nil, errors.New("it is already a sample, so it cannot be extracted or distorted again")
		}
		return []sample.Sample{readySample(item)}, nil
	}
	var glyph *extract.Glyph
	err := item.WithImage(func(img image.Image) (err error) {
		if o.Copies == 0 {
			return extractor.Extract(img, buffer)
		}
		if glyph, err = extractor.Glyph(img); err == nil {
			extractor.Describe(glyph, buffer)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	samples := make([]sample.Sample, 1+o.Copies)
	for n := range samples {
		if n > 0 {
			// The seed comes from the item, not its place, so that shards agree with a whole run.
			seed := fnv.New64a()
			fmt.Fprintln(seed, o.Seed, n, item.Path)
			extractor.Distort(glyph, seed.Sum64(), buffer)
		}
		samples[n] = buffer.Clone()
		samples[n].Source, samples[n].Label, samples[n].Copy = item.Name, item.Label, n
	}
	return samples, nil
}

// readySample returns the sample of an item that has one, under the item's label.
func readySample(item source.Item) sample.Sample {
	s := *item.Sample
	s.Label = item.Label
	return s
}

// newExtractor returns an extractor for settings that have been resolved.
func newExtractor(resolved extract.Settings) *extract.Extractor {
	extractor, err := extract.New(resolved)
	if err != nil {
		panic("glyphgram: resolved settings were refused: " + err.Error())
	}
	return extractor
}

// sameExtractor reports whether two resolved settings make the same samples from the same ink.
func sameExtractor(a, b extract.Settings) bool {
	a.Ink = b.Ink
	return a == b
}
