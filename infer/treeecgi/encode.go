package treeecgi

import (
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// AppendBinary appends the model in the form that [Decode] reads.
func (m *Model) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer(data)
	w.String(string(m.learner.Order))
	w.Bool(m.learner.Stochastic)
	writeTable(&w, m.learner.Substitutions)
	w.Strings(m.labels)
	for _, c := range m.classes {
		c.write(&w)
	}
	return w, nil
}

// Decode reads what [Model.AppendBinary] wrote.
func Decode(data []byte) (*Model, error) {
	r := wire.NewReader(data)
	m := &Model{learner: Learner{Order: infer.Order(r.String()), Stochastic: r.Bool(), Substitutions: readTable(r)}}
	m.labels = r.Strings()
	r.Require(m.learner.Order.Validate() == nil && len(m.labels) > 0)
	for i := 0; i < len(m.labels) && r.Err() == nil; i++ {
		r.Require(i == 0 || m.labels[i-1] < m.labels[i])
		m.classes = append(m.classes, readClass(r))
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	if m.index() != nil {
		return nil, wire.ErrDamaged
	}
	return m, nil
}

func writeTable(w *wire.Writer, table treeautomaton.Table) {
	w.Int(len(table))
	for _, pair := range table.Pairs() {
		w.String(pair.Leaf)
		w.String(pair.Symbol)
		w.Float(table[pair])
	}
}

func readTable(r *wire.Reader) treeautomaton.Table {
	table := treeautomaton.Table{}
	for range r.Len() {
		pair := treeautomaton.Pair{Leaf: r.String(), Symbol: r.String()}
		table[pair] = r.Float()
	}
	return table
}

func (c *class) write(w *wire.Writer) {
	a := c.automaton
	writeStates := func(states []treeautomaton.State) {
		w.Int(len(states))
		for _, q := range states {
			w.Int(int(q) + len(a.Labels()))
		}
	}
	w.Int(c.samples)
	w.Strings(a.Labels())
	w.Int(a.NumStates())
	writeStates(a.Finals())
	w.Int(a.NumRules())
	for rule, uses := range c.uses {
		to, children := a.Rule(rule)
		w.Int(int(to))
		writeStates(children)
		w.Int(uses)
	}
	writeTable(w, c.edits.kept)
	for _, total := range c.edits.totals() {
		w.Int(*total)
	}
}

func readClass(r *wire.Reader) *class {
	a := new(treeautomaton.Automaton)
	c := &class{automaton: a, samples: r.Int()}
	var states []treeautomaton.State
	readStates := func() []treeautomaton.State {
		states = states[:0]
		for range r.Len() {
			states = append(states, treeautomaton.State(r.Below(len(a.Labels())+a.NumStates())-len(a.Labels())))
		}
		r.Require(len(states) > 0)
		return states
	}
	for i, label := range r.Strings() {
		r.Require(a.AddSymbol(label) == ^treeautomaton.State(i))
	}
	for range r.Len() {
		a.AddState()
	}
	for _, q := range readStates() {
		a.AddFinal(q)
	}
	// A state is made with its first rule, from states that have theirs, so some tree reaches each.
	reached := func(q treeautomaton.State) bool { return q.IsSymbol() || len(a.RulesTo(q)) > 0 }
	for range r.Len() {
		to, children, uses := r.Below(a.NumStates()), readStates(), r.Int()
		if r.Err() != nil {
			return c
		}
		r.Require(uses > 0 && all(children, reached))
		a.AddRule(treeautomaton.State(to), children...)
		c.uses = append(c.uses, uses)
	}
	r.Require(r.Err() == nil && c.samples > 0 && all(a.Finals(), reached))
	c.edits.kept = readTable(r)
	for _, n := range c.edits.kept {
		r.Require(n == float64(uint32(n))) // whole numbers add up alike in any order
	}
	for _, total := range c.edits.totals() {
		*total = r.Int()
	}
	return c
}

func all(states []treeautomaton.State, holds func(treeautomaton.State) bool) bool {
	return !slices.ContainsFunc(states, func(q treeautomaton.State) bool { return !holds(q) })
}
