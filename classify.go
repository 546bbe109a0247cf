package glyphgram

import (
	"context"
	"errors"
	"image"
	"sync"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

// ClassifyOptions change how a model answers. They are not saved with it.
type ClassifyOptions struct {
	// Top is the number of classes to list in [Result.Ranking].
	Top int
	// MinConfidence is the confidence below which an answer is undecided.
	MinConfidence float64
	// Ink, if set, says whether ink is dark or light, in place of the model's own setting.
	Ink ink.Polarity
}

// With returns a model that shares m's automata and answers as the options say.
func (m *Model) With(options ClassifyOptions) (*Model, error) {
	switch {
	case options.Top < 0:
		return nil, settingsErrorf("cannot list the top %d classes", options.Top)
	case !(options.MinConfidence >= 0 && options.MinConfidence <= 1):
		return nil, settingsErrorf("the least confidence must be from 0 to 1, not %g", options.MinConfidence)
	case options.MinConfidence > 0 && m.scale == infer.Distance:
		return nil, settingsErrorf("a least confidence does not apply to a model that scores by distance")
	case options.Ink != "" && m.extractor == "":
		return nil, settingsErrorf("ink does not apply to a model that was not learned from images")
	}
	changed := *m
	changed.options, changed.readers = options, new(sync.Pool)
	if options.Ink != "" {
		changed.settings.Ink = options.Ink
		if _, err := changed.settings.Resolve(); err != nil {
			return nil, &SettingsError{err}
		}
	}
	return &changed, nil
}

var errNilImage = errors.New("the image is nil")

// Classify names the one glyph in an image. An image with no ink is undecided,
// which is not an error.
func (m *Model) Classify(img image.Image) (Result, error) {
	if img == nil {
		return Result{}, errNilImage
	}
	return m.classifyOne(func(r *reader) (*sample.Sample, error) { return r.readImage(img) })
}

// ClassifySample names the class of a string or tree.
func (m *Model) ClassifySample(s *sample.Sample) (Result, error) {
	return m.classifyOne(func(r *reader) (*sample.Sample, error) { return r.readItem(source.Item{Sample: s}) })
}

func (m *Model) classifyOne(read func(*reader) (*sample.Sample, error)) (Result, error) {
	r := m.borrowReader()
	defer m.readers.Put(r)
	out, errs := [1]Prediction{}, [1]error{}
	r.classify(out[:], errs[:], func(int) (*sample.Sample, error) { return read(r) })
	return out[0].Result, errs[0]
}

// sharedPass is the batch size at which a pass over large automata, shared by
// the whole batch, has paid for itself.
const sharedPass = 64

// ClassifyAll classifies a stream, in order, on the given number of workers; 0
// means one for each processor.
func (m *Model) ClassifyAll(ctx context.Context, items Items, workers int) pipeline.Stream[Prediction] {
	minBatch := sharedPass
	if m.Algorithm() == Weighted {
		minBatch = 1
	}
	return pipeline.MapBatches(ctx, items, workers, minBatch, func() pipeline.BatchFunc[source.Item, Prediction] {
		r := m.borrowReader()
		return func(items []source.Item, out []Prediction, errs []error) {
			r.classify(out, errs, func(i int) (*sample.Sample, error) {
				if err := ctx.Err(); err != nil {
					return nil, err // a batch of large photos takes many seconds
				}
				return r.readItem(items[i])
			})
			for i, item := range items {
				out[i].Item, errs[i] = item, itemError(item, errs[i])
			}
		}
	})
}
