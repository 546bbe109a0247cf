package glyphgram

import (
	"image"
	"slices"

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
}

// newSecondLook returns nil unless the model has a glyph part that gives probabilities for images.
func newSecondLook(m *Model, lineClasses []string) *secondLook {
	if m.glyph == nil || !m.glyph.readsImages() || m.glyph.scale != infer.Probability {
		return nil
	}
	s := &secondLook{classifier: m.borrowClassifier()}
	for _, label := range lineClasses {
		s.classes = append(s.classes, slices.Index(m.glyph.automata.Classes(), label))
	}
	return s
}

// The glyph part's probabilities count by the power secondWeight, and none is taken as
// less than secondFloor. Both were chosen on the ORAND training cheques.
const (
	secondWeight = 0.35
	secondFloor  = 0.003
)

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
			if factors[i] = s.look(&ink.Ink{Bits: divider.Ink(i)}); factors[i] != nil {
				reweigh(len(alike), func(j int) (*float64, float64) { return &alike[j].pooled, factors[i][alike[j].Text[i].Class] })
			}
		}
	}
	return factors
}

// look returns a factor for each class of the line part, which is 0 if the glyph part lacks it.
func (s *secondLook) look(glyph *ink.Ink) []float64 {
	c := s.classifier
	if c.extractor.ExtractInk(glyph, image.Rectangle{}, &c.given[0], func() bool { return true }) != nil {
		return nil
	}
	if c.automata.Classify(c.given[:], c.verdict[:]); c.verdict[0].Err != nil {
		return nil
	}
	factors := make([]float64, len(s.classes))
	for i, class := range s.classes {
		if class >= 0 {
			factors[i] = exact.Pow(c.verdict[0].Scores[class]+secondFloor, secondWeight)
		}
	}
	return factors
}
