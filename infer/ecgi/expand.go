package ecgi

import (
	"slices"

	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/stringmodel"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

func (m *Model) inferClass(old stringmodel.Class, samples []*sample.Sample, next func() error) (stringmodel.Class, error) {
	if err := m.order.Sort(samples); err != nil {
		return stringmodel.Class{}, err
	}
	g := newGrammar(old.Automaton)
	if g.plan.ArcsOnCycles() > 0 {
		return stringmodel.Class{}, wire.ErrDamaged
	}
	alphabet := old.Automaton.Alphabet()
	var word []int32
	for _, s := range samples {
		if err := next(); err != nil {
			return stringmodel.Class{}, err
		}
		word = alphabet.Encode(word[:0], s.String)
		g.expand(word)
	}
	a, err := automaton.New(alphabet, g.states, g.arcs)
	return stringmodel.Class{Automaton: a}, err
}

// skipCost is the cost, while learning, of passing over an arc; other edits cost 1.
// Each bypass admits shorter strings, and a short string is near to everything. From
// 50,000 MNIST digits, 2 gives 96.2% on validation digits and 1 gives 94.2%.
const skipCost = 2

// A grammar is an automaton that grows.
type grammar struct {
	states []automaton.State
	// arcs lists an arc again each time that a string takes it.
	arcs    []automaton.Arc
	plan    *trellis.Plan
	costs   *trellis.Costs
	aligner trellis.Aligner
}

func newGrammar(a *automaton.Automaton) *grammar {
	costs := trellis.Levenshtein(a.Alphabet())
	costs.Insert = slices.Repeat([]uint32{skipCost}, len(a.Alphabet().Symbols()))
	return &grammar{
		states: slices.Clone(a.States()),
		arcs:   slices.Clone(a.Arcs()),
		plan:   stringmodel.NewPlan(a, false),
		costs:  costs,
	}
}

// expand makes the grammar accept a word. It cuts the word's alignment into runs
// that end at a matched state or with the stop, and takes them from the last, as
// [trellis.Plan.Branch] asks.
func (g *grammar) expand(word []int32) {
	moves := g.aligner.Align(g.plan, g.costs, word)
	if moves == nil {
		// The first word has nothing to be aligned to.
		stop := trellis.Move{Op: trellis.Stop, Arc: trellis.Arc{To: trellis.End, Symbol: trellis.None}, At: len(word)}
		g.plan.Branch(g.plan.Tail(), g.addChain(0, word, stop))
		return
	}
	for end := len(moves); end > 0; {
		start := end - 1
		for start > 0 && !rejoins(moves[:start]) {
			start--
		}
		run := moves[start:end]
		first, last := run[0], run[len(run)-1]
		if chain := g.addChain(first.From, word[first.At:last.At], last); len(run) > 1 {
			takesArc := func(m trellis.Move) bool { return m.Op != trellis.Delete }
			g.plan.Branch(run[slices.IndexFunc(run, takesArc)], chain)
		}
		end = start
	}
}

// rejoins reports whether moves end at a matched state. After an error that takes
// two matches in a row: a small alphabet gives so many single ones by chance that
// the language would soon take in other classes. On NIST validation digits this
// gives 97.6%, and a single match 96.7%.
func rejoins(moves []trellis.Move) bool {
	last := len(moves) - 1
	return moves[last].Op == trellis.Match && (last == 0 || moves[last-1].Op == trellis.Match)
}

// addChain counts a path from a state through a new state for each unmatched
// symbol, and from there to where the last move leads. With no such symbols it is
// a bypass, or the very arc of that move.
func (g *grammar) addChain(from int32, unmatched []int32, last trellis.Move) []trellis.Arc {
	var chain []trellis.Arc
	for _, symbol := range unmatched {
		to := int32(len(g.states))
		g.states = append(g.states, automaton.State{})
		chain, from = append(chain, trellis.Arc{From: from, To: to, Symbol: symbol}), to
	}
	chain = append(chain, trellis.Arc{From: from, To: last.To, Symbol: last.Symbol})
	for _, arc := range chain {
		if arc.To == trellis.End {
			g.states[arc.From].Final = true
			g.states[arc.From].Stops++
		} else {
			g.arcs = append(g.arcs, automaton.Arc{From: arc.From, To: arc.To, Symbol: arc.Symbol, Count: 1})
		}
	}
	return chain
}
