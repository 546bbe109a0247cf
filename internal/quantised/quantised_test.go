package quantised

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// plainLevels returns values as multiples of a step, of which the largest is 127.
func plainLevels(values []float32) (levels []int32, step float32) {
	largest := max(slices.Max(values), leastRange)
	for _, v := range values {
		levels = append(levels, int32(float32(max(v, 0)*(top/largest))+0.5))
	}
	return levels, largest / top
}

func TestKernelsEqualPlainSums(t *testing.T) {
	defer func(best form) { kernels.Best = best }(kernels.Best)
	random := rand.New(rand.NewPCG(1, 2))
	// The extremes fill the lanes of the portable form, and the pairs of AVX2.
	draws := []func() float32{
		func() float32 { return 2*random.Float32() - 1 },
		func() float32 { return float32(random.IntN(3) - 1) },
		func() float32 { return 1 },
		func() float32 { return -1 },
	}
	var in Inputs
	for trial := range 2 * len(draws) * len(draws) {
		units, count, margin := TileUnits*(1+random.IntN(3)), Group*(1+random.IntN(60)), Group*random.IntN(3)
		w := Windows{Rows: TileRows * (1 + random.IntN(14)), Down: TileUnits, DstDown: units + random.IntN(3)}
		w.Runs = []Run{{int32(-margin), Group, int32(count)}, {Group, 0, Group}}
		values, levels := make([]float32, (w.Rows+8)*w.Down), make([]int32, (count+Group)*units)
		for i := range values {
			values[i] = 3 * draws[trial%len(draws)]()
		}
		// Each unit has a step of its own, which its first weight gives away.
		table, biases := make([]float32, len(levels)), make([]float32, units)
		stepOf := func(unit int) float32 { return float32(math.Ldexp(1, unit%5-9)) }
		for i := range table {
			if levels[i] = int32(top * draws[trial/len(draws)%len(draws)]()); i < units {
				levels[i], biases[i] = top*int32(i%2*2-1), random.Float32()
			}
			table[i] = stepOf(i%units) * float32(levels[i])
		}

		inputs, step := plainLevels(values)
		want := make([]float32, w.Rows*w.DstDown)
		for i := range w.Rows * units {
			row, unit, sum := i/units, i%units, int32(0)
			for _, run := range w.Runs {
				for k := range int(run.Count) {
					if at := row*w.Down + int(run.Offset) + k; at >= 0 {
						sum += inputs[at] * levels[(int(run.First)+k)*units+unit]
					}
				}
			}
			want[row*w.DstDown+unit] = float32(float32(sum)*(step*stepOf(unit))) + biases[unit]
		}
		for set, each := range kernels.All() {
			kernels.Best = each
			got := make([]float32, len(want))
			in.Set(values, margin, 0)
			if NewLayer(table, biases).Apply(got, &in, w); !slices.Equal(got, want) {
				t.Fatalf("%v differs in trial %d", set, trial)
			}
		}
	}
}
