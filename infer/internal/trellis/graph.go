package trellis

import (
	"iter"
	"slices"
)

// A graph is an automaton divided into strongly connected components.
type graph struct {
	arcs      []Arc
	firstArc  []int32 // by state
	component []int32 // by state
	// The states of component c are states[firstMember[c]:firstMember[c+1]].
	states, firstMember []int32
	// entries counts, by component, the arcs from other components not yet taken.
	entries []int32
	// inner counts, by component, the arcs within it.
	inner []int32
	// depth is, by state, the most arcs on a path to it that stays within its
	// component and takes no arc that closes a cycle.
	depth []int32
}

func newGraph(states int, arcs []Arc) *graph {
	g := &graph{arcs: arcs, firstArc: make([]int32, states+1), firstMember: []int32{0}}
	for _, arc := range arcs {
		g.firstArc[arc.From+1]++
	}
	for q := range states {
		g.firstArc[q+1] += g.firstArc[q]
	}
	g.findDepths(g.findComponents(states))
	g.entries, g.inner = make([]int32, len(g.firstMember)), make([]int32, len(g.firstMember))
	for arc := range g.arcsFrom(g.states) {
		if g.onCycle(arc) {
			g.inner[g.component[arc.To]]++
		} else if arc.To != End {
			g.entries[g.component[arc.To]]++
		}
	}
	return g
}

// findComponents is Tarjan's algorithm, with a stack of its own because an
// automaton can be one very long chain. It returns the states in the order that it left them.
func (g *graph) findComponents(states int) (left []int32) {
	const unfinished = -1
	type call struct{ state, arc, low int32 }
	g.component = slices.Repeat([]int32{unfinished}, states)
	height := make([]int32, states) // place on the stack plus one; 0 until visited
	stack, calls := []int32{0}, []call{{low: 1}}
	height[0] = 1
	for len(calls) > 0 {
		top := &calls[len(calls)-1]
		if top.arc < g.firstArc[top.state+1] {
			to := g.arcs[top.arc].To
			top.arc++
			switch {
			case to == End:
			case height[to] == 0:
				stack = append(stack, to)
				height[to] = int32(len(stack))
				calls = append(calls, call{to, g.firstArc[to], height[to]})
			case g.component[to] == unfinished:
				top.low = min(top.low, height[to])
			}
			continue
		}
		calls, left = calls[:len(calls)-1], append(left, top.state)
		if top.low < height[top.state] {
			caller := &calls[len(calls)-1]
			caller.low = min(caller.low, top.low)
			continue
		}
		for _, q := range stack[top.low-1:] {
			g.component[q] = int32(len(g.firstMember) - 1)
			g.states = append(g.states, q)
		}
		g.firstMember = append(g.firstMember, int32(len(g.states)))
		stack = stack[:top.low-1]
	}
	return left
}

// findDepths relies on this: only an arc that closes a cycle leads to a state that
// the search left no earlier than the arc's own.
func (g *graph) findDepths(left []int32) {
	g.depth = make([]int32, len(g.component))
	done := make([]bool, len(g.component))
	for _, q := range slices.Backward(left) {
		done[q] = true
		for _, arc := range g.arcs[g.firstArc[q]:g.firstArc[q+1]] {
			if g.onCycle(arc) && !done[arc.To] {
				g.depth[arc.To] = max(g.depth[arc.To], g.depth[q]+1)
			}
		}
	}
}

func (g *graph) members(component int32) []int32 {
	return g.states[g.firstMember[component]:g.firstMember[component+1]]
}

func (g *graph) arcsFrom(states []int32) iter.Seq[Arc] {
	return func(yield func(Arc) bool) {
		for _, q := range states {
			for _, arc := range g.arcs[g.firstArc[q]:g.firstArc[q+1]] {
				if !yield(arc) {
					return
				}
			}
		}
	}
}

func (g *graph) onCycle(arc Arc) bool {
	return arc.To != End && g.component[arc.From] == g.component[arc.To]
}

// loneLoop reports whether the only cycle through a state is a single arc.
func (g *graph) loneLoop(state int32) bool { return g.inner[g.component[state]] == 1 }

// enter takes an arc into the component of a state, and reports whether it was
// the last.
func (g *graph) enter(state int32) bool {
	g.entries[g.component[state]]--
	return g.entries[g.component[state]] == 0
}
