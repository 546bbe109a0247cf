package thin

// The rules decide for 64 pixels at once: each bit of a word belongs to another
// pixel, and p0 to p7 hold its neighbours, clockwise from north.
//
//	p7 p0 p1
//	p6    p2
//	p5 p4 p3
//
// As in the papers, b counts the inked neighbours and a counts the steps from
// paper to ink on the way round them.
//
// The vector kernels are compiled from this file, so it keeps to calls,
// definitions and the operators &, |, &^ and unary ^. Run go generate after
// a change. The order of the lines keeps each rule within sixteen registers.

// A predicate says which pixels a pass deletes, if they are ink.
type predicate func(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64

// zhangSuen1 peels south and east edges and north-west corners.
func zhangSuen1(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return onEdge(p0, p1, p2, p3, p4, p5, p6, p7) &^ ((p0 | p6) & p2 & p4)
}

// zhangSuen2 is the first pass turned by 180 degrees.
func zhangSuen2(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return zhangSuen1(p4, p5, p6, p7, p0, p1, p2, p3)
}

// nwg1 peels north and west edges and south-east corners.
func nwg1(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return onEdgeOrStair(p0, p1, p2, p3, p4, p5, p6, p7) &^ ((p2 | p4) & p0 & p6)
}

// nwg2 peels the opposite sides, but looks for the same stairs.
func nwg2(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return onEdgeOrStair(p0, p1, p2, p3, p4, p5, p6, p7) &^ ((p0 | p6) & p2 & p4)
}

// carrascoForcada2 is NWG's first pass turned by 180 degrees, stairs and all.
func carrascoForcada2(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return nwg1(p4, p5, p6, p7, p0, p1, p2, p3)
}

// guoHall1 peels west and south edges, where C = 1 and 2 ≤ min(N1, N2) ≤ 3.
func guoHall1(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	// N1 and N2 count the inked pairs in the two ways of pairing the neighbours.
	n2AtLeast2, n2Is4 := atLeastTwo(p0|p1, p2|p3, p4|p5, p6|p7), (p0|p1)&(p2|p3)&(p4|p5)&(p6|p7)
	otherSide := (p4 | p5 | ^p7) & p6
	connected := oneGroup(p0, p1, p2, p3, p4, p5, p6, p7)
	n1AtLeast2, n1Is4 := atLeastTwo(p1|p2, p3|p4, p5|p6, p7|p0), (p1|p2)&(p3|p4)&(p5|p6)&(p7|p0)
	return connected & n1AtLeast2 & n2AtLeast2 &^ (n1Is4 & n2Is4) &^ otherSide
}

// guoHall2 is the first pass turned by 180 degrees.
func guoHall2(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return guoHall1(p4, p5, p6, p7, p0, p1, p2, p3)
}

// blockFromNorth takes from a solid 2×2 block a pixel of its north edge that connects nothing.
func blockFromNorth(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return p4 & (p2&p3 | p5&p6) &^ p0 & oneGroup(p0, p1, p2, p3, p4, p5, p6, p7)
}

func blockFromEast(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return blockFromNorth(p2, p3, p4, p5, p6, p7, p0, p1)
}

func blockFromSouth(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return blockFromNorth(p4, p5, p6, p7, p0, p1, p2, p3)
}

func blockFromWest(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return blockFromNorth(p6, p7, p0, p1, p2, p3, p4, p5)
}

// oneGroup is "C = 1": the neighbours form one 8-connected group.
func oneGroup(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return exactlyOne((p1|p2)&^p0, (p3|p4)&^p2, (p5|p6)&^p4, (p7|p0)&^p6)
}

// onEdge is "a = 1 and 2 ≤ b ≤ 6".
func onEdge(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	// Two steps in a row cannot both lead to ink, so they are counted in pairs.
	manyRuns := atLeastTwo(p1&^p0|p2&^p1, p3&^p2|p4&^p3, p5&^p4|p6&^p5, p7&^p6|p0&^p7)
	// A run is at least two long if it has a side and a corner.
	twoInk := (p0 | p2 | p4 | p6) & (p1 | p3 | p5 | p7)
	twoPaper := ^(p0 & p2 & p4 & p6) & ^(p1 & p3 & p5 & p7)
	return twoInk & twoPaper &^ manyRuns
}

// onEdgeOrStair is "2 ≤ b ≤ 6 and (a = 1 or c)". The condition c, which implies
// 2 ≤ b ≤ 4, finds the outer pixel of a stair:
//
//	? . .      . # ?
//	# # .  or  # # .
//	. # ?      ? . .
func onEdgeOrStair(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	edge := onEdge(p0, p1, p2, p3, p4, p5, p6, p7)
	c := p4&p6&^(p0|p1|p2|p5) | p0&p6&^(p2|p3|p4|p7)
	return edge | c
}

// alone is "b = 0".
func alone(p0, p1, p2, p3, p4, p5, p6, p7 uint64) uint64 {
	return ^((p0 | p2 | p4 | p6) | (p1 | p3 | p5 | p7))
}

func atLeastTwo(w, x, y, z uint64) uint64 { return w&x | y&z | (w|x)&(y|z) }

func exactlyOne(w, x, y, z uint64) uint64 { return ((w | x) | (y | z)) &^ atLeastTwo(w, x, y, z) }
