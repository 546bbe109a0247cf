package trellis

import (
	"math/bits"
	"slices"
)

// The columns of gains that every word has.
const (
	noGains    = iota // for arcs that read nothing
	plainGains        // for arcs with no rebate on any symbol of the word
)

// A table holds the cells for the words that a kernel works on at once.
type table struct {
	*format
	// Cells and gains are packed into words, the first in the low bits.
	cells, gains []uint32
	rules        []rule
	piece        int // rows after the first
	stride       int // words in a column
}

// load prepares for words: one for a striped format, else at most one a lane.
func (t *table) load(k *format, costs *Costs, words ...[]int32) {
	t.format, t.piece = k, 1
	for _, word := range words {
		t.piece = max(t.piece, len(word))
	}
	if k.striped {
		t.piece = (t.piece + k.lanes - 1) / k.lanes
	}
	t.stride = (t.piece + 1) * k.rowWords()

	t.rules = append(t.rules[:0], rule{gains: noGains})
	for symbol, insert := range costs.Insert {
		t.rules = append(t.rules, rule{plainGains, costs.Substitute[symbol], insert})
	}
	t.gains = resize(t.gains, (plainGains+1)*t.stride)
	clear(t.gains)
	for w, word := range words {
		for i, symbol := range word {
			t.add(t.gains, plainGains, t.place(w, i+1), costs.delete(symbol))
		}
	}
	for w, word := range words {
		for i, symbol := range word {
			if symbol != None {
				t.addRebates(t.place(w, i+1), costs.Rebates[symbol])
			}
		}
	}
}

func (t *table) addRebates(place int, rebates []Rebate) {
	for _, rebate := range rebates {
		r := &t.rules[rebate.Symbol+1]
		if r.gains == plainGains {
			r.gains = int32(len(t.gains) / t.stride)
			t.gains = append(t.gains, t.column(t.gains, plainGains)...)
		}
		t.add(t.gains, r.gains, place, rebate.Amount)
	}
}

// open makes room for columns and blanks the first few. Origins holds the cost
// of deleting each word.
func (t *table) open(columns, blank int, origins ...uint32) {
	t.cells = resize(t.cells, columns*t.stride)
	t.fill(t.cells[:blank*t.stride], t.ceiling)
	origin := t.column(t.cells, originColumn)
	if t.striped {
		t.fill(origin, origins[0])
		return
	}
	row := t.rowWords()
	clear(origin[:row])
	for w, cost := range origins {
		t.add(t.cells, originColumn, w, cost)
	}
	repeat(origin, row)
}

// run takes all the steps of a plan.
func (t *table) run(p *Plan) {
	start := 0
	for _, s := range p.stages {
		t.forward(t.cells, t.gains, t.stride, t.rules, p.steps[start:s.forward])
		if s.loops > s.forward {
			t.loop(t.cells, t.gains, t.stride, t.rules, p.steps[s.forward:s.loops])
		}
		if s.cycles > s.loops {
			t.settle(t.cells, t.gains, t.stride, t.rules, p.steps[s.loops:s.cycles])
		}
		start = s.cycles
	}
}

// runChunk is run for some of a batch's rows. It keeps in seams the last row that
// each step leaves, which is that step's first when the next chunk resumes.
func (t *table) runChunk(p *Plan, seams []uint32, resume bool) {
	row := t.rowWords()
	take := func(loop func(cells, gains []uint32, stride int, rules []rule, steps []step), first, end int) {
		if first == end {
			return
		}
		for i := first; resume && i < end; i++ {
			copy(t.column(t.cells, p.steps[i].old), seams[i*row:][:row])
		}
		loop(t.cells, t.gains, t.stride, t.rules, p.steps[first:end])
		for i := first; i < end; i++ {
			copy(seams[i*row:], t.column(t.cells, p.steps[i].dst)[t.stride-row:])
		}
	}
	start := 0
	for _, s := range p.stages {
		for i := start; i < s.forward; i++ {
			take(t.forward, i, i+1) // one by one, since they share columns
		}
		take(t.loop, s.forward, s.loops)
		take(t.settle, s.loops, s.cycles)
		start = s.cycles
	}
}

// cost returns the least cost of word w, which has the given length, and whether
// it is exact. A cell that was cut off at the ceiling can afterwards fall by no
// more than a margin: the cost of deleting the word, plus the dearest arc.
func (t *table) cost(w, length int, margin uint32) (cost uint32, exact bool) {
	cost = t.cell(endColumn, t.place(w, length))
	return cost, cost+margin < t.ceiling
}

// place returns the index, within a column, of the cell for a prefix of word w.
func (t *table) place(w, length int) int {
	if !t.striped || length == 0 {
		return length*t.lanes + w
	}
	lane, row := (length-1)/t.piece, (length-1)%t.piece+1
	return row*t.lanes + lane
}

func (t *table) column(all []uint32, column int32) []uint32 {
	return all[int(column)*t.stride:][:t.stride]
}

func (t *table) cell(column int32, place int) uint32 {
	return min(t.get(t.cells, column, place), t.get(t.cells, column, place&(t.lanes-1)))
}

func (t *table) get(all []uint32, column int32, place int) uint32 {
	bit := uint(place * t.bits)
	return all[int(column)*t.stride+int(bit/32)] >> (bit % 32) & (1<<t.bits - 1)
}

func (t *table) add(all []uint32, column int32, place int, amount uint32) {
	bit := uint(place * t.bits)
	all[int(column)*t.stride+int(bit/32)] += amount << (bit % 32)
}

// fill gives all the cells in words one value.
func (t *table) fill(words []uint32, value uint32) {
	for width := t.bits; width < 32; width *= 2 {
		value |= bits.RotateLeft32(value, width)
	}
	words[0] = value
	repeat(words, 1)
}

// repeat fills words with copies of the first n.
func repeat(words []uint32, n int) {
	for ; n < len(words); n *= 2 {
		copy(words[n:], words[:n])
	}
}

// resize returns a slice of length n, whose content is left over from before.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
