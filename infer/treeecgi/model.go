package treeecgi

import (
	"fmt"
	"io"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

// A Model is a tree automaton for each class. It is an [infer.Incremental] and
// an [infer.Exporter].
type Model struct {
	learner Learner
	labels  []string
	classes []*class
	indexes []*treeautomaton.Index // by class, under the costs that classify
}

// index completes a model whose classes are learnt.
func (m *Model) index() error {
	costs := treeautomaton.UnitCosts(m.learner.Substitutions)
	if m.learner.Stochastic {
		costs = editCosts(m.classes)
	}
	for _, c := range m.classes {
		if m.learner.Stochastic {
			costs.Rules = c.ruleCosts()
		}
		index, err := treeautomaton.NewIndex(c.automaton, costs)
		if err != nil {
			return err
		}
		m.indexes = append(m.indexes, index)
	}
	return nil
}

// Classes returns the labels, sorted.
func (m *Model) Classes() []string { return m.labels }

// Automaton returns the automaton of a class. The caller must not change it.
func (m *Model) Automaton(class int) *treeautomaton.Automaton { return m.classes[class].automaton }

// Summary gives the settings, and the size of each automaton.
func (m *Model) Summary() infer.Summary {
	var summary infer.Summary
	if m.learner.Stochastic {
		summary.Scale = infer.Probability
	}
	states, rules := 0, 0
	for _, c := range m.classes {
		states += c.automaton.NumStates()
		rules += c.automaton.NumRules()
		summary.Classes = append(summary.Classes, []infer.Fact{
			{Name: "samples", Value: c.samples},
			{Name: "states", Value: c.automaton.NumStates()},
			{Name: "rules", Value: c.automaton.NumRules()},
		})
	}
	summary.Settings = []infer.Fact{
		{Name: "order", Value: string(m.learner.Order)},
		{Name: "stochastic", Value: m.learner.Stochastic},
		{Name: "substitutions", Value: len(m.learner.Substitutions) > 0},
		{Name: "states", Value: states},
		{Name: "rules", Value: rules},
	}
	return summary
}

// Explain gives the tree of the class's language that is nearest to the sample,
// and the edits that lead to it. For a stochastic model that is the likeliest
// origin of the sample, and an edit costs minus the logarithm of its probability.
func (m *Model) Explain(s *sample.Sample, class, _ int) (infer.Reason, error) {
	if !s.IsTree() {
		return infer.Reason{}, infer.ErrWantTree
	}
	path, err := new(treeautomaton.Matcher).Path(m.indexes[class], s.Tree)
	if err != nil {
		return infer.Reason{}, err
	}
	return infer.Reason{Nearest: &sample.Sample{Label: m.labels[class], Tree: path.Nearest}, Edits: path.Edits}, nil
}

// Export writes the automaton of a class as [infer.DOT] or [infer.Timbuk].
func (m *Model) Export(w io.Writer, class int, format infer.Format) error {
	switch format {
	case infer.DOT:
		return m.Automaton(class).WriteDOT(w)
	case infer.Timbuk:
		return m.Automaton(class).WriteTimbuk(w)
	}
	return fmt.Errorf("a tree automaton cannot be written as %q: want %s or %s", format, infer.DOT, infer.Timbuk)
}
