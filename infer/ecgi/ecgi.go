// Package ecgi infers automata from strings by Rulot's error-correcting
// grammatical inference.
//
// The first string of a class becomes a chain of states. Each later one is aligned
// to its cheapest path, and each run of errors between two matched states becomes
// a new chain, or a bypass. The automaton thus accepts every string that it was
// shown, and the mixtures of their parts, but never has a cycle. The result
// depends on the order of the strings.
//
// Two choices keep the languages of different classes apart. Skipping an arc costs
// as much as two other edits while learning, and after an error a state counts as
// matched only when two symbols in a row have matched.
//
// The [Model] has an automaton for each class. The language at the least edit
// distance wins, then the one that needs the fewest substitutions, and after that
// it is a tie. In a stochastic model the greatest posterior probability wins.
package ecgi

import (
	"cmp"
	"context"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/stringmodel"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// A Learner infers an automaton for each class by ECGI. The zero value is ready.
type Learner struct {
	// Order is that in which the strings of a class are taken; by default the
	// longest comes first.
	Order infer.Order
	// Stochastic classifies by probabilities of arcs and edits, not by distance.
	Stochastic bool
}

// Validate reports an unknown order.
func (l Learner) Validate() error { return l.Order.Validate() }

// Learn returns a [*Model].
func (l Learner) Learn(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	return (&Model{stringmodel.New(l.Stochastic), cmp.Or(l.Order, infer.Descending)}).Extend(ctx, set)
}

// automata brings the methods that all string models share.
type automata = stringmodel.Model

// A Model is the ECGI automaton of each class. It implements [infer.Incremental]
// and [infer.Exporter], with the formats of [automaton.Automaton.Export].
type Model struct {
	*automata
	order infer.Order
}

// Automaton returns the automaton of a class, or nil if there is no such class.
func (m *Model) Automaton(class int) *automaton.Automaton { return m.automata.Automaton(class) }

// Extend takes the new samples, in the model's order, after the old ones. With
// [infer.Given] the automata are those that all the samples would have given at once.
func (m *Model) Extend(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	grown, err := stringmodel.Grow(ctx, m.automata, set, m.inferClass)
	if err != nil {
		return nil, err
	}
	return &Model{grown, m.order}, nil
}

// Summary gives the order and the sizes of the automata.
func (m *Model) Summary() infer.Summary {
	summary := m.automata.Summary()
	summary.Settings = append([]infer.Fact{{Name: "order", Value: string(m.order)}}, summary.Settings...)
	return summary
}

// AppendBinary appends the model as [Decode] reads it.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	body, err := m.automata.AppendBinary(nil)
	w := wire.Writer(b)
	w.String(string(m.order))
	w.Bytes(body)
	return w, err
}

// Decode reads what [Model.AppendBinary] wrote.
func Decode(data []byte) (*Model, error) {
	r := wire.NewReader(data)
	order, body := infer.Order(r.String()), r.Bytes()
	r.Require(order.Validate() == nil)
	if err := r.Close(); err != nil {
		return nil, err
	}
	model, err := stringmodel.Decode(body, nil)
	if err != nil {
		return nil, err
	}
	return &Model{model, order}, nil
}
