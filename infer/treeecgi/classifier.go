package treeecgi

import (
	"cmp"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

type classifier struct {
	model   *Model
	matcher treeautomaton.Matcher
	trees   []sample.Tree
	results []treeautomaton.Result
}

// NewClassifier returns a classifier whose scores are always exact.
func (m *Model) NewClassifier() infer.Classifier { return &classifier{model: m} }

func (c *classifier) Classify(samples []sample.Sample, verdicts []infer.Verdict) {
	verdicts = verdicts[:len(samples)]
	c.trees = c.trees[:0]
	for i := range samples {
		c.trees = append(c.trees, samples[i].Tree)
		verdicts[i] = infer.Verdict{Class: infer.Tie, Scores: verdicts[i].Scores[:0]}
		if !samples[i].IsTree() {
			verdicts[i].Err = infer.ErrWantTree
		}
	}
	c.results = slices.Grow(c.results[:0], len(samples))[:len(samples)]
	for _, index := range c.model.indexes {
		c.matcher.Distances(index, c.trees, c.results)
		for i, result := range c.results {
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
			c.model.toPosteriors(v.Scores, len(c.trees[i]))
			v.Class = onlyIndex(v.Scores, slices.Max(v.Scores))
		default:
			if v.Class = onlyIndex(v.Scores, slices.Min(v.Scores)); v.Class == infer.Tie {
				v.Class, v.Err = c.breakTie(c.trees[i], v.Scores)
			}
		}
	}
}

// onlyIndex returns the index of best in scores, or [infer.Tie] if it has several.
func onlyIndex(scores []float64, best float64) int {
	first := slices.Index(scores, best)
	if slices.Contains(scores[first+1:], best) {
		return infer.Tie
	}
	return first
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
