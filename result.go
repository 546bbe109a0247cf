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

func (m *Model) result(verdict *infer.Verdict) (Result, error) {
	if verdict.Err != nil {
		return Result{}, verdict.Err
	}
	var result Result
	if m.scale == infer.Distance {
		result.Distance = slices.Min(verdict.Scores)
	} else {
		result.Confidence = slices.Max(verdict.Scores)
	}
	labels := m.automata.Classes()
	switch {
	case verdict.Class == infer.Tie:
		result.Undecided = Tie
	case result.Confidence < m.options.MinConfidence:
		result.Undecided = LowConfidence
	default:
		result.Label = labels[verdict.Class]
	}
	if m.options.Top > 0 {
		for _, class := range m.rank(verdict)[:min(m.options.Top, len(labels))] {
			result.Ranking = append(result.Ranking, Score{labels[class], verdict.Scores[class]})
		}
	}
	return result, nil
}

// rank returns the classes from best to worst.
func (m *Model) rank(verdict *infer.Verdict) []int {
	classes := make([]int, 0, len(verdict.Scores))
	// The winner goes first, since the tie rule may have chosen it among equals.
	if verdict.Class != infer.Tie {
		classes = append(classes, verdict.Class)
	}
	for class := range verdict.Scores {
		if class != verdict.Class {
			classes = append(classes, class)
		}
	}
	slices.SortStableFunc(classes, func(a, b int) int {
		if m.scale == infer.Probability {
			a, b = b, a
		}
		return cmp.Compare(verdict.Scores[a], verdict.Scores[b])
	})
	return classes
}
