package glyphgram

import (
	"context"
	"image"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

// Classify names the one glyph in an image. If it holds none, several, or one
// that the model does not know, the result is undecided, which is not an error.
func (m *Model) Classify(img image.Image) (Result, error) {
	if img == nil {
		return Result{}, errNilImage
	}
	if m.glyph == nil {
		return Result{}, errNoGlyphPart
	}
	c := m.borrowClassifier()
	defer m.classifiers.Put(c)
	return c.classifyImage(img)
}

// ClassifySample names the class of a string or tree.
func (m *Model) ClassifySample(s *sample.Sample) (Result, error) {
	if m.glyph == nil {
		return Result{}, errNoGlyphPart
	}
	c := m.borrowClassifier()
	defer m.classifiers.Put(c)
	return c.classifySample(s)
}

// sharedPass is the batch size at which a pass over large automata, shared by
// the whole batch, has paid for itself.
const sharedPass = 64

// ClassifyAll classifies a stream, in order, on the given number of workers; 0
// means one for each processor.
func (m *Model) ClassifyAll(ctx context.Context, items Items, workers int) pipeline.Stream[Prediction] {
	switch {
	case m.glyph == nil:
		return func(yield func(Prediction, error) bool) { yield(Prediction{}, &SettingsError{Err: errNoGlyphPart}) }
	case m.Algorithm() == Weighted:
		return pipeline.MapWith(ctx, items, workers, m.oneByOne)
	}
	return pipeline.MapBatches(ctx, items, workers, sharedPass, func() pipeline.BatchFunc[source.Item, Prediction] {
		return m.together(ctx)
	})
}

// oneByOne returns a worker that answers each item before it looks at the next.
func (m *Model) oneByOne() func(source.Item) (Prediction, error) {
	c := m.borrowClassifier()
	var result Result
	// A closure made for each item would allocate.
	classifyImage := func(img image.Image) (err error) {
		result, err = c.classifyImage(img)
		return err
	}
	return func(item source.Item) (_ Prediction, err error) {
		if item.Sample != nil {
			result, err = c.classifySample(item.Sample)
		} else if err = item.WithImage(classifyImage); err != nil {
			result = Result{}
		}
		return Prediction{item, result}, itemError(item, err)
	}
}

// together returns a worker that extracts a whole batch, and then classifies it in one pass.
func (m *Model) together(ctx context.Context) pipeline.BatchFunc[source.Item, Prediction] {
	c := m.borrowClassifier()
	var (
		samples  []sample.Sample
		places   []int           // of each sample's item
		buffers  []sample.Sample // for the sample of the same index, if it comes from an image
		verdicts []infer.Verdict
	)
	extractNext := func(img image.Image) error { return c.extract(img, &buffers[len(samples)]) }
	sampleOf := func(item source.Item) (*sample.Sample, error) {
		if item.Sample != nil {
			return m.glyph.read(item.Sample), m.glyph.checkExtractor(item.Sample)
		}
		return &buffers[len(samples)], item.WithImage(extractNext)
	}
	return func(items []source.Item, out []Prediction, errs []error) {
		for len(buffers) < len(items) {
			buffers, verdicts = append(buffers, sample.Sample{}), append(verdicts, infer.Verdict{})
		}
		samples, places = samples[:0], places[:0]
		for i, item := range items {
			if ctx.Err() != nil {
				return // a batch of large photos takes many seconds
			}
			if s, err := sampleOf(item); err != nil {
				out[i].Result, errs[i] = m.unextracted(err)
			} else {
				samples, places = append(samples, *s), append(places, i)
			}
		}
		c.automata.Classify(samples, verdicts[:len(samples)])
		for j, i := range places {
			out[i].Result, errs[i] = m.result(&verdicts[j])
		}
		for i, item := range items {
			out[i].Item, errs[i] = item, itemError(item, errs[i])
		}
	}
}
