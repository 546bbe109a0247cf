package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKernelsMatchPortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	floats := func(n int) []float32 {
		v := make([]float32, n)
		for i := range v {
			v[i] = float32(random.NormFloat64())
		}
		return v
	}
	const height = 20
	for range 100 {
		width, rows := Block*(1+random.IntN(4)), make([]int32, random.IntN(50))
		for i := range rows {
			rows[i] = random.Int32N(height)
		}
		table, v, factors := floats(height*width), floats(width), floats(len(rows))
		bytes := make([]int8, len(table))
		for i := range bytes {
			bytes[i] = int8(random.Uint32())
		}
		same := func(name string, start []float32, fast, portable func(out []float32)) {
			got, want := slices.Clone(start), slices.Clone(start)
			fast(got)
			portable(want)
			if !slices.Equal(got, want) {
				t.Fatalf("%s differs with %d rows of width %d", name, len(rows), width)
			}
		}
		same("Gather", v,
			func(out []float32) { Gather(out, table, rows, factors) },
			func(out []float32) { gatherPortable(out, table, rows, factors) })
		same("Scatter", table,
			func(out []float32) { Scatter(v, out, rows, factors) },
			func(out []float32) { scatterPortable(v, out, rows, factors) })
		same("Dots", floats(height),
			func(out []float32) { Dots(out, table, v) },
			func(out []float32) { dotsPortable(out, table, v) })
		same("Gate", v,
			func(out []float32) { Gate(out, table) },
			func(out []float32) { gatePortable(out, table) })
		same("SumBytes", make([]float32, width),
			func(out []float32) { SumBytes(out, bytes, rows) },
			func(out []float32) { addBytesPortable(out, bytes, rows) })
	}
}

func TestSumBytesDoesNotOverflow(t *testing.T) {
	sums := make([]float32, Block)
	SumBytes(sums, slices.Repeat([]int8{-128, 127}, Block/2), make([]int32, 1000))
	if sums[0] != -128_000 || sums[1] != 127_000 {
		t.Errorf("1,000 rows of -128, 127 add up to %v", sums[:2])
	}
}
