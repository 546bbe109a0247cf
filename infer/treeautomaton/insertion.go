package treeautomaton

import (
	"container/heap"
	"math"
)

// unreachable is the price of inserting a state that no tree of any sensible
// size reaches. Millions of them add up without overflow.
const unreachable = 1 << 40

// insertions holds the price of inserting each state: that of the cheapest tree
// which reaches it. It is a fixpoint, found as in Knuth's "A generalization of
// Dijkstra's algorithm", and kept up as rules are added.
type insertions struct {
	state []int64
	rule  []int64 // the price of the cheapest tree whose root uses the rule
	// slack is how much dearer a rule is than its state. It stops at the
	// greatest int32, which no gain exceeds.
	slack []int32
	users [][]int32 // by state: a rule for each time that it is a child
	queue offers
}

// of returns the price of inserting a state or a symbol.
func (in *insertions) of(q State, p *prices) int64 {
	if q.IsSymbol() {
		return p.insertLeaf
	}
	return in.state[q]
}

// catchUp takes in the states and rules that were added since the last call.
func (in *insertions) catchUp(a *Automaton, p *prices) {
	for len(in.state) < a.NumStates() {
		in.state, in.users = append(in.state, unreachable), append(in.users, nil)
	}
	queue := &in.queue
	reprice := func(number int32, change int64) {
		in.rule[number] += change
		to := a.rules[number].to
		if in.setSlack(number, to); in.rule[number] < in.state[to] {
			heap.Push(queue, offer{to, in.rule[number]})
		}
	}
	for number := len(in.rule); number < a.NumRules(); number++ {
		price := p.insertInner + p.rule(number)
		_, children := a.Rule(number)
		for _, child := range children {
			price += in.of(child, p)
			if !child.IsSymbol() {
				in.users[child] = append(in.users[child], int32(number))
			}
		}
		in.rule, in.slack = append(in.rule, 0), append(in.slack, 0)
		reprice(int32(number), price)
	}
	for queue.Len() > 0 {
		best := heap.Pop(queue).(offer)
		change := best.price - in.state[best.state]
		if change >= 0 {
			continue
		}
		in.state[best.state] = best.price
		for _, number := range a.rulesTo[best.state] {
			in.setSlack(number, best.state)
		}
		for _, number := range in.users[best.state] {
			reprice(number, change)
		}
	}
}

func (in *insertions) setSlack(number int32, to State) {
	in.slack[number] = int32(min(in.rule[number]-in.state[to], math.MaxInt32))
}

// An offer is a lower price for a state.
type offer struct {
	state State
	price int64
}

// offers is a heap, cheapest first.
type offers []offer

func (o offers) Len() int           { return len(o) }
func (o offers) Less(i, j int) bool { return o[i].price < o[j].price }
func (o offers) Swap(i, j int)      { o[i], o[j] = o[j], o[i] }
func (o *offers) Push(x any)        { *o = append(*o, x.(offer)) }

func (o *offers) Pop() any {
	last := (*o)[len(*o)-1]
	*o = (*o)[:len(*o)-1]
	return last
}
