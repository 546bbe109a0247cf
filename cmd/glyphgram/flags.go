package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// A value is a flag that a function parses.
type value struct {
	kind, text string
	parse      func(string) error
}

func (v *value) Type() string   { return v.kind }
func (v *value) String() string { return v.text }
func (v *value) Set(text string) error {
	v.text = text
	return v.parse(text)
}

func parseCount(text string, dst *int) (err error) {
	if *dst, err = strconv.Atoi(text); err != nil || *dst < 1 {
		return errors.New("want a whole number from 1 up")
	}
	return nil
}

// parsePair reads two counts with an x between them, and reports whether it could.
func parsePair(text string, first, second *int) bool {
	before, after, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	return parseCount(before, first) == nil && parseCount(after, second) == nil
}

func words[T ~string](choices []T) []string {
	texts := make([]string, len(choices))
	for i, choice := range choices {
		texts[i] = string(choice)
	}
	return texts
}

func parseChoice[T ~string](text string, dst *T, choices []T) error {
	if !slices.Contains(choices, T(text)) {
		return fmt.Errorf("want one of %s", strings.Join(words(choices), ", "))
	}
	*dst = T(text)
	return nil
}

// countFlag adds a flag for a positive number.
func countFlag(cmd *cobra.Command, dst *int, name, usage string) {
	cmd.Flags().Var(&value{kind: "N", parse: func(text string) error { return parseCount(text, dst) }}, name, usage)
}

// patternFlag adds a flag for a regular expression with a group.
func patternFlag(cmd *cobra.Command, dst **regexp.Regexp, name, usage string) {
	cmd.Flags().Var(&value{kind: "REGEXP", parse: func(text string) (err error) {
		if *dst, err = regexp.Compile(text); err == nil && (*dst).NumSubexp() == 0 {
			return errors.New("want a pattern with a (group)")
		}
		return err
	}}, name, usage)
}

// choiceFlag adds a flag for one of some words. Its default is what dst holds.
func choiceFlag[T ~string](cmd *cobra.Command, dst *T, name, usage string, choices ...T) {
	parse := func(text string) error { return parseChoice(text, dst, choices) }
	cmd.Flags().Var(&value{kind: strings.ToUpper(name), text: string(*dst), parse: parse}, name, usage+": "+strings.Join(words(choices), ", "))
	complete(cmd, name, words(choices))
}

func complete(cmd *cobra.Command, flag string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func require(cmd *cobra.Command, flag string) { cobra.CheckErr(cmd.MarkFlagRequired(flag)) }

// needsInput is the argument check of every command that takes INPUT...
func needsInput(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("no INPUT given: name an image, a folder, an archive or a data file, or - for standard input")
	}
	return nil
}
