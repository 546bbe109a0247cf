package strip

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKernelsEqualPlainVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 20 {
		table, starts, factor := make([]float32, 8*windowUnit), make([]int32, n), random.Float32()
		wantRoots, wantSums := slices.Clone(table), make([]float32, windowUnit*(1+n%4))
		for i := range table {
			table[i] = max(0, random.Float32()-0.8)
			wantRoots[i] = float32(math.Sqrt(float64(table[i] * factor)))
		}
		for i := range starts {
			starts[i] = random.Int32N(int32(len(table) - len(wantSums)))
			for j := range wantSums {
				wantSums[j] += table[int(starts[i])+j]
			}
		}
		for set, form := range roots.All() {
			got := slices.Clone(table)
			if form(got, &factor); !slices.Equal(got, wantRoots) {
				t.Fatalf("%v has the wrong roots", set)
			}
		}
		for set, form := range sumWindows.All() {
			got := slices.Clone(table[:len(wantSums)])
			if form(got, table, starts); !slices.Equal(got, wantSums) {
				t.Fatalf("%v has the wrong sum of %d windows", set, n)
			}
		}
	}
}

func TestStepsEqualPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var e edges
	for range 100 {
		g := image.NewGray(image.Rect(0, 0, 1+random.IntN(30), 1+random.IntN(4)))
		for i := range g.Pix {
			g.Pix[i] = []uint8{0, 255, uint8(random.Uint32())}[random.IntN(3)]
		}
		e.measureSteps(g)
		for i := range g.Pix {
			x, y, change := i%g.Stride, i/g.Stride, 0
			for j := range 8 {
				change += (j%4/2*2 - 1) * int(g.GrayAt(max(0, min(x-1+j%4, g.Stride-1)), min(y+j/4, g.Rect.Dy()-1)).Y)
			}
			if got, want := e.steps.GrayAt(x, y).Y, max(change, -change)/4; int(got) != want {
				t.Fatalf("the step at %d, %d in %v is %d, want %d", x, y, g.Rect, got, want)
			}
		}
	}
}
