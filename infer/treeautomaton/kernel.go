package treeautomaton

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
	// align runs a pass.
	align func(p *pass[G], used int)
	// reduce raises the gain of each rule's state to the rule's own: that of its
	// children, plus bonus, less its slack.
	reduce func(states, edge []vector[G], ends []end, slack []int32, bonus G, used int)
	// spread copies lanes from each vector of src to the same vector of dst.
	// Other lanes become zero, unless keep is set: then those routed must be zero.
	spread func(dst, src []vector[G], from *route, keep bool)
}

func portableKernels[G gain]() *kernels[G] {
	return &kernels[G]{alignPortable[G], reducePortable[G], spreadPortable[G]}
}

func alignPortable[G gain](p *pass[G], used int) {
	if p.first {
		clear(p.edge)
	}
	for i, s := range p.steps {
		left, right, edge := &p.columns[s.prefix], &p.columns[s.prefix+1], &p.edge[i]
		at := p.origin + int(s.child)
		g0, g1, g2, g3 := &p.gains[0][at], &p.gains[1][at], &p.gains[2][at], &p.gains[3][at]
		for lane := range min(used, lanes) {
			c0 := edge[lane]
			c1 := max(c0, left[1][lane], left[0][lane]+g0[lane])
			c2 := max(c1, left[2][lane], left[1][lane]+g1[lane])
			c3 := max(c2, left[3][lane], left[2][lane]+g2[lane])
			c4 := max(c3, left[4][lane], left[3][lane]+g3[lane])
			right[0][lane], right[1][lane], right[2][lane], right[3][lane], right[4][lane] = c0, c1, c2, c3, c4
			edge[lane] = c4
		}
	}
}

func reducePortable[G gain](states, edge []vector[G], ends []end, slack []int32, bonus G, used int) {
	for _, e := range ends {
		state, children, change := &states[e.to], &edge[e.step], int64(bonus)-int64(slack[e.rule])
		for lane := range min(used, lanes) {
			state[lane] = G(max(int64(state[lane]), int64(children[lane])+change))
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
