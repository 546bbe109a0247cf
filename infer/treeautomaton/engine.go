package treeautomaton

import (
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// An engine works out the gain of inner nodes for the states of their layers.
// It takes nodes of one depth a group at a time, one in each lane, whichever
// trees they come from, and goes depth first so that its tables stay in cache.
type engine[G gain] struct {
	kernels *kernels[G]
	index   *Index
	layers  []*layer
	frames  []*frame[G] // by depth
	// If tracing is set, every group's table is kept, and trace has, for each
	// inner node of the one tree that met a layer, where its gains are.
	tracing bool
	trace   []lane[G]
	pool    []vector[G]
	pooled  int // vectors handed out since the pool was last reset
}

// A node is an inner node of a tree.
type node struct {
	subtree sample.Tree
	number  int32 // in the whole tree
}

// A table holds a group's gains.
type table[G gain] struct {
	states []vector[G] // by place
	edge   []vector[G] // by step, for the prefix that it completes
}

// A lane is one node's share of a table.
type lane[G gain] struct {
	table[G]
	lane int
}

// A frame is the working memory for the group in hand at one depth.
type frame[G gain] struct {
	pass         pass[G]
	route        route
	states, edge []vector[G]
	// The group's children in order of position, then of lane.
	leaves []leaf
	inner  []node
	seats  []seat // of inner
}

// A seat says which child of which lane's node something is.
type seat struct{ position, lane int32 }

type leaf struct {
	seat
	label int32
}

// start readies the engine for trees that meet the given layers.
func (e *engine[G]) start(ix *Index, layers []*layer, tracing bool) {
	e.index, e.layers, e.tracing = ix, layers, tracing
	for len(e.frames) < len(layers) {
		e.frames = append(e.frames, new(frame[G]))
	}
	if e.pooled > len(e.pool) {
		e.pool = make([]vector[G], e.pooled+e.pooled/2)
	}
	e.pooled = 0
}

// match returns the gains of up to [lanes] nodes at a depth. Unless the engine
// is tracing, they last until its next call for that depth.
func (e *engine[G]) match(depth int, group []node) table[G] {
	f, l, below := e.frames[depth], e.layers[depth], e.layers[depth+1]
	width := e.seatChildren(f, group, depth+2 < len(e.layers))

	p := &f.pass
	p.steps, p.origin = l.steps, len(below.symbols)
	p.columns = resize(p.columns, l.widest+1)
	for i := range p.gains {
		p.gains[i] = resize(p.gains[i], p.origin+max(1, len(below.states))) // origin is always within
	}
	result := table[G]{states: e.vectors(&f.states, len(l.states)), edge: e.vectors(&f.edge, len(l.steps))}
	p.edge = result.edge

	var children table[G] // of the group of f.inner that next is in
	leaves, next := f.leaves, 0
	for first := int32(0); first < width; first += strip {
		for i, gains := range p.gains {
			position := first + int32(i)
			leaves = e.fillSymbols(gains[:p.origin], below.symbols, leaves, position)
			filled := false
			for ; next < len(f.seats) && f.seats[next].position == position; filled = true {
				if next%lanes == 0 {
					children = e.match(depth+1, f.inner[next:min(next+lanes, len(f.inner))])
				}
				next += f.route.set(f.seats, next)
				e.kernels.spread(gains[p.origin:], children.states, &f.route, filled)
			}
			if !filled {
				clear(gains[p.origin:])
			}
		}
		p.first = first == 0
		e.kernels.align(p, len(group))
	}
	clear(result.states)
	e.kernels.reduce(result.states, result.edge, l.ends, e.index.insert.slack, int(e.index.prices.innerGain()), len(group))
	if e.tracing {
		for i, n := range group {
			e.trace[n.number] = lane[G]{result, i}
		}
	}
	return result
}

// seatChildren lists the children of a group in f, leaving out inner nodes
// unless they have a layer to meet. It returns the most children of a node.
func (e *engine[G]) seatChildren(f *frame[G], group []node, withInner bool) (width int32) {
	f.leaves, f.inner, f.seats = f.leaves[:0], f.inner[:0], f.seats[:0]
	var passed [lanes]int32 // nodes below each lane's, in the children so far
	for more := true; more; width++ {
		more = false
		for i, parent := range group {
			at := 1 + passed[i]
			if int(at) == len(parent.subtree) {
				continue
			}
			child, s := &parent.subtree[at], seat{width, int32(i)}
			if child.IsLeaf() {
				f.leaves = append(f.leaves, leaf{s, e.index.prices.labels.Number(child.Label)})
			} else if withInner {
				f.inner = append(f.inner, node{parent.subtree[at : at+child.Size], parent.number + at})
				f.seats = append(f.seats, s)
			}
			passed[i] += child.Size
			more = more || int(at+child.Size) < len(parent.subtree)
		}
	}
	return width
}

// fillSymbols sets the gains for each symbol of the leaves at a position, which
// come first in leaves, and returns the other leaves.
func (e *engine[G]) fillSymbols(gains []vector[G], symbols []int32, leaves []leaf, position int32) []leaf {
	clear(gains)
	prices := e.index.prices
	for ; len(leaves) > 0 && leaves[0].position == position; leaves = leaves[1:] {
		l := leaves[0]
		for i, symbol := range symbols {
			gains[len(gains)+^i][l.lane] = G(prices.leafGain(l.label, symbol))
		}
	}
	return leaves
}

// set routes to their parents' lanes the children from seats[first] on that share
// its position and its group. It returns how many they are.
func (r *route) set(seats []seat, first int) (count int) {
	for i := range r {
		r[i] = noLane
	}
	source := first % lanes
	for _, s := range seats[first:min(len(seats), first-source+lanes)] {
		if s.position != seats[first].position {
			break
		}
		r[s.lane] = int8(source + count)
		count++
	}
	return count
}

// vectors returns n vectors of any content: a frame's own, or, when tracing,
// ones that no other group will overwrite.
func (e *engine[G]) vectors(own *[]vector[G], n int) []vector[G] {
	if !e.tracing {
		*own = resize(*own, n)
		return *own
	}
	if e.pooled += n; e.pooled > len(e.pool) {
		return make([]vector[G], n)
	}
	return e.pool[e.pooled-n : e.pooled]
}

// resize returns n elements of any content, in s's memory if they fit.
func resize[E any](s []E, n int) []E { return slices.Grow(s[:0], n)[:n] }
