// Package automaton holds finite automata over strings of any alphabet, and
// measures the edit distance from a string to the language of one.
//
// An [Automaton] may be nondeterministic and may have cycles. It comes from a
// learner, from [New] or from [ReadATT]. [Automaton.Accepts] tests membership,
// [Automaton.Distances] gives the exact Levenshtein distance from strings to the
// language, and [Automaton.Nearest] the edits behind a distance. Many strings at
// once are measured faster than one by one.
//
// The learners in packages ttss and ecgi infer an automaton for each class. They
// count how often each arc is taken, which gives the probabilities of
// [Automaton.Choices].
package automaton

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/sample"
)

// A State is known by its index. The start is state 0.
type State struct {
	Final bool
	// Stops counts the training strings that ended here.
	Stops int
}

// An Arc leads from state to state by a symbol, given by its number in the alphabet.
type Arc struct {
	From, To, Symbol int32
	// Count is how often the training strings took the arc.
	Count int
}

// An Automaton never changes, so any number of goroutines may share it. The zero
// value has no start state, and is of no use.
type Automaton struct {
	alphabet *infer.Alphabet
	states   []State
	arcs     []Arc
	firstArc []int32 // by state, and one more
	// plan is compact: it can measure, but not align.
	plan func() *trellis.Plan
}

// New returns an automaton, which takes over the alphabet and the states. Arcs
// that differ only in their counts become one, with the sum.
func New(alphabet *infer.Alphabet, states []State, arcs []Arc) (*Automaton, error) {
	if alphabet == nil {
		return nil, errors.New("an automaton needs an alphabet")
	}
	if len(states) == 0 {
		return nil, errors.New("an automaton needs a start state")
	}
	within := func(i int32, n int) bool { return i >= 0 && int(i) < n }
	for _, arc := range arcs {
		if !within(arc.From, len(states)) || !within(arc.To, len(states)) || !within(arc.Symbol, len(alphabet.Symbols())) {
			return nil, fmt.Errorf("the arc from state %d to %d by symbol %d names a state or symbol that does not exist", arc.From, arc.To, arc.Symbol)
		}
	}
	a := &Automaton{alphabet: alphabet, states: states}
	a.setArcs(arcs)
	a.plan = sync.OnceValue(func() *trellis.Plan { return a.newPlan().Compact() })
	return a, nil
}

// setArcs groups arcs by state with a counting sort, then sorts and merges each group.
func (a *Automaton) setArcs(arcs []Arc) {
	next := make([]int32, len(a.states)+1)
	for _, arc := range arcs {
		next[arc.From+1]++
	}
	for q := range a.states {
		next[q+1] += next[q]
	}
	grouped := make([]Arc, len(arcs))
	for _, arc := range arcs {
		grouped[next[arc.From]] = arc
		next[arc.From]++
	}
	compare := func(x, y Arc) int { return cmp.Or(cmp.Compare(x.Symbol, y.Symbol), cmp.Compare(x.To, y.To)) }
	merged, start := grouped[:0], int32(0)
	a.firstArc = make([]int32, 1, len(a.states)+1)
	for _, end := range next[:len(a.states)] {
		slices.SortFunc(grouped[start:end], compare)
		for i, arc := range grouped[start:end] {
			if i > 0 && compare(arc, merged[len(merged)-1]) == 0 {
				merged[len(merged)-1].Count += arc.Count
			} else {
				merged = append(merged, arc)
			}
		}
		a.firstArc, start = append(a.firstArc, int32(len(merged))), end
	}
	a.arcs = merged
	if len(merged) < len(grouped) {
		a.arcs = slices.Clone(merged)
	}
}

// Alphabet returns the alphabet. The caller must not change it.
func (a *Automaton) Alphabet() *infer.Alphabet { return a.alphabet }

// States returns the states. The caller must not change them.
func (a *Automaton) States() []State { return a.states }

// Arcs returns the arcs, sorted by From, Symbol and To. The caller must not change them.
func (a *Automaton) Arcs() []Arc { return a.arcs }

// ArcsFrom returns the part of [Automaton.Arcs] that leaves a state.
func (a *Automaton) ArcsFrom(state int32) []Arc {
	return a.arcs[a.firstArc[state]:a.firstArc[state+1]]
}

// Reachable returns the states that the start reaches, breadth first and in the
// order of the arcs.
func (a *Automaton) Reachable() []int32 {
	order, seen := []int32{0}, make([]bool, len(a.states))
	seen[0] = true
	for i := 0; i < len(order); i++ {
		for _, arc := range a.ArcsFrom(order[i]) {
			if !seen[arc.To] {
				order, seen[arc.To] = append(order, arc.To), true
			}
		}
	}
	return order
}

// Accepts reports whether s is in the language.
func (a *Automaton) Accepts(s sample.String) bool {
	active, next := []int32{0}, []int32(nil)
	for _, symbol := range a.alphabet.Encode(nil, s) {
		next = next[:0]
		for _, q := range active {
			for _, arc := range a.ArcsFrom(q) {
				if arc.Symbol == symbol {
					next = append(next, arc.To)
				}
			}
		}
		slices.Sort(next)
		active, next = slices.Compact(next), active
	}
	return slices.ContainsFunc(active, func(q int32) bool { return a.states[q].Final })
}

// Stop is the To and the Symbol of the choice to end a string in a final state.
const Stop = -1

// unseenCount stands for the count of a choice that no training string made,
// such as stopping in a state that is final only by its suffix.
const unseenCount = 0.5

// Choices yields, state by state, each arc and then, for a final state, an arc to
// [Stop]. With each comes its probability: its share of the state's counts, in
// which a count of 0 is taken as one half.
func (a *Automaton) Choices() iter.Seq2[Arc, float64] {
	weigh := func(count int) float64 { return max(unseenCount, float64(count)) }
	return func(yield func(Arc, float64) bool) {
		for q, state := range a.states {
			arcs, total := a.ArcsFrom(int32(q)), 0.0
			for _, arc := range arcs {
				total += weigh(arc.Count)
			}
			if state.Final {
				total += weigh(state.Stops)
			}
			for _, arc := range arcs {
				if !yield(arc, weigh(arc.Count)/total) {
					return
				}
			}
			if state.Final && !yield(Arc{int32(q), Stop, Stop, state.Stops}, weigh(state.Stops)/total) {
				return
			}
		}
	}
}
