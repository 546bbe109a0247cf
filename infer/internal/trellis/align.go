package trellis

import (
	"cmp"
	"slices"
)

// An Op is a kind of [Move]. Of moves that cost the same, an alignment takes the
// first kind here, working back from its end.
type Op int

// The moves of an alignment.
const (
	Stop       Op = iota // takes an arc to End
	Match                // takes an arc and reads its symbol
	Substitute           // takes an arc and reads another symbol
	Delete               // reads a symbol; its arc is void
	Insert               // takes an arc
)

// A Move is one step of an alignment.
type Move struct {
	Op Op
	Arc
	// At is how many symbols of the word were read before.
	At int
	// Cost leaves out the arc's weight.
	Cost uint32
	step int
}

// chunkLength is the most rows held at once. A longer word is taken in chunks,
// each of which but the last is filled again on the way back, so that memory
// hardly grows with the word.
const chunkLength = 256

// An Aligner finds cheapest paths. It holds working memory; the zero value is ready.
type Aligner struct {
	table
	plan   *Plan
	costs  *Costs
	word   []int32
	origin uint32
	// seams holds, for each chunk but the last, its last cell in every column.
	seams []uint32
	// The steps into a column form a list. Indices are stored plus one.
	lastInto, previous []int32
	moves              []Move
}

// Align returns the moves of a cheapest path for a word, ending with a [Stop], or
// nil if the automaton accepts nothing. They last until the next call. The path
// does not depend on the order of the plan, which must not be compact.
func (a *Aligner) Align(plan *Plan, costs *Costs, word []int32) []Move {
	a.plan, a.costs, a.word, a.origin = plan, costs, word, costs.deleteAll(word)
	dearest := costs.dearestArc(plan)
	last := max(0, len(word)-1) / chunkLength
	a.seams = resize(a.seams, last*plan.columns)
	for _, k := range kernels.Best.single {
		if !k.suits(a.origin, dearest) {
			continue
		}
		for chunk := range last {
			a.fillChunk(k, chunk)
			for column := range plan.columns {
				a.seams[chunk*plan.columns+column] = a.cell(int32(column), a.place(0, chunkLength))
			}
		}
		a.fillChunk(k, last)
		if _, exact := a.cost(0, len(word)-last*chunkLength, a.origin+dearest); exact {
			return a.traceBack(last)
		}
	}
	return nil
}

func (a *Aligner) fillChunk(k *format, chunk int) {
	start, columns := chunk*chunkLength, a.plan.columns
	a.load(k, a.costs, a.word[start:min(start+chunkLength, len(a.word))])
	a.open(columns, columns, a.origin)
	if chunk > 0 {
		for column, seam := range a.seams[(chunk-1)*columns:][:columns] {
			a.fill(a.column(a.cells, int32(column)), seam)
		}
	}
	a.run(a.plan)
}

func (a *Aligner) traceBack(chunk int) []Move {
	a.lastInto, a.previous = resize(a.lastInto, a.plan.columns), resize(a.previous, len(a.plan.steps))
	clear(a.lastInto)
	for i, s := range a.plan.steps {
		a.previous[i], a.lastInto[s.dst] = a.lastInto[s.dst], int32(i+1)
	}
	a.moves = a.moves[:0]
	for state, at := int32(End), len(a.word); state != 0 || at > 0; {
		if chunk > 0 && at == chunk*chunkLength {
			chunk--
			a.fillChunk(a.format, chunk)
		}
		move := a.moveInto(state, at, at-chunk*chunkLength)
		a.moves = append(a.moves, move)
		state, at = move.From, move.At
	}
	slices.Reverse(a.moves)
	return a.moves
}

// moveInto returns the last move of a cheapest path to a state that reads at
// symbols, of which row are in the present chunk.
func (a *Aligner) moveInto(state int32, at, row int) Move {
	column, here, above := firstState+state, a.place(0, row), a.place(0, max(0, row-1))
	cost := a.cell(column, here)
	best := Move{Op: Insert + 1}
	consider := func(m Move) {
		if cmp.Or(cmp.Compare(m.Op, best.Op), cmp.Compare(best.From, m.From), cmp.Compare(m.Symbol, best.Symbol)) < 0 {
			best = m
		}
	}
	if row > 0 && a.cell(column, above) == cost {
		consider(Move{Delete, Arc{state, state, None, 0}, at - 1, a.costs.delete(a.word[at-1]), 0})
	}
	for i := int(a.lastInto[column]) - 1; i >= 0; i = int(a.previous[i]) - 1 {
		s := a.plan.steps[i]
		if s.src == originColumn {
			continue
		}
		r, arc := a.rules[s.rule], Arc{s.src - firstState, state, s.rule - 1, s.weight}
		if a.cell(s.src, here)+r.insert+s.weight == cost {
			op := Insert
			if state == End {
				op = Stop
			}
			consider(Move{op, arc, at, r.insert, i})
		}
		gain := a.get(a.gains, r.gains, here)
		if row > 0 && state != End && a.cell(s.src, above)+r.substitute+s.weight-gain == cost {
			op := Substitute
			if arc.Symbol == a.word[at-1] {
				op = Match
			}
			consider(Move{op, arc, at - 1, r.substitute + a.costs.delete(a.word[at-1]) - gain, i})
		}
	}
	return best
}
