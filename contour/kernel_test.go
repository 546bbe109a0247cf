package contour

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomPath has short and long edges. Half of all paths keep to quarters of a cell,
// where crossings fall together.
func randomPath(random *rand.Rand) []Point {
	path, reach := make([]Point, 1+random.IntN(200)), []int{4, 5, 12}[random.IntN(3)]
	step := func() float32 { return float32(random.IntN(2*reach-1)-reach+1) / 4 }
	jitter := float32(random.IntN(2)) / 8
	for i := 1; i < len(path); i++ {
		path[i] = Point{path[i-1].X + step() + jitter*random.Float32(), path[i-1].Y + step() - jitter*random.Float32()}
	}
	return path
}

func TestKernelsEqualPortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		path := randomPath(random)
		want := crossings.Portable([]byte{1}, path)
		for set, form := range crossings.All() {
			if got := form([]byte{1}, path); !bytes.Equal(got, want) {
				t.Fatalf("%v finds the crossings\n%v\nwant\n%v\non %v", set, got, want, path)
			}
		}
		a := Affine{random.Float32(), -random.Float32(), 3, random.Float32(), random.Float32(), -random.Float32()}
		for set, form := range transform.All() {
			got := slices.Clone(path)
			if form(got, got, a); !slices.EqualFunc(got, path, func(to, from Point) bool { return to == a.Apply(from) }) {
				t.Fatalf("%v maps %v by %v to %v", set, path, a, got)
			}
		}
	}
}
