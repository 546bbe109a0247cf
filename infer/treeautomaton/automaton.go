// Package treeautomaton provides the tree automata of López and España,
// "Error-correcting tree language inference", and the edit distance from a tree
// to the language of one.
//
// An [Automaton] reads a tree from the leaves up. Only the labels of leaves count:
// every inner node is the paper's σ, so a rule σ(u1…un)→q is a list of children and a
// state. Automata may be cyclic, and need not be deterministic.
//
// A [Recognizer] tests membership. To measure distances, or to find the [Path] of
// edits behind one, make an [Index] of the automaton under some [Costs], and give
// it to a [Matcher].
//
// The distance D(t,q) from a subtree to a state is the
// least, over the rules σ(u1…un)→q, of the string edit distance between t's
// children and u1…un. By default the operations cost:
//
//	delete a child        its number of nodes
//	insert a symbol       1
//	insert a state        the size of the smallest tree that reaches it
//	leaf for symbol       0 if they are equal, else 1 or a Table's value
//	subtree for state     D(subtree, state)
//
// A leaf stands for a state, or a subtree for a symbol, only by a deletion and
// an insertion.
package treeautomaton

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
)

// A State is what an automaton reduces a subtree to. States proper are numbered
// from 0. A leaf reduces to its own symbol, δ(a) = a; symbols are negative.
type State int32

// IsSymbol reports whether q stands for a leaf.
func (q State) IsSymbol() bool { return q < 0 }

// An Automaton is a bottom-up tree automaton. It only ever grows, and its rules
// are numbered from 0 as they are added. The zero value accepts nothing.
//
// A rule or final state that makes no sense is left out, and [Automaton.Err] then
// reports it, as does all that measures, expands or exports the automaton.
//
// The slices that its methods return are its own, and must not be changed.
type Automaton struct {
	alphabet infer.Alphabet // number n is the State ^n
	rules    []rule
	children []State   // of all rules, end to end
	rulesTo  [][]int32 // by state
	finals   []State
	err      error
}

type rule struct {
	start, end int32 // in Automaton.children
	to         State
}

// AddState returns a new state.
func (a *Automaton) AddState() State {
	a.rulesTo = append(a.rulesTo, nil)
	return State(len(a.rulesTo) - 1)
}

// AddSymbol returns the symbol of leaves with the given label, which need not be new.
func (a *Automaton) AddSymbol(label string) State { return ^State(a.alphabet.Add(label)) }

// AddRule adds σ(children…)→to. There must be at least one child, and to must
// not be a symbol.
func (a *Automaton) AddRule(to State, children ...State) {
	if len(children) == 0 || to.IsSymbol() || a.lacks(to) || slices.ContainsFunc(children, a.lacks) {
		a.err = cmp.Or(a.err, fmt.Errorf("the rule from %d to %d needs children that exist, and a state to lead to", slices.Clone(children), to))
		return
	}
	number, start := len(a.rules), len(a.children)
	a.children = append(a.children, children...)
	a.rules = append(a.rules, rule{int32(start), int32(len(a.children)), to})
	a.rulesTo[to] = append(a.rulesTo[to], int32(number))
}

// AddFinal makes q final. A final symbol accepts the tree that is just that leaf.
func (a *Automaton) AddFinal(q State) {
	if a.lacks(q) {
		a.err = cmp.Or(a.err, fmt.Errorf("the final state %d does not exist", q))
	} else if !slices.Contains(a.finals, q) {
		a.finals = append(a.finals, q)
	}
}

func (a *Automaton) lacks(q State) bool { return int(q) >= a.NumStates() || int(^q) >= len(a.Labels()) }

// Err reports the first rule or final state that was left out.
func (a *Automaton) Err() error {
	if a == nil {
		return errors.New("there is no automaton")
	}
	return a.err
}

// NumStates returns the number of states, without the symbols.
func (a *Automaton) NumStates() int { return len(a.rulesTo) }

// NumRules returns the number of rules.
func (a *Automaton) NumRules() int { return len(a.rules) }

// Rule returns the rule σ(children…)→to with the given number.
func (a *Automaton) Rule(number int) (to State, children []State) {
	r := a.rules[number]
	return r.to, a.children[r.start:r.end:r.end]
}

// RulesTo returns the numbers of the rules that lead to a state, in rising order.
func (a *Automaton) RulesTo(q State) []int32 { return a.rulesTo[q] }

// Finals returns the final states and symbols.
func (a *Automaton) Finals() []State { return a.finals }

// Labels returns the labels of the symbols: that of symbol q is at ^q.
func (a *Automaton) Labels() []string { return a.alphabet.Symbols() }

// Parts yields the children of each rule to a state, other than symbols.
func (a *Automaton) Parts(q State) iter.Seq[State] {
	return func(yield func(State) bool) {
		for _, number := range a.rulesTo[q] {
			_, children := a.Rule(int(number))
			for _, child := range children {
				if !child.IsSymbol() && !yield(child) {
					return
				}
			}
		}
	}
}

// HasLoop reports whether some state is built from itself.
func (a *Automaton) HasLoop() bool {
	uses := make([]int, a.NumStates())
	for _, child := range a.children {
		if !child.IsSymbol() {
			uses[child]++
		}
	}
	// Take away states that no other uses, until none is left or only loops remain.
	var unused []State
	for q, n := range uses {
		if n == 0 {
			unused = append(unused, State(q))
		}
	}
	for i := 0; i < len(unused); i++ {
		for part := range a.Parts(unused[i]) {
			if uses[part]--; uses[part] == 0 {
				unused = append(unused, part)
			}
		}
	}
	return len(unused) < len(uses)
}

// Clone returns a copy that can grow without changing a.
func (a *Automaton) Clone() *Automaton {
	clone := &Automaton{
		alphabet: *a.alphabet.Clone(),
		rules:    slices.Clone(a.rules),
		children: slices.Clone(a.children),
		rulesTo:  slices.Clone(a.rulesTo),
		finals:   slices.Clone(a.finals),
		err:      a.err,
	}
	for q, rules := range clone.rulesTo {
		clone.rulesTo[q] = slices.Clip(rules)
	}
	return clone
}
