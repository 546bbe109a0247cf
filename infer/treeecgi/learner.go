// Package treeecgi learns a tree automaton for each class by error-correcting
// grammatical inference, as in López and España, "Error-correcting tree language
// inference".
//
// The automaton starts with one tree. Each further tree is aligned with it, and
// [Expand] adds states and rules for just the parts that did not fit, so that the
// parts of different trees combine into trees that were never shown. A [Model]
// gives a tree to the class whose language is nearest.
//
// The stochastic form, which the paper leaves as future work, has the same
// automata. It counts how often each rule was used and each edit was needed, and
// gives a tree to the class most likely to have produced it.
package treeecgi

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/classes"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

// A Learner holds the settings of tree ECGI. The zero value has those that did
// best in the paper.
type Learner struct {
	// Order is the order in which the samples of a class are taken.
	Order infer.Order
	// Stochastic makes the model classify by probability rather than by distance.
	Stochastic bool
	// Substitutions, such as [QuadtreeTable] or [DirectionTable], prices a leaf
	// for another symbol. Pairs that it does not list cost 1.
	Substitutions treeautomaton.Table
}

// Validate reports an unknown order, or a substitution table that is out of range.
func (l Learner) Validate() error {
	_, err := treeautomaton.NewIndex(new(treeautomaton.Automaton), treeautomaton.UnitCosts(l.Substitutions))
	return cmp.Or(l.Order.Validate(), err)
}

// Learn returns a [*Model].
func (l Learner) Learn(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	l.Order, l.Substitutions = cmp.Or(l.Order, infer.Descending), maps.Clone(l.Substitutions)
	return (&Model{learner: l}).Extend(ctx, set)
}

// A class is what has been learnt from the samples with one label.
type class struct {
	automaton *treeautomaton.Automaton
	samples   int
	uses      []int // by rule
	edits     editCounts
}

func (c *class) clone() *class {
	clone := *c
	clone.automaton, clone.uses, clone.edits.kept = c.automaton.Clone(), slices.Clone(c.uses), maps.Clone(c.edits.kept)
	return &clone
}

// Extend returns a new [*Model] that has also seen set. The learner's order
// applies within set, so only [infer.Given] makes that equal to learning all at once.
func (m *Model) Extend(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	training, err := classes.NewTraining(m.labels, set, checkSample)
	if err != nil {
		return nil, err
	}
	extended := &Model{learner: m.learner, labels: training.Labels}
	for _, label := range extended.labels {
		c := &class{automaton: new(treeautomaton.Automaton)}
		if i, known := slices.BinarySearch(m.labels, label); known {
			c = m.classes[i].clone()
		}
		extended.classes = append(extended.classes, c)
	}
	err = training.EachClass(ctx, func(class int, next func() error) error {
		return m.learner.teach(extended.classes[class], training.Samples[class], next)
	})
	if err != nil {
		return nil, err
	}
	if err := extended.index(); err != nil {
		return nil, err
	}
	return extended, nil
}

// teach expands a class with each of the samples, and calls next before each.
func (l Learner) teach(c *class, samples []*sample.Sample, next func() error) error {
	if err := l.Order.Sort(samples); err != nil {
		return err
	}
	e, err := newExpander(c, l.Substitutions)
	if err != nil {
		return err
	}
	for _, s := range samples {
		if err := next(); err != nil {
			return err
		}
		if err := e.expand(s.Tree); err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(s.Source, "class "+s.Label), err)
		}
	}
	return nil
}
