// Package plaintree is for tests and benchmarks. It has the tree distance as López
// and España define it, with no thought of speed, and trees to try it on.
package plaintree

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

// A Metric measures distances to an automaton as it was when the Metric was made.
type Metric struct {
	automaton *treeautomaton.Automaton
	costs     treeautomaton.Costs
	insertion []float64 // by state
}

// NewMetric returns the metric of a under costs.
func NewMetric(a *treeautomaton.Automaton, costs treeautomaton.Costs) *Metric {
	m := &Metric{a, costs, slices.Repeat([]float64{math.Inf(1)}, a.NumStates())}
	for changed := true; changed; {
		changed = false
		for rule := range a.NumRules() {
			to, children := a.Rule(rule)
			cost := costs.InsertInner + m.ruleCost(rule)
			for _, child := range children {
				cost += m.insert(child)
			}
			if cost < m.insertion[to] {
				m.insertion[to], changed = cost, true
			}
		}
	}
	return m
}

func (m *Metric) ruleCost(rule int) float64 {
	if rule < len(m.costs.Rules) {
		return m.costs.Rules[rule]
	}
	return 0
}

func (m *Metric) insert(q treeautomaton.State) float64 {
	if q.IsSymbol() {
		return m.costs.InsertLeaf
	}
	return m.insertion[q]
}

// Distance fills the table of every inner node against every rule.
func (m *Metric) Distance(tree sample.Tree) float64 {
	root, least := m.analyse(tree, 0), math.Inf(1)
	for _, q := range m.automaton.Finals() {
		least = min(least, root.against(q), root.deletion+m.insert(q))
	}
	return least
}

// An analysis has the cost of deleting a subtree, and either its distance to
// each state or its cost for each symbol.
type analysis struct {
	deletion        float64
	states, symbols []float64
}

func (s *analysis) against(q treeautomaton.State) float64 {
	switch {
	case q.IsSymbol() && s.symbols != nil:
		return s.symbols[^q]
	case !q.IsSymbol() && s.states != nil:
		return s.states[q]
	}
	return math.Inf(1)
}

func (m *Metric) analyse(tree sample.Tree, node int) analysis {
	if v := tree[node]; v.IsLeaf() {
		return m.analyseLeaf(v.Label)
	}
	result := analysis{deletion: m.costs.DeleteInner, states: slices.Repeat([]float64{math.Inf(1)}, len(m.insertion))}
	var children []analysis
	for child := range tree.Children(node) {
		children = append(children, m.analyse(tree, child))
		result.deletion += children[len(children)-1].deletion
	}
	column := make([]float64, len(children)+1)
	for rule := range m.automaton.NumRules() {
		to, wanted := m.automaton.Rule(rule)
		column[0] = m.ruleCost(rule)
		for i := range children {
			column[i+1] = column[i] + children[i].deletion
		}
		for _, q := range wanted {
			diagonal, insertion := column[0], m.insert(q)
			column[0] += insertion
			for i := range children {
				child := &children[i]
				cell := least(diagonal+child.against(q), least(column[i+1]+insertion, column[i]+child.deletion))
				diagonal, column[i+1] = column[i+1], cell
			}
		}
		result.states[to] = least(result.states[to], column[len(children)])
	}
	return result
}

// least is min without its slow care for NaN, which would flatter the benchmarks.
func least(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

func (m *Metric) analyseLeaf(label string) analysis {
	result := analysis{deletion: m.costs.DeleteLeaf}
	for _, symbol := range m.automaton.Labels() {
		cost, listed := m.costs.Substitutions[treeautomaton.Pair{Leaf: label, Symbol: symbol}]
		if !listed {
			if cost = m.costs.Mismatch; label == symbol {
				cost = m.costs.Match
			}
		}
		result.symbols = append(result.symbols, cost)
	}
	return result
}

// Parse reads a tree with one-letter leaves, and brackets for σ: "((ab)c)" is σ(σ(a,b),c).
func Parse(text string) sample.Tree {
	var tree sample.Tree
	var open []int
	for c := range strings.SplitSeq(text, "") {
		switch c {
		case "(":
			open = append(open, tree.Open())
		case ")":
			tree.Close(open[len(open)-1])
			open = open[:len(open)-1]
		default:
			tree.AddLeaf(c)
		}
	}
	return tree
}

// Random returns a tree of at most the given depth and width, whose leaves are
// some of the letters.
func Random(random *rand.Rand, depth, width int, letters string) sample.Tree {
	var tree sample.Tree
	var grow func(depth int, leafChance float64)
	grow = func(depth int, leafChance float64) {
		if depth == 0 || random.Float64() < leafChance {
			tree.AddLeaf(string(letters[random.IntN(len(letters))]))
			return
		}
		node := tree.Open()
		for range 1 + random.IntN(width) {
			grow(depth-1, 0.5)
		}
		tree.Close(node)
	}
	grow(depth, 0.05)
	return tree
}

// Figure2 returns the automaton of the paper's Fig. 2, with q1 to q3 as states
// 0 to 2, and none of them final yet. The paper's final state is q3.
func Figure2() *treeautomaton.Automaton {
	automaton := new(treeautomaton.Automaton)
	a, b, c := automaton.AddSymbol("a"), automaton.AddSymbol("b"), automaton.AddSymbol("c")
	q1, q2, q3 := automaton.AddState(), automaton.AddState(), automaton.AddState()
	automaton.AddRule(q1, a, q1, b)
	automaton.AddRule(q1, a, b)
	automaton.AddRule(q2, a, q2)
	automaton.AddRule(q2, c)
	automaton.AddRule(q3, q1, q2)
	return automaton
}

// Figure3 is the tree of the paper's Fig. 3, for [Parse].
const Figure3 = "((a((ab)(ab))b)(c))"
