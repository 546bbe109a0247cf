package glyphgram

import (
	"image"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// A secondLook asks a model's glyph part about the glyphs of a line that stand alone.
type secondLook struct {
	classifier *classifier
	// classes holds, for each class of the line part, that of the glyph part or -1.
	classes []int
	labels  []string // of the line part
}

// newSecondLook returns nil unless the model has a glyph part that gives probabilities for images.
func newSecondLook(m *Model, lineClasses []string) *secondLook {
	if m.glyph == nil || !m.glyph.readsImages() || m.glyph.scale != infer.Probability {
		return nil
	}
	s := &secondLook{classifier: m.borrowClassifier(), labels: lineClasses}
	for _, label := range lineClasses {
		s.classes = append(s.classes, slices.Index(m.glyph.automata.Classes(), label))
	}
	return s
}

// The glyph part's probabilities count by the power secondWeight, and none is taken as
// less than secondFloor. Both are first guesses, not tuned.
const (
	secondWeight = 0.35
	secondFloor  = 0.003
)

// sureOfGlyph is the confidence below which the glyph part, which sees no neighbours, is not heard.
const sureOfGlyph = 0.9

// weigh shifts probability among the candidates that have as many glyphs as the first,
// whose pieces are given. It returns the factor of each class for each glyph that it looked at.
func (s *secondLook) weigh(divider *strip.Divider, pieces []strip.Piece, candidates []candidate) [][]float64 {
	var alike []*candidate
	for i := range candidates {
		if len(candidates[i].Text) == len(pieces) {
			alike = append(alike, &candidates[i])
		}
	}
	factors := make([][]float64, len(pieces))
	for i, piece := range pieces {
		const worthAsking = 0.002 // of the first's probability
		class := alike[0].Text[i].Class
		inDoubt := slices.ContainsFunc(alike, func(c *candidate) bool {
			return c.Text[i].Class != class && c.pooled > worthAsking*alike[0].pooled
		})
		if piece.Alone && inDoubt && s.classes[class] >= 0 {
			if factors[i] = s.factors(divider.Ink(i)); factors[i] != nil {
				reweigh(len(alike), func(j int) (*float64, float64) { return &alike[j].pooled, factors[i][alike[j].Text[i].Class] })
			}
		}
	}
	return factors
}

// classify returns the probability of each class of the glyph part, or nil.
func (s *secondLook) classify(glyph *bitmap.Bitmap) []float64 {
	c := s.classifier
	if c.extractor.ExtractInk(&ink.Ink{Bits: glyph}, image.Rectangle{}, &c.given[0], func() bool { return true }) != nil {
		return nil
	}
	if c.automata.Classify(c.given[:], c.verdict[:]); c.verdict[0].Err != nil {
		return nil
	}
	return c.verdict[0].Scores
}

// factors returns one for each class of the line part, which is 0 if the glyph part lacks it.
func (s *secondLook) factors(glyph *bitmap.Bitmap) []float64 {
	scores := s.classify(glyph)
	if scores == nil || slices.Max(scores) < sureOfGlyph {
		return nil
	}
	factors := make([]float64, len(s.classes))
	for i, class := range s.classes {
		if class >= 0 {
			factors[i] = exact.Pow(scores[class]+secondFloor, secondWeight)
		}
	}
	return factors
}

// mayBeOneGlyph reports whether a reading leaves room for its picture to be of one glyph.
// The glyph part finds such a glyph where the line finder may not: hair-thin, or among clutter.
func mayBeOneGlyph(reading Reading, size image.Point) bool {
	const (
		widest    = 2 // heights
		certain   = 0.995
		unsure    = 0.3
		photoRows = 200
	)
	switch {
	case size.X > widest*size.Y:
		return false
	case reading.isBlank():
		// An empty box looks like a square 0, and a picture with no edges at all has the confidence 1.
		return size.Y >= photoRows && reading.Confidence < 1
	}
	isOneToALine := len(reading.Glyphs) <= 1+strings.Count(reading.Text, "\n")
	return reading.Confidence < unsure || isOneToALine && reading.Confidence < certain
}

// reconsider classifies a whole picture. If the glyph part is sure of a class that fits,
// and the reading is another, the two compete.
func (s *secondLook) reconsider(reading Reading, img image.Image, fits func(class int) bool) Reading {
	const (
		// disputed is what is left of the confidence in a glyph that the glyph part does not know.
		disputed = 0.8
		// Either part is right about this often where it gives a text no chance.
		lineDoubt, glyphDoubt = 0.1, 0.01
	)
	result, err := s.classifier.classifyImage(img)
	if read := slices.Index(s.labels, reading.Text); result.Undecided == NoClass && read >= 0 && s.classes[read] >= 0 {
		reading.Confidence *= disputed
		for i := range reading.Ranking {
			reading.Ranking[i].Value *= disputed
		}
	}
	class := slices.Index(s.labels, result.Label)
	if err != nil || result.Confidence < sureOfGlyph || class < 0 || !fits(class) || result.Label == reading.Text {
		return reading
	}
	glyph := float64(lineDoubt * result.Confidence)
	confidence := glyph / (glyph + float64((reading.Confidence+lineDoubt)*(1-result.Confidence+glyphDoubt)))
	if confidence < 0.5 {
		return reading
	}
	lone := Reading{Text: result.Label, Confidence: confidence, Ranking: []Score{{result.Label, confidence}}}
	lone.Glyphs = []Glyph{{Label: result.Label, Confidence: confidence, Box: inkBox(img, s.classifier.model.options.Ink)}}
	for _, rival := range reading.Ranking {
		if rival.Label != result.Label {
			lone.Ranking = append(lone.Ranking, Score{rival.Label, (1 - confidence) * rival.Value})
		}
	}
	return lone
}
