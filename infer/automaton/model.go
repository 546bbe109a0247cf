package automaton

import (
	"fmt"
	"io"
	"sync"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/sample"
)

// A Class is what a learner has inferred from the strings with one label.
type Class struct {
	Automaton *Automaton
	// Notes holds whatever else the learner needs in order to go on later.
	Notes []byte
}

// A Model is an automaton for each class, all on one alphabet. It implements
// [infer.Exporter].
type Model struct {
	alphabet *infer.Alphabet // sorted
	labels   []string
	classes  []Class
	errors   errorCounts // nil unless the model is stochastic
	scorer   func() *scorer
}

// NewModel returns a model with no classes, for [Grow] to start from.
func NewModel(stochastic bool) *Model {
	m := newModel(infer.NewAlphabet(), nil)
	if stochastic {
		m.errors = errorCounts{}
	}
	return m
}

func newModel(alphabet *infer.Alphabet, labels []string) *Model {
	m := &Model{alphabet: alphabet, labels: labels, classes: make([]Class, len(labels))}
	m.scorer = sync.OnceValue(m.newScorer)
	return m
}

func (m *Model) stochastic() bool { return m.errors != nil }

// Classes returns the labels, sorted.
func (m *Model) Classes() []string { return m.labels }

// Class returns the class with an index in [Model.Classes].
func (m *Model) Class(class int) Class { return m.classes[class] }

// samples returns how many strings the automaton was inferred from.
func (a *Automaton) samples() (count int) {
	for _, state := range a.states {
		count += state.Stops
	}
	return count
}

// Summary gives the sizes of the automata.
func (m *Model) Summary() infer.Summary {
	var summary infer.Summary
	if m.stochastic() {
		summary.Scale = infer.Probability
	}
	states, arcs := 0, 0
	for _, class := range m.classes {
		a := class.Automaton
		states, arcs = states+len(a.states), arcs+len(a.arcs)
		summary.Classes = append(summary.Classes, []infer.Fact{
			{Name: "samples", Value: a.samples()}, {Name: "states", Value: len(a.states)}, {Name: "arcs", Value: len(a.arcs)},
		})
	}
	summary.Settings = []infer.Fact{
		{Name: "stochastic", Value: m.stochastic()}, {Name: "symbols", Value: len(m.alphabet.Symbols())},
		{Name: "states", Value: states}, {Name: "arcs", Value: arcs},
	}
	return summary
}

func (m *Model) automaton(class int) (*Automaton, error) {
	if class < 0 || class >= len(m.classes) {
		return nil, fmt.Errorf("the model has no class number %d", class)
	}
	return m.classes[class].Automaton, nil
}

// Explain gives the nearest string of the class's language and the edits that lead
// to it. In a stochastic model that is the likeliest one, and an edit costs the
// negative natural logarithm of its probability.
func (m *Model) Explain(s *sample.Sample, class, _ int) (infer.Reason, error) {
	a, err := m.automaton(class)
	if err != nil {
		return infer.Reason{}, err
	}
	if err := checkSample(s); err != nil {
		return infer.Reason{}, err
	}
	reason := infer.Reason{Nearest: &sample.Sample{Label: m.labels[class]}}
	if m.stochastic() {
		nats := func(cost uint32) float64 { return float64(cost) / costsPerNat }
		reason.Nearest.String, reason.Edits, err = a.align(a.newPlan(true), m.costs(), s.String, nats)
	} else {
		reason.Nearest.String, reason.Edits, err = a.Nearest(s.String)
	}
	return reason, err
}

func (m *Model) costs() *trellis.Costs {
	if m.stochastic() {
		return m.errors.costs(len(m.alphabet.Symbols()))
	}
	return levenshtein(m.alphabet)
}

// Export writes the automaton of a class as [Automaton.Export] does. A stochastic
// model adds the probabilities: as they are in DOT, and as negative natural
// logarithms in AT&T text.
func (m *Model) Export(w io.Writer, class int, format infer.Format) error {
	a, err := m.automaton(class)
	if err != nil {
		return err
	}
	return a.export(w, format, m.labels[class], m.stochastic())
}
