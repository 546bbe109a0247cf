package automaton

import (
	"cmp"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// AppendBinary appends the model as [Decode] reads it.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	w := wire.Writer(b)
	w.Strings(m.alphabet.Symbols())
	w.Strings(m.labels)
	for _, class := range m.classes {
		class.Automaton.write(&w)
		w.Bytes(class.Notes)
	}
	w.Bool(m.stochastic())
	if m.stochastic() {
		m.errors.write(&w)
	}
	return w, nil
}

// Decode reads what [Model.AppendBinary] wrote.
func Decode(data []byte) (*Model, error) {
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

func (a *Automaton) write(w *wire.Writer) {
	w.Int(len(a.states))
	for q, state := range a.states {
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
func readAutomaton(r *wire.Reader, alphabet *infer.Alphabet) (*Automaton, error) {
	states := make([]State, r.Len())
	arcs := make([]Arc, 0, len(states))
	for q := range states {
		if states[q].Final = r.Bool(); states[q].Final {
			states[q].Stops = r.Int()
		}
		for range r.Len() {
			symbol, to := r.Below(len(alphabet.Symbols())), r.Below(len(states))
			arcs = append(arcs, Arc{int32(q), int32(to), int32(symbol), r.Int()})
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	a, err := New(alphabet, states, arcs)
	if err == nil && !slices.ContainsFunc(a.Reachable(), func(q int32) bool { return states[q].Final }) {
		return nil, ErrEmptyLanguage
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
