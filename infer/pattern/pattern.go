// Package pattern compiles a regular expression into a deterministic automaton over
// the classes of a model, so that it can steer the search for a line's text.
package pattern

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
)

// A State of an [Automaton].
type State int32

// Start is the first state, and Dead the one from which no text is accepted.
const (
	Start State = 0
	Dead  State = -1
)

// An Automaton reads classes by their number. It serves any number of goroutines.
type Automaton struct {
	classes   int
	next      []State // by state, then class
	accepting []bool
}

// Step returns the state after a class.
func (a *Automaton) Step(from State, class int) State { return a.next[int(from)*a.classes+class] }

// Accepts reports whether a text may end in a state.
func (a *Automaton) Accepts(s State) bool { return s != Dead && a.accepting[s] }

// AcceptsAlone reports whether one class is a whole text.
func (a *Automaton) AcceptsAlone(class int) bool { return a.Accepts(a.Step(Start, class)) }

// Any returns the automaton that accepts every text over so many classes.
func Any(classes int) *Automaton { return &Automaton{classes, make([]State, classes), []bool{true}} }

// These limits keep compiling under a second. A list of 10,000 postcodes fits them.
const (
	maxInstructions = 200_000
	maxWork         = 20_000_000 // instructions tried, and arcs made
)

var errTooLarge = errors.New("the pattern is too large")

// Compile returns the automaton of the texts that an expression, in the syntax of
// package regexp, matches from end to end. A text is labels joined together.
func Compile(expression string, labels []string) (*Automaton, error) {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, fmt.Errorf("the pattern is malformed: %w", err)
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil || len(program.Inst) > maxInstructions {
		return nil, errTooLarge
	}
	if slices.ContainsFunc(program.Inst, isWordBoundary) {
		return nil, errors.New(`the pattern has \b or \B, which do not apply: it is matched against the whole text`)
	}
	a, err := newBuilder(program).determinise(labels)
	if err != nil {
		return nil, err
	}
	if a.trim(); slices.Max(a.next[:a.classes]) == Dead {
		return nil, whyEmpty(program, labels)
	}
	return a, nil
}

func isWordBoundary(inst syntax.Inst) bool {
	return inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&(syntax.EmptyWordBoundary|syntax.EmptyNoWordBoundary) != 0
}

// trim cuts the arcs to states from which nothing is accepted, so that they take no room in a search.
func (a *Automaton) trim() {
	sources, alive := make([][]State, len(a.accepting)), slices.Clone(a.accepting)
	for arc, to := range a.next {
		if to != Dead {
			sources[to] = append(sources[to], State(arc/a.classes))
		}
	}
	var queue []State
	for s, accepts := range a.accepting {
		if accepts {
			queue = append(queue, State(s))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, from := range sources[queue[0]] {
			if !alive[from] {
				alive[from], queue = true, append(queue, from)
			}
		}
	}
	for arc, to := range a.next {
		if to != Dead && !alive[to] {
			a.next[arc] = Dead
		}
	}
}

// whyEmpty explains a pattern that no writing can match.
func whyEmpty(program *syntax.Prog, labels []string) error {
	for _, inst := range program.Inst {
		known := func(label string) bool {
			return slices.ContainsFunc([]rune(label), func(r rune) bool { return matches(&inst, r) })
		}
		if len(inst.Rune) > 0 && !slices.ContainsFunc(labels, known) {
			return fmt.Errorf("the pattern needs %q, which the model does not read", inst.Rune[0])
		}
	}
	return errors.New("the pattern matches no text that the model reads")
}
