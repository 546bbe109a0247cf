package glyphgram

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// An Explanation shows how a model came to its answer.
type Explanation struct {
	// Result ranks every class.
	Result
	Scale infer.Scale
	// Sketch holds the sample, and the stages from the image to it if there was one.
	// It is nil, and the fields below are zero, if the answer came before any sample.
	Sketch *extract.Sketch
	// Best is the class that scored best, and Rival the one that it is compared
	// with. They are the same for a model of one class.
	Best, Rival Score
	// Reason is the case for Best against Rival. Where it is made of edits,
	// RivalReason has those that Rival needs.
	Reason, RivalReason infer.Reason
}

// Explain classifies an image and says why its best class beat a rival, which is
// the runner-up if rival is "" or the best class itself. An image with no ink gives ink.ErrNoInk.
func (m *Model) Explain(img image.Image, rival string) (*Explanation, error) {
	if img == nil {
		return nil, errNilImage
	}
	if m.glyph == nil {
		return nil, errNoGlyphPart
	}
	settings, ok := m.Extractor()
	if !ok {
		return nil, errNoExtractor
	}
	sketch, err := m.glyph.newExtractor(settings).Sketch(img)
	if err != nil {
		if result, other := m.unextracted(err); other == nil && result.Undecided != NoInk {
			return &Explanation{Result: result, Scale: m.Scale()}, nil
		}
		return nil, err
	}
	return m.explain(sketch, rival)
}

// ExplainSample is like [Model.Explain], for a string or tree.
func (m *Model) ExplainSample(s *sample.Sample, rival string) (*Explanation, error) {
	if m.glyph == nil {
		return nil, errNoGlyphPart
	}
	return m.explain(&extract.Sketch{Sample: *m.glyph.read(s)}, rival)
}

func (m *Model) explain(sketch *extract.Sketch, rival string) (*Explanation, error) {
	labels := m.glyph.automata.Classes()
	options := m.options
	options.Top = len(labels)
	ranking, err := m.With(options)
	if err != nil {
		return nil, err
	}
	e := &Explanation{Scale: m.glyph.scale, Sketch: sketch}
	if e.Result, err = ranking.ClassifySample(&sketch.Sample); err != nil {
		return nil, err
	}
	if len(e.Ranking) == 0 {
		return nil, settingsErrorf("none of the classes that may be answered has any ink")
	}
	place := min(1, len(e.Ranking)-1)
	if rival != "" {
		named := slices.IndexFunc(e.Ranking, func(s Score) bool { return s.Label == rival })
		if named < 0 {
			return nil, settingsErrorf("the model has no class %q", rival)
		}
		place = max(place, named)
	}
	e.Best, e.Rival = e.Ranking[0], e.Ranking[place]

	best, other := slices.Index(labels, e.Best.Label), slices.Index(labels, e.Rival.Label)
	if e.Reason, err = m.glyph.automata.Explain(&sketch.Sample, best, other); err == nil && e.Reason.Nearest != nil {
		e.RivalReason, err = m.glyph.automata.Explain(&sketch.Sample, other, best)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}
