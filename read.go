package glyphgram

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// Read returns the text in the picture of a field. Blank paper has the empty text. A
// picture that holds something else than the model's characters is undecided, which
// is not an error. A model without a line part reads the picture as one glyph.
func (m *Model) Read(img image.Image) (Reading, error) {
	switch {
	case img == nil:
		return Reading{}, errNilImage
	case m.lines == nil:
		return m.readGlyph(img)
	}
	r := m.borrowLineReader()
	defer m.lineReaders.Put(r)
	return r.read(img), nil
}

// A Transcript is the reading of an item of a stream.
type Transcript struct {
	Item source.Item
	Reading
}

// Prediction returns the transcript with its text as a label, to be set against the item's own text.
func (t Transcript) Prediction() Prediction {
	t.Item.Label = t.Item.Text()
	return Prediction{t.Item, Result{Label: t.Text, Undecided: t.Undecided, Confidence: t.Confidence, Ranking: t.Ranking}}
}

var errNotImage = errors.New("it is a sample, not an image")

// ReadAll reads a stream of pictures, in order, on the given number of workers; 0
// means one for each processor.
func (m *Model) ReadAll(ctx context.Context, items Items, workers int) pipeline.Stream[Transcript] {
	if !m.readsPictures() {
		return func(yield func(Transcript, error) bool) { yield(Transcript{}, &SettingsError{Err: errNoExtractor}) }
	}
	return pipeline.Map(ctx, items, workers, func(item source.Item) (Transcript, error) {
		reading, err := readItem(item, m.Read)
		return Transcript{item, reading}, err
	})
}

func (m *Model) readsPictures() bool { return m.lines != nil || m.glyph.readsImages() }

// readItem returns what read makes of an item's picture. An error names the item.
func readItem[T any](item source.Item, read func(image.Image) (T, error)) (result T, err error) {
	if item.Sample != nil {
		return result, itemError(item, errNotImage)
	}
	err = item.WithImage(func(img image.Image) (err error) {
		result, err = read(img)
		return err
	})
	return result, itemError(item, err)
}

// readGlyph reads a picture by classifying it.
func (m *Model) readGlyph(img image.Image) (Reading, error) {
	result, err := m.Classify(img)
	reading := Reading{Undecided: result.Undecided, Confidence: result.Confidence, Ranking: result.Ranking}
	switch {
	case err != nil || result.Undecided != "" && result.Undecided != NoInk:
		return reading, err
	case result.Undecided == NoInk:
		return Reading{Confidence: 1}, nil
	case m.pattern != nil && !m.fitsPattern(result.Label):
		return Reading{Undecided: NoFit}, nil
	}
	reading.Text, reading.Glyphs = result.Label, []Glyph{{Label: result.Label, Confidence: result.Confidence, Box: inkBox(img, m.options.Ink)}}
	return reading, nil
}

func (m *Model) fitsPattern(label string) bool {
	class := slices.Index(m.readClasses(), label)
	return class >= 0 && m.pattern.AcceptsAlone(class)
}
