package trellis

import "math/bits"

const blockRows = 64

// A block is a part of a column where every edit costs 1. It holds plain costs, each
// of which is within 1 of that in the row above, so two bits describe a row.
type block struct {
	above        int // the cost in the row before the first
	rises, falls uint64
}

func (b block) last() int { return b.above + bits.OnesCount64(b.rises) - bits.OnesCount64(b.falls) }

// change returns by how much a row exceeds the one above. Rows count on from block to block.
func (b block) change(row int) int {
	return int(b.rises>>(row&(blockRows-1))&1) - int(b.falls>>(row&(blockRows-1))&1)
}

// with sets the change of a row that has none.
func (b block) with(row, change int) block {
	bit := uint64(1) << (row & (blockRows - 1))
	return block{b.above, b.rises | bit&uint64(-change>>1), b.falls | bit&uint64(change>>1)}
}

// lower returns the lesser of two blocks in each row. The other's lead over b never
// sinks below leastLead, which is 0 if it can start afresh from any row of b.
func (b block) lower(other block, leastLead int) block {
	lead, differing := b.above-other.above, b.rises^other.rises|(b.falls^other.falls)
	least := block{min(b.above, other.above), b.rises &^ differing, b.falls &^ differing}
	for ; differing != 0; differing &= differing - 1 {
		row, saved := bits.TrailingZeros64(differing), max(lead, 0)
		lead = max(lead+b.change(row)-other.change(row), leastLead)
		least = least.with(row, b.change(row)+saved-max(lead, 0))
	}
	return least
}

// advance takes an arc, as in Myers, "A Fast Bit-Vector Algorithm for Approximate
// String Matching Based on Dynamic Programming". Matches marks the rows that have its symbol.
func advance(dst, src []block, matches []uint64) {
	dearerAbove, cheaperAbove := uint64(1), uint64(0) // whether dst is so than src, in the row above a block
	for i, b := range src {
		free := matches[i] | cheaperAbove
		level := (free&b.rises + b.rises) ^ b.rises | free | b.falls // dst costs what src does a row above
		dearer, cheaper := b.falls|^(level|b.rises), b.rises&level
		dearerBefore, cheaperBefore := dearer<<1|dearerAbove, cheaper<<1|cheaperAbove
		dst[i] = block{b.above + int(dearerAbove) - int(cheaperAbove), cheaperBefore | ^(level | dearerBefore), dearerBefore & level}
		dearerAbove, cheaperAbove = dearer>>(blockRows-1), cheaper>>(blockRows-1)
	}
}

// A bitTable finds the Levenshtein distance of one word without vectors, a block at a time.
type bitTable struct {
	plain           table // a cell at a time, for the rules and for cycles
	length, height  int   // of the word, and of a column in blocks
	padding         int   // idle rows at the top, so that the word ends with a block
	blocks, offered []block
	matches         []uint64 // by column of the gains
}

func (t *bitTable) load(costs *Costs, word []int32) {
	t.plain.load(scalar, costs, word)
	t.length, t.height = len(word), max(1, (len(word)+blockRows-1)/blockRows)
	t.padding, t.offered = t.height*blockRows-len(word), resize(t.offered, t.height)
	t.matches = resize(t.matches, len(t.plain.gains)/t.plain.stride*t.height)
	clear(t.matches)
	for i, symbol := range word {
		row := t.padding + i
		t.matchesOf(symbol + 1)[row/blockRows] |= 1 << (row % blockRows)
	}
}

func (t *bitTable) matchesOf(rule int32) []uint64 {
	return t.matches[int(t.plain.rules[rule].gains)*t.height:][:t.height]
}

func (t *bitTable) column(column int32) []block { return t.blocks[int(column)*t.height:][:t.height] }

// distance takes all the steps of a compact plan.
func (t *bitTable) distance(p *Plan) uint32 {
	t.blocks = resize(t.blocks, p.columns*t.height)
	t.plain.open(p.columns, firstState, uint32(t.length))
	t.pack(blankColumn)
	t.pack(originColumn)
	least, start := Unreachable, 0
	for _, stage := range p.stages {
		for _, s := range p.steps[start:stage.forward] {
			switch src, dst := t.column(s.src), t.column(s.dst); {
			case s.dst == endColumn:
				least = min(least, src[len(src)-1].last())
			case s.rule == None+1:
				copy(dst, src)
			case s.old == blankColumn:
				advance(dst, src, t.matchesOf(s.rule))
			default:
				advance(t.offered, src, t.matchesOf(s.rule))
				for i, b := range t.offered {
					dst[i] = dst[i].lower(b, -Unreachable)
				}
			}
		}
		for _, s := range p.steps[stage.forward:stage.loops] {
			t.loop(t.column(s.dst), t.matchesOf(s.rule))
		}
		t.settle(p.steps[stage.loops:stage.cycles])
		start = stage.cycles
	}
	return uint32(least)
}

// loop lets a state read its loop's symbol for nothing, and delete any other.
func (t *bitTable) loop(column []block, matches []uint64) {
	above := column[0].above
	for i, deleting := range t.column(originColumn) {
		column[i] = column[i].lower(block{above: above, rises: deleting.rises &^ matches[i]}, 0)
		above = column[i].last()
	}
}

// settle takes cycles in the plain table, since they must go row by row.
func (t *bitTable) settle(steps []step) {
	if len(steps) == 0 {
		return
	}
	for _, s := range steps {
		t.unpack(s.dst)
	}
	settle(t.plain.cells, t.plain.gains, t.plain.stride, t.plain.rules, steps)
	for _, s := range steps {
		t.pack(s.dst)
	}
}

func (t *bitTable) unpack(column int32) {
	cells, blocks := t.plain.column(t.plain.cells, column), t.column(column)
	cells[0] = uint32(blocks[0].above + t.length)
	for i := range t.length {
		row := t.padding + i
		cells[i+1] = cells[i] + uint32(blocks[row/blockRows].change(row)-1)
	}
}

func (t *bitTable) pack(column int32) {
	cells, blocks := t.plain.column(t.plain.cells, column), t.column(column)
	b := block{above: int(cells[0]) - t.length}
	blocks[0] = b
	for i := range t.length {
		row := t.padding + i
		if b = b.with(row, int(cells[i+1])-int(cells[i])+1); (row+1)%blockRows == 0 {
			blocks[row/blockRows], b = b, block{above: b.last()}
		}
	}
}
