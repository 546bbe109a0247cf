package treeautomaton

import (
	"cmp"
	"slices"
	"sync"
)

// An Index is an automaton laid out for measuring distances under given costs.
// Any number of goroutines may share it. The automaton may grow whenever no
// [Matcher] is at work, and the index keeps up.
//
// No edit moves a node up or down, so a node at depth d only ever meets the
// states that lie d rules below a final state. The index has a layer of rules
// for each depth, made when a tree first reaches it.
type Index struct {
	automaton *Automaton
	prices    *prices

	mu       sync.Mutex
	labelled int // the automaton's symbols that prices.labels holds
	insert   insertions
	layers   []*layer
	// sorted is the number of rules when the layers were last started afresh.
	sorted int
}

// NewIndex returns an index of a, or an error if a has one or the costs are out of range.
func NewIndex(a *Automaton, costs Costs) (*Index, error) {
	p, err := newPrices(costs)
	if err := cmp.Or(a.Err(), err); err != nil {
		return nil, err
	}
	return &Index{automaton: a, prices: p}, nil
}

// A layer holds the rules that nodes at one depth can meet.
type layer struct {
	// A state's place is its index in states, and a symbol's is ^ its index in
	// symbols, which holds numbers in prices.labels.
	place   map[State]int32
	states  []State
	symbols []int32

	steps   []step
	ends    []end
	endsOf  [][]int32 // by place: the state's rules as indices in ends, by rising number
	widest  int       // the most children of a rule
	size    int64     // the children of all rules
	upToNow int       // the automaton's number of rules when the layer last caught up
}

// A step adds one child to a prefix of a rule. Rules that start alike share
// steps, so that the steps walk a trie, depth first.
type step struct {
	prefix int32 // its length
	child  int32 // a place in the layer below
}

// An end marks the step that completes a rule.
type end struct {
	step, rule int32
	to         int32 // a place in this layer
}

// prepare brings the index up to date for trees whose inner nodes fill that many
// depths. It returns the layers that they meet, and one more with the children
// of the last. It gives up once the layers hold more than maxLayered children.
func (ix *Index) prepare(depths int) ([]*layer, error) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	a := ix.automaton
	for _, label := range a.Labels()[ix.labelled:] {
		ix.prices.labels.Add(label)
		ix.labelled++
	}
	ix.insert.catchUp(a, ix.prices)
	// Rules that come one by one share few steps. Sorting all of them again
	// whenever they have grown by half costs a constant for each.
	if ix.layers == nil || 2*a.NumRules() > 3*ix.sorted {
		ix.layers, ix.sorted = []*layer{{}}, a.NumRules()
	}
	for _, q := range a.finals {
		ix.placeIn(ix.layers[0], q)
	}
	var size int64
	d := 0
	for ; d < depths && len(ix.layers[d].states) > 0; d++ {
		if d+1 == len(ix.layers) {
			ix.layers = append(ix.layers, new(layer))
		}
		ix.catchUp(ix.layers[d], ix.layers[d+1])
		if size += ix.layers[d].size; size > maxLayered+int64(len(a.children)) {
			return nil, ErrTooLarge
		}
	}
	return ix.layers[:d+1], nil
}

// placeIn returns the place of q in a layer, giving it one if need be.
func (ix *Index) placeIn(l *layer, q State) int32 {
	place, ok := l.place[q]
	if ok {
		return place
	}
	if q.IsSymbol() {
		place = ^int32(len(l.symbols))
		l.symbols = append(l.symbols, ix.prices.labels.Number(ix.automaton.Labels()[^q]))
	} else {
		place = int32(len(l.states))
		l.states = append(l.states, q)
	}
	if l.place == nil {
		l.place = map[State]int32{}
	}
	l.place[q] = place
	return place
}

// catchUp adds to a layer the rules that it lacks, and their children to the one below.
func (ix *Index) catchUp(l, below *layer) {
	a := ix.automaton
	if l.upToNow == a.NumRules() && len(l.endsOf) == len(l.states) {
		return
	}
	first := len(l.ends)
	add := func(number, to int32) {
		l.endsOf[to] = append(l.endsOf[to], int32(len(l.ends)))
		l.ends = append(l.ends, end{rule: number, to: to})
	}
	for number := l.upToNow; number < a.NumRules() && len(l.endsOf) > 0; number++ {
		if to, ok := l.place[a.rules[number].to]; ok && int(to) < len(l.endsOf) {
			add(int32(number), to)
		}
	}
	for to := len(l.endsOf); to < len(l.states); to++ {
		l.endsOf = append(l.endsOf, nil)
		for _, number := range a.rulesTo[l.states[to]] {
			add(number, int32(to))
		}
	}
	l.upToNow = a.NumRules()
	ix.addSteps(l, below, l.ends[first:])
}

// addSteps spells out the rules of ends, and sets the step of each.
func (ix *Index) addSteps(l, below *layer, ends []end) {
	type spelling struct {
		children []State
		end      *end
	}
	spellings := make([]spelling, len(ends))
	for i := range ends {
		_, children := ix.automaton.Rule(int(ends[i].rule))
		spellings[i] = spelling{children, &ends[i]}
	}
	slices.SortFunc(spellings, func(a, b spelling) int { return slices.Compare(a.children, b.children) })
	var previous []State
	for _, s := range spellings {
		shared := 0
		for shared < len(previous) && previous[shared] == s.children[shared] {
			shared++
		}
		for i := shared; i < len(s.children); i++ {
			l.steps = append(l.steps, step{prefix: int32(i), child: ix.placeIn(below, s.children[i])})
		}
		s.end.step = int32(len(l.steps) - 1)
		l.widest = max(l.widest, len(s.children))
		l.size += int64(len(s.children))
		previous = s.children
	}
}
