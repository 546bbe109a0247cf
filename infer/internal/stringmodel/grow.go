package stringmodel

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/classes"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/sample"
)

// An Inference returns a class that has also seen samples, on the same alphabet,
// which has all their symbols. A new class comes with one state and no arcs. The
// Inference may reorder the samples, and calls next before it takes each one,
// giving up if that fails.
type Inference func(old Class, samples []*sample.Sample, next func() error) (Class, error)

const (
	// As in the paper, error rules are estimated from two strings in five,
	// against automata inferred from the other three.
	heldOut, splitPeriod = 2, 5
	// trialSymbols is about the most symbols of a class that take part in that
	// estimate, whose time grows with their square. It is some 500 chain codes.
	trialSymbols = 30_000
	// rounds is how often the held-out strings are aligned, each time under the
	// error rules of the round before.
	rounds = 2
)

// Grow returns a model that has also seen a set of strings, leaving old as it is.
// Classes are inferred in parallel.
func Grow(ctx context.Context, old *Model, set *infer.TrainingSet, inference Inference) (*Model, error) {
	g, err := newGrowth(old, set)
	if err != nil {
		return nil, err
	}
	g.inference = inference
	if old.stochastic() {
		if err := g.estimateErrors(ctx); err != nil {
			return nil, err
		}
	}
	err = g.EachClass(ctx, func(class int, next func() error) (err error) {
		g.classes[class], err = inference(g.classes[class], g.Samples[class], next)
		return err
	})
	if err != nil {
		return nil, err
	}
	return g.Model, nil
}

// A growth is a model in training.
type growth struct {
	*Model
	*classes.Training
	inference Inference
}

// newGrowth restates old on the symbols and labels of old and set together.
func newGrowth(old *Model, set *infer.TrainingSet) (*growth, error) {
	training, err := classes.NewTraining(old.labels, set, checkSample)
	if err != nil {
		return nil, err
	}
	seen := old.alphabet.Clone()
	for i := range set.Samples {
		seen.AddAll(set.Samples[i].String)
	}
	if seen.Number("") != infer.Unknown {
		return nil, errors.New("a string has an empty symbol")
	}
	// Sorting makes the model independent of which sample first brought a symbol.
	alphabet := infer.NewAlphabet(slices.Sorted(slices.Values(seen.Symbols()))...)
	g := &growth{Model: newModel(alphabet, training.Labels), Training: training}
	for class, label := range g.labels {
		c := &g.classes[class]
		if i, known := slices.BinarySearch(old.labels, label); known {
			c.Notes = old.classes[i].Notes
			c.Automaton, err = restate(old.classes[i].Automaton, alphabet)
		} else {
			c.Automaton, err = automaton.New(alphabet, make([]automaton.State, 1), nil)
		}
		if err != nil {
			return nil, err
		}
	}
	if old.stochastic() {
		g.errors = old.errors.renumbered(old.alphabet, alphabet)
	}
	return g, nil
}

// restate returns the same automaton on an alphabet that has all of its symbols.
func restate(a *automaton.Automaton, alphabet *infer.Alphabet) (*automaton.Automaton, error) {
	arcs := slices.Clone(a.Arcs())
	for i, arc := range arcs {
		arcs[i].Symbol = alphabet.Number(a.Alphabet().Symbols()[arc.Symbol])
	}
	return automaton.New(alphabet, a.States(), arcs)
}

func (counts errorCounts) renumbered(from, to *infer.Alphabet) errorCounts {
	number := func(symbol int32) int32 {
		if symbol == trellis.None {
			return symbol
		}
		return to.Number(from.Symbols()[symbol])
	}
	renumbered := errorCounts{}
	for rule, count := range counts {
		renumbered[errorRule{number(rule.meant), number(rule.written)}] = count
	}
	return renumbered
}

// A trial is a class's share in estimating the error rules.
type trial struct {
	shown  []*sample.Sample
	hidden [][]int32
	plan   *trellis.Plan
	counts errorCounts
}

func (g *growth) newTrial(samples []*sample.Sample) (t trial) {
	symbols := 1
	for _, s := range samples {
		symbols += s.String.Len()
	}
	size := min(len(samples), max(splitPeriod, len(samples)*trialSymbols/symbols))
	for i := range size {
		s := samples[i*len(samples)/size]
		if i*heldOut%splitPeriod < splitPeriod-heldOut {
			t.shown = append(t.shown, s)
		} else {
			t.hidden = append(t.hidden, g.alphabet.Encode(nil, s.String))
		}
	}
	return t
}

// estimateErrors adds to the counts of the error rules by Viterbi training. The
// automata of the trial are then dropped, so that the model's own see every string.
func (g *growth) estimateErrors(ctx context.Context) error {
	trials := make([]trial, len(g.classes))
	for class, samples := range g.Samples {
		trials[class] = g.newTrial(samples)
		g.Steps += len(trials[class].shown) + rounds*len(trials[class].hidden)
	}
	err := g.EachClass(ctx, func(class int, next func() error) error {
		c, err := g.inference(g.classes[class], trials[class].shown, next)
		if err == nil {
			trials[class].plan = NewPlan(c.Automaton, true)
		}
		return err
	})
	earlier := g.errors
	for round := 0; round < rounds && err == nil; round++ {
		costs := g.costs()
		err = g.EachClass(ctx, func(class int, next func() error) error { return trials[class].count(costs, next) })
		g.errors = maps.Clone(earlier)
		for _, t := range trials {
			for rule, count := range t.counts {
				g.errors[rule] += count
			}
		}
	}
	return err
}

func (t *trial) count(costs *trellis.Costs, next func() error) error {
	var aligner trellis.Aligner
	t.counts = errorCounts{}
	for _, word := range t.hidden {
		if err := next(); err != nil {
			return err
		}
		t.counts.addAlignment(word, aligner.Align(t.plan, costs, word))
	}
	return nil
}
