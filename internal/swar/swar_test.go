package swar

import (
	"math/rand/v2"
	"testing"
)

func checkExcess[L Lane](t *testing.T, lanes int) {
	t.Helper()
	random, most := rand.New(rand.NewPCG(1, 1)), ^L(0)/2
	draw := func() L { return []L{0, 1, most, L(random.Uint32()) & most}[random.IntN(4)] }
	for range 1000 {
		a, b, want := make([]L, lanes), make([]L, lanes), make([]L, lanes)
		for i := range a {
			a[i], b[i] = draw(), draw()
			want[i] = a[i] - min(a[i], b[i])
		}
		if got := Excess[L](View[uint64](a)[0], View[uint64](b)[0]); got != View[uint64](want)[0] {
			t.Fatalf("%v exceeds %v by %#x, want %v", a, b, got, want)
		}
	}
}

func TestExcess(t *testing.T) {
	checkExcess[uint8](t, 8)
	checkExcess[uint16](t, 4)
	checkExcess[uint32](t, 2)
}

func TestRepeat(t *testing.T) {
	if got := Repeat[uint16](0x1234); got != 0x1234_1234_1234_1234 {
		t.Errorf("got %#x", got)
	}
}
