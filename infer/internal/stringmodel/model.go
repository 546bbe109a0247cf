// Package stringmodel is the model that the string learners share: an automaton
// for each class, and all that is done with them but inferring one.
//
// It classifies as in section 6 of Ruiz, España and García, "Locally Threshold
// Testable Languages in Strict Sense: Application to the Inference Problem". The
// nearest language wins, then the one that needs the fewest substitutions, and
// after that it is a tie. In a stochastic model the greatest posterior wins.
package stringmodel

import (
	"cmp"
	"io"
	"sync"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/classes"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/sample"
)

// A Class is what a learner has inferred from the strings with one label.
type Class struct {
	Automaton *automaton.Automaton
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

// New returns a model with no classes, for [Grow] to start from.
func New(stochastic bool) *Model {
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

// Symbols returns the alphabet, sorted. The caller must not change it.
func (m *Model) Symbols() []string { return m.alphabet.Symbols() }

// Knows reports whether a symbol is in the alphabet.
func (m *Model) Knows(symbol string) bool { return m.alphabet.Number(symbol) != infer.Unknown }

// Automaton returns the automaton of a class, or nil if there is no such class.
func (m *Model) Automaton(class int) *automaton.Automaton {
	if classes.Check(m.labels, class) != nil {
		return nil
	}
	return m.classes[class].Automaton
}

func (m *Model) sizes() []classes.Size {
	sizes := make([]classes.Size, len(m.classes))
	for i, class := range m.classes {
		sizes[i] = classes.Size{States: len(class.Automaton.States()), Transitions: len(class.Automaton.Arcs())}
		for _, state := range class.Automaton.States() {
			sizes[i].Samples += state.Stops
		}
	}
	return sizes
}

// Summary gives the sizes of the automata.
func (m *Model) Summary() infer.Summary {
	return classes.Summary(m.stochastic(), infer.Fact{Name: "symbols", Value: len(m.alphabet.Symbols())}, "arcs", m.sizes())
}

func checkSample(s *sample.Sample) error {
	if s.IsTree() {
		return infer.ErrWantString
	}
	return trellis.CheckLength(s.String)
}

// Explain gives the nearest string of the class's language and the edits that lead
// to it. In a stochastic model that is the likeliest one, and an edit costs the
// negative natural logarithm of its probability.
func (m *Model) Explain(s *sample.Sample, class, _ int) (infer.Reason, error) {
	if s == nil {
		return infer.Reason{}, classes.ErrNoSample
	}
	err := cmp.Or(classes.Check(m.labels, class), checkSample(s))
	if err != nil {
		return infer.Reason{}, err
	}
	a := m.classes[class].Automaton
	reason := infer.Reason{Nearest: &sample.Sample{Label: m.labels[class]}}
	if m.stochastic() {
		nats := func(cost uint32) float64 { return float64(cost) / costsPerNat }
		reason.Nearest.String, reason.Edits, err = NewPlan(a, true).Nearest(m.costs(), m.alphabet, s.String, nats)
	} else {
		reason.Nearest.String, reason.Edits, err = a.Nearest(s.String)
	}
	return reason, err
}

func (m *Model) costs() *trellis.Costs {
	if m.stochastic() {
		return m.errors.costs(len(m.alphabet.Symbols()))
	}
	return trellis.Levenshtein(m.alphabet)
}

// Export writes the automaton of a class, with probabilities if the model is stochastic.
func (m *Model) Export(w io.Writer, class int, format infer.Format) error {
	if err := classes.Check(m.labels, class); err != nil {
		return err
	}
	return m.classes[class].Automaton.Export(w, format, automaton.ExportOptions{Title: m.labels[class], Stochastic: m.stochastic()})
}
