package treeautomaton

import (
	"unsafe"

	"github.com/glyphgram/glyphgram/internal/kernel"
	"github.com/glyphgram/glyphgram/internal/swar"
)

//go:generate go run -C ../../tools/kernelgen ./treealign ../../infer/treeautomaton

const (
	// lanes is the number of nodes that meet a layer together: the 16-bit
	// numbers in an AVX2 register.
	lanes = 16
	// strip is the number of each node's children that one pass over a layer
	// takes. Four covers a quadtree's node, and keeps the working memory small
	// however wide a node is.
	strip = 4
)

// A gain is what an alignment saves over deleting all of one side and inserting
// all of the other. Unlike a distance it is never infinite, and the tree alone
// bounds it, so 16 bits do for all but very large trees.
type gain interface{ uint16 | uint32 }

// A vector has a gain for each lane.
type vector[G gain] [lanes]G

// A column is a strip of one column of the alignment table, after the cell above it.
type column[G gain] [1 + strip]vector[G]

// A pass is the work of aligning one strip of children with all rules of a layer.
type pass[G gain] struct {
	steps []step
	// gains[i][origin+place] is the gain of the strip's child i for the state or
	// symbol with that place.
	gains  [strip][]vector[G]
	origin int
	// columns has the latest column for each length of prefix. The first is zero.
	columns []column[G]
	// edge has the last cell so far of each step's column. The first pass takes it as zero.
	edge  []vector[G]
	first bool
}

// A route says, for each lane, which lane of another vector it takes, or noLane.
type route [lanes]int8

const noLane = -1

// kernels are the inner loops. They need only be right in the first used lanes.
type kernels[G gain] struct {
	// most is the greatest gain that they can hold.
	most G
	// align runs a pass.
	align func(p *pass[G], used int)
	// reduce raises the gain of each rule's state to the rule's own: that of its
	// children, plus bonus, less its slack.
	reduce func(states, edge []vector[G], ends []end, slack []int32, bonus, used int)
	// spread copies lanes from each vector of src to the same vector of dst.
	// Other lanes become zero, unless keep is set: then those routed must be zero.
	spread func(dst, src []vector[G], from *route, keep bool)
}

var narrowKernels = kernel.New(portableKernels[uint16]())

// portableKernels take as many lanes at once as a word has.
func portableKernels[G gain]() *kernels[G] {
	return &kernels[G]{^G(0) / 2, alignPortable[G], reducePortable[G], spreadPortable[G]}
}

// wordsFor returns how many words hold so many lanes.
func wordsFor[G gain](lanes int) int { return (lanes*int(unsafe.Sizeof(G(0))) + 7) / 8 }

func alignPortable[G gain](p *pass[G], used int) {
	if p.first {
		clear(p.edge)
	}
	size := wordsFor[G](lanes)
	columns, edge := swar.View[uint64](p.columns), swar.View[uint64](p.edge)
	var gains [strip][]uint64
	for i := range gains {
		gains[i] = swar.View[uint64](p.gains[i])
	}
	for i, s := range p.steps {
		both := columns[int(s.prefix)*(1+strip)*size:][:2*(1+strip)*size]
		left, right, at := both[:(1+strip)*size], both[(1+strip)*size:], (p.origin+int(s.child))*size
		for w := range min(size, wordsFor[G](used)) {
			c0 := edge[i*size+w]
			c1 := swar.Max[G](c0, swar.Max[G](left[size+w], left[w]+gains[0][at+w]))
			c2 := swar.Max[G](c1, swar.Max[G](left[2*size+w], left[size+w]+gains[1][at+w]))
			c3 := swar.Max[G](c2, swar.Max[G](left[3*size+w], left[2*size+w]+gains[2][at+w]))
			c4 := swar.Max[G](c3, swar.Max[G](left[4*size+w], left[3*size+w]+gains[3][at+w]))
			right[w], right[size+w], right[2*size+w], right[3*size+w], right[4*size+w] = c0, c1, c2, c3, c4
			edge[i*size+w] = c4
		}
	}
}

func reducePortable[G gain](states, edge []vector[G], ends []end, slack []int32, bonus, used int) {
	size, bonuses := wordsFor[G](lanes), swar.Repeat(G(bonus))
	stateWords, edgeWords := swar.View[uint64](states), swar.View[uint64](edge)
	for _, e := range ends {
		state, children := stateWords[int(e.to)*size:][:size], edgeWords[int(e.step)*size:][:size]
		slacks := swar.Repeat(G(min(slack[e.rule], int32(^G(0)/2))))
		for w := range min(size, wordsFor[G](used)) {
			state[w] = swar.Max[G](state[w], swar.Excess[G](children[w]+bonuses, slacks))
		}
	}
}

func spreadPortable[G gain](dst, src []vector[G], from *route, keep bool) {
	if !keep {
		clear(dst)
	}
	for lane, source := range from {
		if source != noLane {
			for i := range dst {
				dst[i][lane] = src[i][source%lanes]
			}
		}
	}
}
