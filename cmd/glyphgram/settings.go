package main

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/thin"
)

type trial = glyphgram.Trial

// A setting is a flag for the extractor or the learner. Most commands take one
// value of it, and sweep a list.
type setting struct {
	name, short, kind, usage string
	choices                  []string
	set                      func(t *trial, text string) error
}

var extractorSettings = []setting{
	choice("features", "what an image becomes", func(t *trial) *extract.Features { return &t.Extractor.Features }, extract.AllFeatures()),
	choice("ink", "the ink's shade", func(t *trial) *ink.Polarity { return &t.Extractor.Ink }, ink.Polarities()),
	toggle("keep-box", "a box or a lone straight line is part of the symbol, not ruling", func(t *trial) *bool { return &t.Extractor.KeepBox }),
	toggle("any-rotation", "chain: a shape is the same when turned or mirrored", func(t *trial) *bool { return &t.Extractor.AnyRotation }),
	toggle("outer-only", "chain: leave out holes and further components", func(t *trial) *bool { return &t.Extractor.OuterOnly }),
	amount("grid", "PIXELS", "chain: a fixed grid, in place of normalising size and slant", func(t *trial) *float64 { return &t.Extractor.Grid }),
	choice("thin", "segments: the thinning rule", func(t *trial) *string { return &t.Extractor.Thin }, words(thin.Rules())),
	count("window", "", "segments: this many pixels to a segment, in place of normalising size and slant", func(t *trial) *int { return &t.Extractor.Window }),
	count("depth", "", "quadtree: this depth limit on the ink's own box, in place of normalising size and slant", func(t *trial) *int { return &t.Extractor.Depth }),
}

var learnerSettings = []setting{
	choice("learner", "the algorithm", func(t *trial) *glyphgram.Algorithm { return &t.Learner.Algorithm }, glyphgram.Algorithms()),
	choice("order", "ecgi: the order of samples, by size", func(t *trial) *infer.Order { return &t.Learner.Order }, infer.Orders()),
	toggle("stochastic", "ttss, ecgi: decide by probability instead of distance", func(t *trial) *bool { return &t.Learner.Stochastic }),
	toggle("substitutions", "ecgi on trees: like leaves cost less to exchange", func(t *trial) *bool { return &t.Learner.Substitutions }),
	{name: "seed", kind: "N", usage: "weighted: the seed of distortions and shuffling", set: setSeed},
	amount("effort", "TIMES", "weighted: train this many times as long", func(t *trial) *float64 { return &t.Learner.Effort }),
	toggle("shape-only", "weighted: never tell classes apart by size, place or slant", func(t *trial) *bool { return &t.Learner.ShapeOnly }),
	count("threshold", "r", "weighted, ttss: count each segment up to this", func(t *trial) *int { return &t.Learner.R }),
	count("length", "k", "weighted, ttss: the longest segment", func(t *trial) *int { return &t.Learner.K }),
}

// trainSettings are all those of train.
var trainSettings = slices.Concat(learnerSettings, extractorSettings)

// key is the setting's name in tables and in a model's summary.
func (s setting) key() string { return cmp.Or(s.short, s.name) }

// flag is the setting as a user would type it.
func (s setting) flag() string {
	if s.short != "" {
		return "-" + s.short
	}
	return "--" + s.name
}

// choice is a setting with one of some words, of which the first is the default.
func choice[T ~string](name, usage string, field func(*trial) *T, choices []T) setting {
	texts := words(choices)
	return setting{
		name: name, kind: strings.ToUpper(name), choices: texts,
		usage: usage + ": " + texts[0] + " (default), " + strings.Join(texts[1:], ", "),
		set:   func(t *trial, text string) error { return parseChoice(text, field(t), choices) },
	}
}

func count(name, short, usage string, field func(*trial) *int) setting {
	return setting{name: name, short: short, kind: "N", usage: usage, set: func(t *trial, text string) error { return parseCount(text, field(t)) }}
}

func toggle(name, usage string, field func(*trial) *bool) setting {
	return setting{name: name, kind: "bool", usage: usage, set: func(t *trial, text string) (err error) {
		if *field(t), err = strconv.ParseBool(text); err != nil {
			return errors.New("want true or false")
		}
		return nil
	}}
}

func amount(name, kind, usage string, field func(*trial) *float64) setting {
	return setting{name: name, kind: kind, usage: usage, set: func(t *trial, text string) (err error) {
		if *field(t), err = strconv.ParseFloat(text, 64); err != nil || !(*field(t) > 0) {
			return errors.New("want a positive number")
		}
		return nil
	}}
}

func setSeed(t *trial, text string) (err error) {
	if t.Learner.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
		return errors.New("want a whole number from 0 up")
	}
	return nil
}

// register adds the setting as a flag whose text goes to parse.
func (s setting) register(cmd *cobra.Command, parse func(string) error) {
	flag := cmd.Flags().VarPF(&value{kind: s.kind, parse: parse}, s.name, s.short, s.usage)
	if s.kind == "bool" {
		flag.NoOptDefVal = "true"
	}
	if s.choices != nil {
		complete(cmd, s.name, s.choices)
	}
}

// registerSettings adds flags that each set one value of t.
func registerSettings(cmd *cobra.Command, t *trial, settings []setting) {
	for _, s := range settings {
		s.register(cmd, func(text string) error { return s.set(t, text) })
	}
}
