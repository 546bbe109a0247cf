package glyphgram

import (
	"cmp"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A Result is a model's answer for one image or sample.
type Result struct {
	// Label is the class, or "" if the answer is undecided.
	Label string
	// Undecided says why there is no label.
	Undecided Undecided
	// Confidence is the probability that the best class is right. It is 0 from a
	// model that scores by distance.
	Confidence float64
	// Distance is the edit distance to the best class, from a model that scores by distance.
	Distance float64
	// Ranking lists the best classes first, as many as [ClassifyOptions.Top] asks for.
	Ranking []Score
}

// Undecided is a reason for giving no label.
type Undecided string

// The reasons for giving no label.
const (
	NoInk         Undecided = "no ink"
	SeveralGlyphs Undecided = "several glyphs"
	NoClass       Undecided = "no known class"
	Tie           Undecided = "tie"
	LowConfidence Undecided = "low confidence"
)

// A Score is the probability of a class or the distance to it, as [Model.Scale] tells.
type Score struct {
	Label string
	Value float64
}

// A Prediction is the result for an item of a stream.
type Prediction struct {
	Item source.Item
	Result
}

// Right reports whether the result is the item's own label.
func (p Prediction) Right() bool { return p.Undecided == "" && p.Label == p.Item.Label }

// Sureness orders the results of one model, surest highest. It is the confidence,
// or else the lead in distance over the runner-up where the ranking shows one.
func (r Result) Sureness() float64 {
	if r.Confidence == 0 && len(r.Ranking) > 1 {
		return r.Ranking[1].Value - r.Ranking[0].Value
	}
	return r.Confidence
}

// reasons has the reason for each class of a verdict that is no real class.
var reasons = map[int]Undecided{infer.Tie: Tie, infer.NoClass: NoClass, infer.SeveralGlyphs: SeveralGlyphs}

// result words a verdict, whose scores it may change, as the options ask.
func (m *Model) result(verdict *infer.Verdict) (Result, error) {
	if verdict.Err != nil {
		return Result{}, verdict.Err
	}
	if m.excluded != nil {
		restrict(verdict, m.excluded, m.glyph.scale)
	}
	var result Result
	if m.glyph.scale == infer.Distance {
		result.Distance = slices.Min(verdict.Scores)
	} else {
		result.Confidence = slices.Max(verdict.Scores)
	}
	labels := m.glyph.automata.Classes()
	switch {
	case verdict.Class < 0:
		result.Undecided = reasons[verdict.Class]
	case result.Confidence < m.options.MinConfidence:
		result.Undecided = LowConfidence
	default:
		result.Label = labels[verdict.Class]
	}
	if m.options.Top > 0 {
		ranked := m.rank(verdict)
		for _, class := range ranked[:min(m.options.Top, len(ranked))] {
			result.Ranking = append(result.Ranking, Score{labels[class], verdict.Scores[class]})
		}
	}
	return result, nil
}

// blankResult is the answer for an image without ink.
func (m *Model) blankResult() Result {
	label := m.glyph.blank.label
	if label == "" || len(m.options.Only) > 0 && !slices.Contains(m.options.Only, label) {
		return Result{Undecided: NoInk}
	}
	result := Result{Label: label}
	if m.glyph.scale == infer.Probability {
		result.Confidence = 1
	}
	if m.options.Top > 0 {
		result.Ranking = []Score{{label, result.Confidence}} // as a distance, 0
	}
	return result
}

// rank returns the classes from best to worst.
func (m *Model) rank(verdict *infer.Verdict) []int {
	classes := make([]int, 0, len(verdict.Scores))
	// The winner goes first, since the tie rule may have chosen it among equals.
	if verdict.Class >= 0 {
		classes = append(classes, verdict.Class)
	}
	for class := range verdict.Scores {
		if class != verdict.Class && (m.excluded == nil || !m.excluded[class]) {
			classes = append(classes, class)
		}
	}
	slices.SortStableFunc(classes, func(a, b int) int {
		if m.glyph.scale == infer.Probability {
			a, b = b, a
		}
		return cmp.Compare(verdict.Scores[a], verdict.Scores[b])
	})
	return classes
}
