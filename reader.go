package glyphgram

import (
	"errors"
	"fmt"
	"image"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

var errNoExtractor = errors.New("the model was learned from plain strings or trees, so it cannot read images")

// A reader is the working memory with which one goroutine classifies.
type reader struct {
	model      *Model
	extractor  *extract.Extractor // nil if the model reads no images
	classifier infer.Classifier
	glancer    infer.Glancer // the classifier, if it is one

	// useImage leaves in used what readImage returns. A closure made for each image would allocate.
	useImage func(image.Image) error
	used     *sample.Sample

	// Samples that no glance settled wait here, to be classified together.
	waiting []sample.Sample
	places  []int // of each in its batch
	// Memory for the next sample to wait, and for all before it.
	extracted []sample.Sample
	verdicts  []infer.Verdict
}

func (m *Model) borrowReader() *reader {
	if r, ok := m.readers.Get().(*reader); ok {
		return r
	}
	r := &reader{model: m, classifier: m.automata.NewClassifier()}
	r.glancer, _ = r.classifier.(infer.Glancer)
	if m.extractor != "" {
		r.extractor = newExtractor(m.settings)
	}
	r.useImage = func(img image.Image) (err error) {
		r.used, err = r.readImage(img)
		return err
	}
	return r
}

// classify sets out[i].Result or errs[i] for each i, for which read calls readItem
// or readImage.
func (r *reader) classify(out []Prediction, errs []error, read func(i int) (*sample.Sample, error)) {
	r.waiting, r.places = r.waiting[:0], r.places[:0]
	for i := range out {
		next := len(r.waiting)
		if next == len(r.extracted) {
			r.extracted, r.verdicts = append(r.extracted, sample.Sample{}), append(r.verdicts, infer.Verdict{})
		}
		s, err := read(i)
		switch {
		case errors.Is(err, ink.ErrNoInk):
			out[i].Undecided = NoInk
		case err != nil:
			errs[i] = err
		case s == nil:
			out[i].Result, errs[i] = r.model.result(&r.verdicts[next])
		default:
			r.waiting, r.places = append(r.waiting, *s), append(r.places, i)
		}
	}
	r.classifier.Classify(r.waiting, r.verdicts[:len(r.waiting)])
	for j, i := range r.places {
		out[i].Result, errs[i] = r.model.result(&r.verdicts[j])
	}
}

// readItem is like readImage, for an item that may also be a sample.
func (r *reader) readItem(item source.Item) (*sample.Sample, error) {
	if item.Sample != nil {
		return item.Sample, r.model.checkExtractor(item.Sample)
	}
	err := item.WithImage(r.useImage)
	return r.used, err
}

// readImage returns the image's sample, or nil if a glance has already set its verdict.
func (r *reader) readImage(img image.Image) (*sample.Sample, error) {
	if r.extractor == nil {
		return nil, errNoExtractor
	}
	s, verdict := &r.extracted[len(r.waiting)], &r.verdicts[len(r.waiting)]
	if err := r.extractor.Glance(img, s); err != nil || r.glancer == nil {
		return s, err
	}
	if r.glancer.Glance(s, verdict) {
		return nil, nil
	}
	r.extractor.Complete(s)
	return s, nil
}

// checkExtractor refuses a sample that other settings than the model's made.
func (m *Model) checkExtractor(s *sample.Sample) error {
	if s.Extractor == "" || m.extractor == "" || sameExtractor(s.Extractor, m.extractor) {
		return nil
	}
	return fmt.Errorf("it was extracted with %s, but the model's samples with %s", s.Extractor, m.extractor)
}
