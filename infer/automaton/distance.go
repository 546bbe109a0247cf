package automaton

import (
	"sync"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/sample"
)

// MaxLength is 16,384, the most symbols in a string that is measured or learned
// from. It keeps every cost within 32 bits.
const MaxLength = trellis.MaxLength

// ErrEmptyLanguage is the error for a distance to an automaton that accepts nothing.
var ErrEmptyLanguage = trellis.ErrEmptyLanguage

// A batch is the working memory for measuring strings.
type batch struct {
	trellis.Batch
	search search
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// Distances returns the Levenshtein distance from each string to the language:
// the fewest insertions, deletions and substitutions that make it accepted.
func (a *Automaton) Distances(strings ...sample.String) ([]int, error) {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	b.Words = b.Words[:0]
	for _, s := range strings {
		if err := trellis.CheckLength(s); err != nil {
			return nil, err
		}
		b.Add(a.alphabet, s)
	}
	var least []uint32
	if a.suitsSearch(b.Words) {
		for _, word := range b.Words {
			least = append(least, b.search.distance(a, word))
		}
	} else {
		least = b.Measure(trellis.Levenshtein(a.alphabet), a.plan())
	}
	distances := make([]int, len(strings))
	for i, cost := range least {
		if cost == trellis.Unreachable {
			return nil, ErrEmptyLanguage
		}
		distances[i] = int(cost)
	}
	return distances, nil
}

// Nearest returns a string of the language at the least distance from s, and the
// edits that lead there, with as few substitutions among them as can be.
func (a *Automaton) Nearest(s sample.String) (sample.String, []infer.Edit, error) {
	if err := trellis.CheckLength(s); err != nil {
		return sample.String{}, nil, err
	}
	costs := trellis.FewestSubstitutions(a.alphabet, s.Len())
	return a.newPlan().Nearest(costs, a.alphabet, s, func(uint32) float64 { return 1 })
}

// newPlan relies on Stop being both trellis.End and trellis.None.
func (a *Automaton) newPlan() *trellis.Plan {
	var arcs []trellis.Arc
	for arc := range a.Choices() {
		arcs = append(arcs, trellis.Arc{From: arc.From, To: arc.To, Symbol: arc.Symbol})
	}
	return trellis.NewPlan(len(a.states), arcs)
}
