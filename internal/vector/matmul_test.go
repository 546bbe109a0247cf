package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomMatrix(random *rand.Rand, rows, columns int) Matrix {
	m := Matrix{Rows: rows, Columns: columns, Down: columns + random.IntN(5), Across: 1}
	for range rows * m.Down {
		m.Data = append(m.Data, max(0, random.Float32()-0.5)*float32(random.IntN(7)-3))
	}
	return m
}

func TestMatMulEqualsThePlainProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		rows, terms, columns := TileRows*(1+random.IntN(4)), 1+random.IntN(150), TileColumns*(1+random.IntN(3))
		dst, a, b := randomMatrix(random, rows, columns), randomMatrix(random, rows, terms), randomMatrix(random, terms, columns)
		if random.IntN(2) == 0 {
			a = randomMatrix(random, terms, rows).Transposed()
		}
		want := slices.Clone(dst.Data)
		for i := range rows {
			for j := range columns {
				for k := range terms {
					want[i*dst.Down+j] += float32(a.Data[i*a.Down+k*a.Across] * b.Data[k*b.Down+j])
				}
			}
		}
		for set, form := range kernels.All() {
			got := slices.Clone(dst.Data)
			if form.matMul(got, a.Data, b.Data, rows, terms, columns, dst.Down, a.Down, a.Across, b.Down); !slices.Equal(got, want) {
				t.Fatalf("%v differs on %d×%d by %d×%d", set, rows, terms, terms, columns)
			}
		}
	}
}

func BenchmarkMatMul(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	dst, x, w := randomMatrix(random, 40, 128), randomMatrix(random, 40, 128), Dense(make([]float32, 128*128), 128)
	for set, form := range kernels.All() {
		b.Run(set.String(), func(b *testing.B) {
			for b.Loop() {
				form.matMul(dst.Data, x.Data, w.Data, dst.Rows, w.Rows, dst.Columns, dst.Down, x.Down, x.Across, w.Down)
			}
		})
	}
}
