//go:build !purego

package treeautomaton

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

// runKernels returns all that the kernels make of the random input of a seed.
func runKernels(k *kernels[uint16], seed uint64) []vector[uint16] {
	random := rand.New(rand.NewPCG(seed, 0))
	vectors := func(n int) []vector[uint16] {
		list := make([]vector[uint16], n)
		for i := range n * lanes {
			list[i/lanes][i%lanes] = uint16(random.IntN(math.MaxUint16 / (strip + 2)))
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

func TestKernelsEqualPortable(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("the processor lacks AVX2")
	}
	for seed := range uint64(200) {
		if !slices.Equal(runKernels(narrowKernels(), seed), runKernels(portableKernels[uint16](), seed)) {
			t.Fatalf("the kernels differ for seed %d", seed)
		}
	}
}
