package treeautomaton

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// runKernels returns all that the kernels make of the random input of a seed.
func runKernels(k *kernels[uint16], seed uint64, most int) []vector[uint16] {
	random := rand.New(rand.NewPCG(seed, 0))
	vectors := func(n int) []vector[uint16] {
		list := make([]vector[uint16], n)
		for i := range n * lanes {
			list[i/lanes][i%lanes] = uint16(random.IntN(most / (strip + 2)))
		}
		return list
	}
	const symbols, states, longest = 3, 5, 6
	p := &pass[uint16]{origin: symbols, columns: make([]column[uint16], longest+1), first: seed%2 == 0}
	for i := range p.gains {
		p.gains[i] = vectors(symbols + states)
	}
	var ends []end
	var slack []int32
	for length, i := int32(0), int32(0); i < 40; i++ {
		prefix := random.Int32N(min(length+1, longest))
		p.steps, length = append(p.steps, step{prefix, random.Int32N(symbols+states) - symbols}), prefix+1
		ends = append(ends, end{step: i, rule: random.Int32N(i + 1), to: random.Int32N(states)})
		slack = append(slack, random.Int32()>>random.IntN(32))
	}
	p.edge = vectors(len(p.steps))
	k.align(p, lanes)

	reduced := vectors(states)
	k.reduce(reduced, p.edge, ends, slack, 7, lanes)

	spread := vectors(states)
	for half := range 2 {
		var from route
		for lane := range from {
			if from[lane] = noLane; lane%2 == half {
				from[lane] = int8(random.IntN(lanes+1) - 1)
			}
		}
		k.spread(spread, reduced, &from, half > 0)
	}
	return slices.Concat(p.edge, reduced, spread)
}

// plainKernels take a lane at a time.
var plainKernels = &kernels[uint16]{
	align: func(p *pass[uint16], _ int) {
		for i, s := range p.steps {
			left, right := &p.columns[s.prefix], &p.columns[s.prefix+1]
			if right[0] = p.edge[i]; p.first {
				right[0] = vector[uint16]{}
			}
			for row, gains := range p.gains {
				for lane, gain := range gains[p.origin+int(s.child)] {
					right[row+1][lane] = max(right[row][lane], left[row+1][lane], left[row][lane]+gain)
				}
			}
			p.edge[i] = right[strip]
		}
	},
	reduce: func(states, edge []vector[uint16], ends []end, slack []int32, bonus, _ int) {
		for _, e := range ends {
			for lane, gain := range edge[e.step] {
				states[e.to][lane] = uint16(max(int(states[e.to][lane]), int(gain)+bonus-int(slack[e.rule])))
			}
		}
	},
	spread: spreadPortable[uint16],
}

func TestKernelsEqualThePlainOnes(t *testing.T) {
	for set, form := range narrowKernels.All() {
		for seed := range uint64(200) {
			if most := int(form.most); !slices.Equal(runKernels(form, seed, most), runKernels(plainKernels, seed, most)) {
				t.Fatalf("%v differs for seed %d", set, seed)
			}
		}
	}
}
