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

func (c *classifier) Classify(samples []sample.Sample, verdicts []infer.Verdict, _ bool) {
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
		if v := &verdicts[i]; v.Err == nil {
			c.decide(v)
		}
	}
}

// decide picks the winner from the distances in v.Scores.
func (c *classifier) decide(v *infer.Verdict) {
	least := math.Inf(1)
	for class := range v.Scores {
		if c.model.learner.Stochastic {
			v.Scores[class] -= math.Log(float64(c.model.classes[class].samples))
		}
		if score := v.Scores[class]; score < least {
			v.Class, least = class, score
		} else if score == least {
			v.Class = infer.Tie
		}
	}
	if c.model.learner.Stochastic {
		toPosteriors(v.Scores, least)
	}
}
