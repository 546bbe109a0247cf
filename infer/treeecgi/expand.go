package treeecgi

import (
	"errors"
	"slices"

	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

// Expand is the paper's Algorithm 1.2. For each tree in turn, it adds to a the
// states and rules that make it accept the tree, guided by the minimum cost path.
// It adds no loop. On an empty automaton it is Algorithm 1.1.
func Expand(a *treeautomaton.Automaton, substitutions treeautomaton.Table, trees ...sample.Tree) error {
	if err := a.Err(); err != nil {
		return err
	}
	e, err := newExpander(&class{automaton: a, uses: make([]int, a.NumRules())}, substitutions)
	if err != nil {
		return err
	}
	for _, tree := range trees {
		if err := e.expand(tree); err != nil {
			return err
		}
	}
	return nil
}

// An expander teaches trees to one class.
type expander struct {
	*class
	index      *treeautomaton.Index
	matcher    treeautomaton.Matcher
	recognizer *treeautomaton.Recognizer
	cyclic     bool // only an automaton from elsewhere can be

	// For the tree in hand:
	tree  sample.Tree
	fates []treeautomaton.Fate
	above map[treeautomaton.State]int // how many ancestors of the node in hand keep each old state
}

func newExpander(c *class, substitutions treeautomaton.Table) (*expander, error) {
	index, err := treeautomaton.NewIndex(c.automaton, treeautomaton.UnitCosts(substitutions))
	return &expander{
		class:      c,
		index:      index,
		recognizer: treeautomaton.NewRecognizer(c.automaton),
		cyclic:     c.automaton.HasLoop(),
		above:      map[treeautomaton.State]int{},
	}, err
}

func (e *expander) expand(tree sample.Tree) error {
	tree = labelsToLeaves(tree)
	path, err := e.matcher.Path(e.index, tree)
	switch {
	case errors.Is(err, treeautomaton.ErrEmptyLanguage):
		e.fates = make([]treeautomaton.Fate, len(tree))
	case err != nil:
		return err
	default:
		e.fates = path.Nodes
		e.edits.count(tree, path)
	}
	e.tree = tree
	e.samples++
	if tree[0].IsLeaf() {
		e.automaton.AddFinal(e.automaton.AddSymbol(tree[0].Label))
	} else {
		e.reduce(0)
	}
	return nil
}

// reduce adds the rules for a subtree and returns its state, the paper's Red.
func (e *expander) reduce(node int) treeautomaton.State {
	fate := e.fates[node]
	var old treeautomaton.State
	switch v := e.tree[node]; {
	case v.IsLeaf():
		return e.automaton.AddSymbol(v.Label)
	case fate.Kept:
		old, _ = e.automaton.Rule(fate.Rule)
	case node == 0:
		old = e.finalState()
	default:
		return e.reduceDeleted(e.tree.Subtree(node), e.recognizer.Reduce(e.tree.Subtree(node)), 0)
	}

	if fate.Edited && node != 0 {
		return e.newState(e.reduceChildren(node))
	}
	e.above[old]++
	e.useRule(old, e.reduceChildren(node))
	e.above[old]--
	return old
}

func (e *expander) reduceChildren(node int) (children []treeautomaton.State) {
	for child := range e.tree.Children(node) {
		children = append(children, e.reduce(child))
	}
	return children
}

// reduceDeleted is reduce for a node of a subtree that the path deletes.
// accepting has the states that accept each node of that subtree.
func (e *expander) reduceDeleted(subtree sample.Tree, accepting [][]treeautomaton.State, node int) treeautomaton.State {
	if v := subtree[node]; v.IsLeaf() {
		return e.automaton.AddSymbol(v.Label)
	}
	for _, q := range accepting[node] {
		if !e.closesLoop(q) {
			return q
		}
	}
	var children []treeautomaton.State
	for child := range subtree.Children(node) {
		children = append(children, e.reduceDeleted(subtree, accepting, child))
	}
	return e.newState(children)
}

// closesLoop reports whether giving the node in hand the state q would make a
// new loop: if q is built from a state above, that is not yet built from q.
func (e *expander) closesLoop(q treeautomaton.State) bool {
	closes := func(part treeautomaton.State) bool {
		if e.above[part] == 0 {
			return false
		}
		return !e.cyclic || !e.builtFrom(part, func(p treeautomaton.State) bool { return p == q })
	}
	return closes(q) || e.builtFrom(q, closes)
}

// builtFrom reports whether one rule or more lead to q from a state that is sought.
func (e *expander) builtFrom(q treeautomaton.State, sought func(treeautomaton.State) bool) bool {
	seen := map[treeautomaton.State]bool{}
	for todo := []treeautomaton.State{q}; len(todo) > 0; todo = todo[1:] {
		for part := range e.automaton.Parts(todo[0]) {
			if seen[part] {
				continue
			}
			if sought(part) {
				return true
			}
			seen[part], todo = true, append(todo, part)
		}
	}
	return false
}

// newState returns a state whose one rule has the given children.
//
// If they are all symbols, no later tree can give the state another rule, since
// only a changed subtree does that. All such states with the same children would
// stay alike for ever, so one does for all.
func (e *expander) newState(children []treeautomaton.State) treeautomaton.State {
	a := e.automaton
	if slices.Max(children).IsSymbol() {
		for _, rule := range e.recognizer.RulesFrom(children) {
			if q, _ := a.Rule(int(rule)); len(a.RulesTo(q)) == 1 && !slices.Contains(a.Finals(), q) {
				e.uses[rule]++
				return q
			}
		}
	}
	q := a.AddState()
	e.useRule(q, children)
	return q
}

// useRule counts a use of σ(children…)→to, and adds that rule if it is new.
func (e *expander) useRule(to treeautomaton.State, children []treeautomaton.State) {
	for _, rule := range e.recognizer.RulesFrom(children) {
		if q, _ := e.automaton.Rule(int(rule)); q == to {
			e.uses[rule]++
			return
		}
	}
	e.automaton.AddRule(to, children...)
	e.uses = append(e.uses, 1)
}

// finalState returns the first final state that is no symbol, adding one if need be.
func (e *expander) finalState() treeautomaton.State {
	for _, q := range e.automaton.Finals() {
		if !q.IsSymbol() {
			return q
		}
	}
	q := e.automaton.AddState()
	e.automaton.AddFinal(q)
	return q
}
