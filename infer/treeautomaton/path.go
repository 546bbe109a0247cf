package treeautomaton

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A Path is the paper's minimum cost path Δ: a cheapest way to edit a tree into
// an automaton's language.
type Path struct {
	Distance float64
	// Nodes tells what becomes of each node of the tree.
	Nodes []Fate
	// Nearest is the tree of the language that Edits lead to.
	Nearest sample.Tree
	// Edits are in order of position. A root that is deleted is followed by the
	// insertion of Nearest.
	Edits []infer.Edit
}

// A Fate is what a [Path] does with one node.
type Fate struct {
	// Kept is false for the nodes of deleted subtrees.
	Kept bool
	// Rule is the number of the rule that reduces an inner node that is kept.
	Rule int
	// Edited is set if a child of the node is inserted, deleted or substituted,
	// which puts its transition in the paper's Δᴺ rather than Δᴾ.
	Edited bool
}

// ErrEmptyLanguage is the error for a path into an automaton that accepts nothing.
var ErrEmptyLanguage = errors.New("the automaton accepts no tree")

// Path returns a minimum cost path for the tree. Among equally cheap ones it
// prefers earlier rules, so the same automaton always gives the same path.
func (m *Matcher) Path(ix *Index, tree sample.Tree) (*Path, error) {
	j, err := m.plan(ix, tree)
	if err != nil {
		return nil, err
	}
	var traced int64
	for d, l := range j.layers[:len(j.layers)-1] {
		traced += m.shape.levels[d].inner * l.size
	}
	if traced > maxTraced {
		return nil, ErrTooLarge
	}
	if j.wide {
		return m.wide.path(ix, j)
	}
	return m.narrow.path(ix, j)
}

// A tracer follows the best alignments down from the root, and writes the path.
type tracer[G gain] struct {
	*engine[G]
	*Path
	tree sample.Tree
	err  error

	// Working memory for one alignment.
	places []int32
	row    []int64
	moves  []move
}

func (e *engine[G]) path(ix *Index, j job) (*Path, error) {
	e.start(ix, j.layers, true)
	e.trace = resize(e.trace, len(j.tree))
	if len(j.layers) > 1 {
		e.match(0, []node{{subtree: j.tree}})
	}
	t := tracer[G]{engine: e, tree: j.tree}
	final, price := ix.bestFinal(j, func(place int32) int64 { return t.gain(0, 0, place) })
	t.Path = &Path{Distance: ix.distance(price), Nodes: make([]Fate, len(j.tree)), Nearest: make(sample.Tree, 0, len(j.tree))}
	if math.IsInf(t.Distance, 1) {
		return nil, ErrEmptyLanguage
	}
	t.alignChildren(0, 0, []int{0}, []State{final})
	if t.err != nil {
		return nil, t.err
	}
	slices.SortStableFunc(t.Edits, func(a, b infer.Edit) int { return cmp.Compare(a.At, b.At) })
	return t.Path, nil
}

// gain returns the gain of a node at a depth for the state or symbol with a place.
func (t *tracer[G]) gain(node, depth int, place int32) int64 {
	switch v := &t.tree[node]; {
	case v.IsLeaf() && place < 0:
		p := t.index.prices
		return p.leafGain(p.labels.Number(v.Label), t.layers[depth].symbols[^place])
	case !v.IsLeaf() && place >= 0:
		gains := &t.trace[node]
		return int64(gains.states[place][gains.lane])
	}
	return 0
}

// reduce keeps an inner node, by the first of the rules to q that do best.
func (t *tracer[G]) reduce(node, depth int, q State) {
	l, gains := t.layers[depth], &t.trace[node]
	rule, best := 0, int64(math.MinInt64)
	for _, i := range l.endsOf[l.place[q]] {
		e := l.ends[i]
		if g := int64(gains.edge[e.step][gains.lane]) - int64(t.index.insert.slack[e.rule]); g > best {
			rule, best = int(e.rule), g
		}
	}
	_, wanted := t.index.automaton.Rule(rule)
	open := t.Nearest.Open()
	edited := t.alignChildren(node, depth+1, slices.Collect(t.tree.Children(node)), wanted)
	t.Nearest.Close(open)
	t.Nodes[node] = Fate{Kept: true, Rule: rule, Edited: edited}
}

// A move is one step of an alignment.
type move uint8

const (
	pairing move = iota
	deletion
	insertion
)

// alignChildren edits the children of parent, which are at a depth, into the
// wanted states and symbols. It reports whether that took an edit among them.
func (t *tracer[G]) alignChildren(parent, depth int, children []int, wanted []State) (edited bool) {
	for _, m := range t.align(depth, children, wanted) {
		switch m {
		case deletion:
			t.delete(children[0])
			children, edited = children[1:], true
		case insertion:
			t.insert(parent, wanted[0])
			wanted, edited = wanted[1:], true
		case pairing:
			if wanted[0].IsSymbol() {
				edited = t.substitute(children[0], wanted[0]) || edited
			} else {
				t.reduce(children[0], depth, wanted[0])
			}
			children, wanted = children[1:], wanted[1:]
		}
	}
	return edited
}

// align returns the moves of an alignment with the greatest gain.
func (t *tracer[G]) align(depth int, children []int, wanted []State) []move {
	n := len(wanted)
	if int64(len(children))*int64(n) > maxTraced {
		t.err = ErrTooLarge
		return nil
	}
	t.places = t.places[:0]
	for _, q := range wanted {
		t.places = append(t.places, t.layers[depth].place[q])
	}
	// The table is filled from the ends backwards, so that it reads forwards.
	t.row, t.moves = resize(t.row, n+1), resize(t.moves, len(children)*n)
	clear(t.row)
	for i, child := range slices.Backward(children) {
		var diagonal int64
		for j, place := range slices.Backward(t.places) {
			best, m := t.row[j], deletion
			if t.row[j+1] > best {
				best, m = t.row[j+1], insertion
			}
			if g := t.gain(child, depth, place); g > 0 && diagonal+g >= best {
				best, m = diagonal+g, pairing
			}
			diagonal, t.row[j], t.moves[i*n+j] = t.row[j], best, m
		}
	}
	moves := make([]move, 0, len(children)+n)
	for i, j := 0, 0; i < len(children) || j < n; {
		m := deletion
		if i == len(children) {
			m = insertion
		} else if j < n {
			m = t.moves[i*n+j]
		}
		if m != insertion {
			i++
		}
		if m != deletion {
			j++
		}
		moves = append(moves, m)
	}
	return moves
}

// substitute keeps a leaf as a symbol, and reports whether they differ.
func (t *tracer[G]) substitute(node int, symbol State) bool {
	p, leaf, label := t.index.prices, t.tree[node].Label, t.index.automaton.Labels()[^symbol]
	t.Nodes[node].Kept = true
	t.Nearest.AddLeaf(label)
	if leaf != label {
		price := p.substitute(p.labels.Number(leaf), p.labels.Number(label))
		t.Edits = append(t.Edits, infer.Edit{Op: infer.Substitute, At: node, Text: label, Cost: p.cost(price)})
	}
	return leaf != label
}

func (t *tracer[G]) delete(node int) {
	p := t.index.prices
	var price int64
	for _, v := range t.tree.Subtree(node) {
		if v.IsLeaf() {
			price += p.deleteLeaf
		} else {
			price += p.deleteInner
		}
	}
	t.Edits = append(t.Edits, infer.Edit{Op: infer.Delete, At: node, Cost: p.cost(price)})
}

func (t *tracer[G]) insert(parent int, q State) {
	start := len(t.Nearest)
	if t.growCheapest(q); t.err != nil {
		return
	}
	ix := t.index
	cost := ix.prices.cost(ix.insert.of(q, ix.prices))
	t.Edits = append(t.Edits, infer.Edit{Op: infer.Insert, At: parent, Text: t.Nearest[start:].String(), Cost: cost})
}

// growCheapest adds to Nearest the cheapest tree that reaches q.
func (t *tracer[G]) growCheapest(q State) {
	a := t.index.automaton
	switch {
	case len(t.Nearest) > len(t.tree)+maxInserted:
		t.err = ErrTooLarge
	case q.IsSymbol():
		t.Nearest.AddLeaf(a.Labels()[^q])
	default:
		cheapest := slices.IndexFunc(a.rulesTo[q], func(rule int32) bool { return t.index.insert.slack[rule] == 0 })
		_, children := a.Rule(int(a.rulesTo[q][cheapest]))
		open := t.Nearest.Open()
		for _, child := range children {
			t.growCheapest(child)
		}
		t.Nearest.Close(open)
	}
}
