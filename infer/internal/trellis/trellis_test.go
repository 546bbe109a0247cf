package trellis

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// plainCost is the textbook table, a row at a time, relaxing insertions until
// nothing changes.
func plainCost(states int, arcs []Arc, costs *Costs, word []int32) uint32 {
	const far = 1 << 40
	row := slices.Repeat([]int{far}, states)
	row[0] = 0
	for i := 0; ; i++ {
		best := Unreachable
		for changed := true; changed; {
			changed = false
			for _, arc := range arcs {
				if cost := row[arc.From] + int(arc.Weight); arc.To == End {
					best = min(best, cost)
				} else if cost += int(costs.Insert[arc.Symbol]); cost < row[arc.To] {
					row[arc.To], changed = cost, true
				}
			}
		}
		if i == len(word) {
			return uint32(best)
		}
		next := make([]int, states)
		for q := range next {
			next[q] = row[q] + int(costs.delete(word[i]))
		}
		for _, arc := range arcs {
			if arc.To != End {
				next[arc.To] = min(next[arc.To], row[arc.From]+int(arc.Weight+readCost(costs, arc.Symbol, word[i])))
			}
		}
		row = next
	}
}

func readCost(costs *Costs, arc, symbol int32) uint32 {
	if symbol != None {
		for _, rebate := range costs.Rebates[symbol] {
			if rebate.Symbol == arc {
				return costs.Substitute[arc] - rebate.Amount
			}
		}
	}
	return costs.Substitute[arc]
}

type problem struct {
	states int
	arcs   []Arc
	costs  *Costs
	words  [][]int32
}

// randomProblem draws a chain with further arcs, which may go forwards only, also
// to their own state, or anywhere. Some chains are too long for narrow cells.
func randomProblem(rng *rand.Rand) problem {
	pick := func(values ...int) int { return values[rng.IntN(len(values))] }
	symbols, dearest := pick(1, 2, 8, 40), uint32(pick(1, 1, 1, 5, 200, 1000))
	p := problem{states: pick(1, 2, 7, 30, 30, 300), costs: Uniform(symbols, 1, 1)}
	weight := func() uint32 { return rng.Uint32N(dearest) }
	if dearest > 1 {
		p.costs = randomCosts(rng, symbols, dearest)
	}
	back, sparse := pick(-1, 0, 3, p.states), pick(1, 4, 200)
	for q := range p.states {
		add := func(to int) {
			if to >= 0 && to < p.states {
				p.arcs = append(p.arcs, Arc{int32(q), int32(to), rng.Int32N(int32(symbols)), weight()})
			}
		}
		add(q + 1)
		for rng.IntN(2*sparse+1) < 2 {
			add(q - back + rng.IntN(back+6))
		}
		if q == p.states-1 && rng.IntN(20) > 0 || rng.IntN(8*sparse) == 0 {
			p.arcs = append(p.arcs, Arc{int32(q), End, None, weight()})
		}
	}
	longest, count := pick(0, 3, 40, blockRows, 70, 170), pick(1, 3, 20, 40)
	if p.states <= 30 && rng.IntN(6) == 0 {
		longest, count = pick(2*chunkLength, 1000), pick(1, 8, 20)
	}
	for w := range count {
		word := make([]int32, longest-rng.IntN(longest+1)*min(w, 1))
		for i := range word {
			if word[i] = rng.Int32N(int32(symbols+1)) - 1; i > 0 && rng.IntN(2) == 0 {
				word[i] = word[i-1]
			}
		}
		p.words = append(p.words, word)
	}
	return p
}

func randomCosts(rng *rand.Rand, symbols int, dearest uint32) *Costs {
	costs := &Costs{Rebates: make([][]Rebate, symbols), DeleteNone: dearest}
	for symbol := range int32(symbols) {
		substitute := rng.Uint32N(dearest)
		costs.Insert, costs.Delete = append(costs.Insert, 1+rng.Uint32N(dearest)), append(costs.Delete, rng.Uint32N(dearest))
		costs.Substitute = append(costs.Substitute, substitute)
		for read := range costs.Rebates {
			if rng.IntN(3) == 0 {
				costs.Rebates[read] = append(costs.Rebates[read], Rebate{symbol, rng.Uint32N(substitute + 1)})
			}
		}
	}
	return costs
}

// eachKernelSet runs f with each set of kernels, of which the last is the best again.
func eachKernelSet(f func()) {
	for _, kernels.Best = range kernels.All() {
		f()
	}
}

func TestCostsEqualThePlainTable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var meter Meter
	defer func(usual int) { chunkBytes = usual }(chunkBytes)
	for trial := range 400 {
		chunkBytes = trial % 3 << 16
		p := randomProblem(rng)
		var want []uint32
		for _, word := range p.words {
			want = append(want, plainCost(p.states, p.arcs, p.costs, word))
		}
		plans := []*Plan{NewPlan(p.states, p.arcs).Compact()}
		eachKernelSet(func() {
			got := make([]uint32, len(want))
			if meter.Measure(plans, p.costs, p.words, got); !slices.Equal(got, want) {
				t.Fatalf("trial %d: costs %v, want %v", trial, got, want)
			}
		})
	}
}

func TestAlignmentsAreCheapestPaths(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var aligner Aligner
	for trial := range 400 {
		p := randomProblem(rng)
		word, plan := p.words[0], NewPlan(p.states, p.arcs)
		var found [][]Move
		eachKernelSet(func() { found = append(found, slices.Clone(aligner.Align(plan, p.costs, word))) })
		if found = slices.CompactFunc(found, slices.Equal); len(found) > 1 {
			t.Fatalf("trial %d: the kernels disagree:\n%v\n%v", trial, found[0], found[1])
		}
		if got, want := p.pathCost(t, word, found[0]), plainCost(p.states, p.arcs, p.costs, word); got != want {
			t.Fatalf("trial %d: the path costs %d, want %d", trial, got, want)
		}
	}
}

// pathCost checks that moves read a word from the start to the end, and prices them.
func (p problem) pathCost(t *testing.T, word []int32, moves []Move) (total uint32) {
	t.Helper()
	if len(moves) == 0 {
		return Unreachable
	}
	state, at := int32(0), 0
	for _, move := range moves {
		if move.From != state || move.At != at || move.Op != Delete && !slices.Contains(p.arcs, move.Arc) {
			t.Fatalf("%+v cannot follow state %d after %d symbols", move, state, at)
		}
		cost := uint32(0)
		switch move.Op {
		case Insert:
			cost = p.costs.Insert[move.Symbol]
		case Delete:
			cost, at = p.costs.delete(word[at]), at+1
		case Match, Substitute:
			cost, at = readCost(p.costs, move.Symbol, word[at]), at+1
		}
		if move.Cost != cost {
			t.Fatalf("%+v should cost %d", move, cost)
		}
		state, total = move.To, total+cost+move.Weight
	}
	if state != End || at != len(word) {
		t.Fatalf("the path ends in state %d after %d of %d symbols", state, at, len(word))
	}
	return total
}

func TestAChainNeedsOneColumn(t *testing.T) {
	const states = 100_000
	var arcs []Arc
	for q := range int32(states - 1) {
		arcs = append(arcs, Arc{From: q, To: q + 1})
	}
	plan := NewPlan(states, append(arcs, Arc{From: states - 1, To: End, Symbol: None})).Compact()
	if plan.columns != firstState+1 {
		t.Errorf("%d columns, want %d", plan.columns, firstState+1)
	}
	// The cost is too great for all but the widest cells.
	got := []uint32{0}
	if new(Meter).Measure([]*Plan{plan}, Uniform(1, 1, 1), [][]int32{{0, 0}}, got); got[0] != states-3 {
		t.Errorf("cost %d, want %d", got[0], states-3)
	}
}
