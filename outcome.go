package glyphgram

import (
	"math"
	"slices"
)

// An Outcome is an item's label, and the model's label or its reason for giving none.
type Outcome struct {
	Actual, Predicted string
	Undecided         Undecided
}

// Outcome returns the cell of the confusion matrix in which the prediction counts.
func (p Prediction) Outcome() Outcome { return Outcome{p.Item.Label, p.Label, p.Undecided} }

// Right reports whether the answer is the item's own label.
func (o Outcome) Right() bool { return o.Undecided == "" && o.Predicted == o.Actual }

// A Suspect is an item whose answer was not its label.
type Suspect struct {
	Name string
	Outcome
	// Confidence and Distance are those of the [Result].
	Confidence, Distance float64
	// Suspicion is that of the [Prediction].
	Suspicion float64

	sureness float64 // orders equal suspicions
}

// Suspicion weighs the best other class in the ranking against the item's own
// label, from 0 to 1. For probabilities it is other/(other+own), and for distances
// own/(other+own), so it still tells them apart where both fit badly. It is 1 if
// the label is not ranked, and ½ if nothing is.
func (p Prediction) Suspicion() float64 {
	const even = 0.5
	place := slices.IndexFunc(p.Ranking, func(s Score) bool { return s.Label == p.Item.Label })
	switch {
	case len(p.Ranking) == 0:
		return even
	case place < 0:
		return 1
	case len(p.Ranking) == 1:
		return 0
	}
	first, later := p.Ranking[0].Value, p.Ranking[max(place, 1)].Value
	odds := min(first, later) / max(first, later) // of the later class, on either scale
	switch {
	case math.IsNaN(odds): // both are 0, or both infinite
		return even
	case place == 0:
		return odds / (1 + odds)
	}
	return 1 / (1 + odds)
}
