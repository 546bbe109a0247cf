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
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/glyphgram/glyphgram/infer"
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

// Learn returns a [*Model].
func (l Learner) Learn(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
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
	if c == nil {
		return &class{automaton: new(treeautomaton.Automaton)}
	}
	clone := *c
	clone.automaton, clone.uses, clone.edits.kept = c.automaton.Clone(), slices.Clone(c.uses), maps.Clone(c.edits.kept)
	return &clone
}

// Extend returns a new [*Model] that has also seen set. The learner's order
// applies within set, so only [infer.Given] makes that equal to learning all at once.
func (m *Model) Extend(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	if len(set.Samples) == 0 {
		return nil, errors.New("there are no samples to learn from")
	}
	classes := map[string]*class{}
	for i, label := range m.labels {
		classes[label] = m.classes[i]
	}
	var done atomic.Int64
	progress := func() { set.Report(int(done.Add(1)), len(set.Samples)) }
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(set.WorkerLimit())
	labels, samples := set.ByClass()
	for i, label := range labels {
		c := classes[label].clone()
		classes[label] = c
		group.Go(func() error { return m.learner.teach(ctx, c, samples[i], progress) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	extended := &Model{learner: m.learner, labels: slices.Sorted(maps.Keys(classes))}
	for _, label := range extended.labels {
		extended.classes = append(extended.classes, classes[label])
	}
	if err := extended.index(); err != nil {
		return nil, err
	}
	return extended, nil
}

// teach expands a class with each of the samples, and calls progress after each.
func (l Learner) teach(ctx context.Context, c *class, samples []*sample.Sample, progress func()) error {
	if err := l.Order.Sort(samples); err != nil {
		return err
	}
	e, err := newExpander(c, l.Substitutions)
	if err != nil {
		return err
	}
	for _, s := range samples {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := infer.ErrWantTree
		if s.IsTree() {
			err = e.expand(s.Tree)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(s.Source, "class "+s.Label), err)
		}
		progress()
	}
	return nil
}
