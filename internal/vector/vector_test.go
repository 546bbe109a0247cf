package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// plain has the loops as their documentation states them.
var plain = loops{
	gather: func(dst, table []float32, rows []int32, factors []float32) {
		clear(dst)
		for i, row := range rows {
			for j := range dst {
				dst[j] += float32(factors[i] * table[int(row)*len(dst)+j])
			}
		}
	},
	scatter: func(src, table []float32, rows []int32, factors []float32) {
		for i, row := range rows {
			for j, v := range src {
				table[int(row)*len(src)+j] += float32(factors[i] * v)
			}
		}
	},
	dots: func(dst, table, src []float32) {
		for i := range dst {
			var lanes [32]float32
			for j, v := range src {
				lanes[j%len(lanes)] += float32(table[i*len(src)+j] * v)
			}
			for half := len(lanes) / 2; half > 0; half /= 2 {
				for j := range half {
					lanes[j] += lanes[j+half]
				}
			}
			dst[i] = lanes[0]
		}
	},
	gate: func(v, open []float32) {
		for i := range v {
			if open[i] <= 0 {
				v[i] = 0
			}
		}
	},
	addBytes: func(dst []float32, table []int8, rows []int32) {
		for j := range dst {
			sum := 0
			for _, row := range rows {
				sum += int(table[int(row)*len(dst)+j])
			}
			dst[j] += float32(sum)
		}
	},
}

// A call runs one loop, which changes out.
type call struct {
	name string
	out  []float32
	run  func(l loops, out []float32)
}

// randomCalls returns a call of each loop, on count of the rows of a table.
func randomCalls(random *rand.Rand, height, width, count int) []call {
	floats := func(n int) []float32 {
		v := make([]float32, n)
		for i := range v {
			v[i] = float32(random.NormFloat64()) * float32(random.IntN(4))
		}
		return v
	}
	table, v, factors := floats(height*width), floats(width), floats(count)
	rows, bytes := make([]int32, count), make([]int8, len(table))
	for i := range rows {
		rows[i] = random.Int32N(int32(height))
	}
	for i := range bytes {
		bytes[i] = int8(random.Uint32())
	}
	return []call{
		{"gather", floats(width), func(l loops, out []float32) { l.gather(out, table, rows, factors) }},
		{"scatter", table, func(l loops, out []float32) { l.scatter(v, out, rows, factors) }},
		{"dots", floats(min(count, height)), func(l loops, out []float32) { l.dots(out, table, v) }},
		{"gate", floats(width), func(l loops, out []float32) { l.gate(out, v) }},
		{"addBytes", floats(width), func(l loops, out []float32) { l.addBytes(out, bytes, rows) }},
	}
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func TestKernelsEqualThePlainLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for count := range 50 {
		width := Block * (1 + random.IntN(4))
		for _, c := range randomCalls(random, 20, width, count) {
			want := slices.Clone(c.out)
			c.run(plain, want)
			for set, form := range kernels.All() {
				got := slices.Clone(c.out)
				if c.run(form, got); !slices.EqualFunc(got, want, sameBits) {
					t.Fatalf("%s in %v differs with %d rows of width %d", c.name, set, count, width)
				}
			}
		}
	}
}

func TestSumBytesDoesNotOverflow(t *testing.T) {
	sums := make([]float32, Block)
	for set, form := range kernels.All() {
		kernels.Best = form // the last is the best again
		SumBytes(sums, slices.Repeat([]int8{-128, 127, 127, -128}, Block/4), make([]int32, 1000))
		if want := slices.Repeat([]float32{-128_000, 127_000, 127_000, -128_000}, Block/4); !slices.Equal(sums, want) {
			t.Errorf("in %v, 1,000 rows of the least and greatest bytes add up to %v", set, sums)
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	for _, c := range randomCalls(rand.New(rand.NewPCG(1, 2)), 1000, Block, 200) {
		for set, form := range kernels.All() {
			b.Run(c.name+"/"+set.String(), func(b *testing.B) {
				for b.Loop() {
					c.run(form, c.out)
				}
			})
		}
	}
}
