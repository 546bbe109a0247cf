package line

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRoundedLayersStayCloseToFloats(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	m := randomModel(random)
	var a activations
	for _, columns := range []int{21, 1, 8} {
		line, planes := randomLine(random, columns), make([]plane, len(m.layers)+1)
		m.forward(planes, line)
		got, want := a.run(m.rounded(), line), planes[len(m.layers)].values()
		if len(got) != len(want) {
			t.Fatalf("%d columns give %d sums, want %d", columns, len(got), len(want))
		}
		var noise, signal float64
		for i := range want {
			noise, signal = math.Hypot(noise, float64(got[i]-want[i])), math.Hypot(signal, float64(want[i]))
		}
		if !(noise < 0.05*signal) {
			t.Errorf("in %d columns, rounding changes the sums by %.1f%%", columns, 100*noise/signal)
		}
	}
}
