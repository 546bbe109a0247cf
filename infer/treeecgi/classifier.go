package treeecgi

import (
	"cmp"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/classes"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

type classifier struct {
	model   *Model
	matcher treeautomaton.Matcher
	trees   []sample.Tree
}

// NewClassifier returns a classifier for use by one goroutine at a time.
func (m *Model) NewClassifier() infer.Classifier { return &classifier{model: m} }

func (c *classifier) Classify(samples []sample.Sample, verdicts []infer.Verdict) {
	verdicts = verdicts[:len(samples)]
	c.trees = c.trees[:0]
	for i := range samples {
		c.trees = append(c.trees, labelsToLeaves(samples[i].Tree))
		verdicts[i] = infer.Verdict{Class: infer.Tie, Scores: verdicts[i].Scores[:0], Err: checkSample(&samples[i])}
	}
	for _, index := range c.model.indexes {
		for i, result := range c.matcher.Distances(index, c.trees...) {
			v := &verdicts[i]
			v.Scores, v.Err = append(v.Scores, result.Distance), cmp.Or(v.Err, result.Err)
		}
	}
	for i := range verdicts {
		switch v := &verdicts[i]; {
		case v.Err != nil:
		case math.IsInf(slices.Min(v.Scores), 1):
			v.Err = treeautomaton.ErrEmptyLanguage
		case c.model.learner.Stochastic:
			v.Class = classes.Posteriors(v.Scores, c.model.sizes, temperature(len(c.trees[i])))
		default:
			if v.Class, _ = classes.Least(v.Scores); v.Class == infer.Tie {
				v.Class, v.Err = c.breakTie(c.trees[i], v.Scores)
			}
		}
	}
}

// breakTie chooses among the nearest classes by their second-best rule for the
// root, then their third, and so on. On held-out NIST digits this settles more
// ties rightly than the fewest substitutions do.
func (c *classifier) breakTie(tree sample.Tree, scores []float64) (winner int, err error) {
	var best []float64
	least := slices.Min(scores)
	for class, score := range scores {
		if score != least {
			continue
		}
		distances, err := c.matcher.RuleDistances(c.model.indexes[class], tree)
		if err != nil {
			return infer.Tie, err
		}
		distances = append(distances, math.Inf(1)) // a class that runs out of rules loses
		if order := slices.Compare(distances, best); best == nil || order < 0 {
			winner, best = class, distances
		} else if order == 0 {
			winner = infer.Tie
		}
	}
	return winner, nil
}
