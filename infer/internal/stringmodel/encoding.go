package stringmodel

import (
	"cmp"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// AppendBinary appends the model as [Decode] reads it.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	w := wire.Writer(b)
	w.Strings(m.alphabet.Symbols())
	w.Strings(m.labels)
	for _, class := range m.classes {
		writeAutomaton(&w, class.Automaton)
		w.Bytes(class.Notes)
	}
	w.Bool(m.stochastic())
	if m.stochastic() {
		m.errors.write(&w)
	}
	return w, nil
}

// Decode reads what [Model.AppendBinary] wrote. CheckNotes, unless nil, may refuse a class.
func Decode(data []byte, checkNotes func(Class) error) (*Model, error) {
	r := wire.NewReader(data)
	symbols, labels := r.Strings(), r.Strings()
	r.Require(len(labels) > 0 && ascending(symbols) && ascending(labels) && !slices.Contains(symbols, ""))
	m := newModel(infer.NewAlphabet(symbols...), labels)
	for class := range m.classes {
		a, err := readAutomaton(r, m.alphabet)
		if err != nil {
			return nil, wire.ErrDamaged
		}
		m.classes[class] = Class{a, slices.Clone(r.Bytes())}
		r.Require(checkNotes == nil || checkNotes(m.classes[class]) == nil)
	}
	if r.Bool() {
		m.errors = readErrorCounts(r, len(symbols))
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return m, nil
}

func ascending(list []string) bool {
	return slices.IsSorted(list) && len(slices.Compact(slices.Clone(list))) == len(list)
}

func writeAutomaton(w *wire.Writer, a *automaton.Automaton) {
	w.Int(len(a.States()))
	for q, state := range a.States() {
		if w.Bool(state.Final); state.Final {
			w.Int(state.Stops)
		}
		arcs := a.ArcsFrom(int32(q))
		w.Int(len(arcs))
		for _, arc := range arcs {
			w.Int(int(arc.Symbol))
			w.Int(int(arc.To))
			w.Int(arc.Count)
		}
	}
}

// readAutomaton refuses an automaton that accepts nothing, which no learner infers.
func readAutomaton(r *wire.Reader, alphabet *infer.Alphabet) (*automaton.Automaton, error) {
	states := make([]automaton.State, r.Len())
	arcs := make([]automaton.Arc, 0, len(states))
	for q := range states {
		if states[q].Final = r.Bool(); states[q].Final {
			states[q].Stops = r.Int()
		}
		for range r.Len() {
			symbol, to := r.Below(len(alphabet.Symbols())), r.Below(len(states))
			arcs = append(arcs, automaton.Arc{From: int32(q), To: int32(to), Symbol: int32(symbol), Count: r.Int()})
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	a, err := automaton.New(alphabet, states, arcs)
	if err == nil && !slices.ContainsFunc(a.Reachable(), func(q int32) bool { return states[q].Final }) {
		return nil, automaton.ErrEmptyLanguage
	}
	return a, err
}

// write stores symbols plus one, so that none is 0.
func (counts errorCounts) write(w *wire.Writer) {
	w.Int(len(counts))
	for _, rule := range slices.SortedFunc(maps.Keys(counts), func(a, b errorRule) int {
		return cmp.Or(cmp.Compare(a.meant, b.meant), cmp.Compare(a.written, b.written))
	}) {
		w.Int(int(rule.meant + 1))
		w.Int(int(rule.written + 1))
		w.Int(counts[rule])
	}
}

func readErrorCounts(r *wire.Reader, symbols int) errorCounts {
	counts := errorCounts{}
	for range r.Len() {
		rule := errorRule{int32(r.Below(symbols+1) - 1), int32(r.Below(symbols+1) - 1)}
		counts[rule] = r.Int()
	}
	return counts
}
