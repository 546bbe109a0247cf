package treeecgi

import (
	"cmp"
	"io"
	"strings"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/classes"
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
	sizes   []classes.Size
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
		m.sizes = append(m.sizes, classes.Size{Samples: c.samples, States: c.automaton.NumStates(), Transitions: c.automaton.NumRules()})
	}
	return nil
}

// Classes returns the labels, sorted.
func (m *Model) Classes() []string { return m.labels }

// Automaton returns the automaton of a class, or nil if there is no such class. The
// caller must not change it.
func (m *Model) Automaton(class int) *treeautomaton.Automaton {
	if classes.Check(m.labels, class) != nil {
		return nil
	}
	return m.classes[class].automaton
}

// Summary gives the settings, and the size of each automaton.
func (m *Model) Summary() infer.Summary {
	substitutions := infer.Fact{Name: "substitutions", Value: len(m.learner.Substitutions) > 0}
	summary := classes.Summary(m.learner.Stochastic, substitutions, "rules", m.sizes)
	summary.Settings = append([]infer.Fact{{Name: "order", Value: string(m.learner.Order)}}, summary.Settings...)
	return summary
}

func checkSample(s *sample.Sample) error {
	if !s.IsTree() {
		return infer.ErrWantTree
	}
	return nil
}

// Explain gives the tree of the class's language that is nearest to the sample,
// and the edits that lead to it. For a stochastic model that is the likeliest
// origin of the sample, and an edit costs minus the logarithm of its probability.
func (m *Model) Explain(s *sample.Sample, class, _ int) (infer.Reason, error) {
	if s == nil {
		return infer.Reason{}, classes.ErrNoSample
	}
	if err := cmp.Or(classes.Check(m.labels, class), checkSample(s)); err != nil {
		return infer.Reason{}, err
	}
	tree := labelsToLeaves(s.Tree)
	path, err := new(treeautomaton.Matcher).Path(m.indexes[class], tree)
	if err != nil {
		return infer.Reason{}, err
	}
	_, nodes := leavesToLabels(tree)
	for i := range path.Edits {
		edit := &path.Edits[i]
		edit.At, edit.Text = nodes[edit.At], strings.TrimSuffix(edit.Text, innerMark)
		if inserted, err := sample.ParseTree(edit.Text); err == nil && edit.Op == infer.Insert {
			inserted, _ = leavesToLabels(inserted)
			edit.Text = inserted.String()
		}
	}
	nearest, _ := leavesToLabels(path.Nearest)
	return infer.Reason{Nearest: &sample.Sample{Label: m.labels[class], Tree: nearest}, Edits: path.Edits}, nil
}

// Export writes the automaton of a class as [infer.DOT] or [infer.Timbuk].
func (m *Model) Export(w io.Writer, class int, format infer.Format) error {
	if err := classes.Check(m.labels, class); err != nil {
		return err
	}
	return m.classes[class].automaton.Export(w, format)
}
