package contour

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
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
		for set, form := range addEdges.All() {
			whole := path[:(len(path)-1)/vectorPoints*vectorPoints+1]
			if got, want := form(wire{origin: Point{2, 3}, x: 1}, whole), addEdges.Portable(wire{origin: Point{2, 3}, x: 1}, whole); got != want {
				t.Fatalf("%v sums %v to %v, want %v", set, whole, got, want)
			}
		}
		for set, form := range offset.All() {
			got, want := slices.Clone(path[min(2, len(path)):]), slices.Clone(path[min(2, len(path)):])
			form(got, path, 0.3)
			if offset.Portable(want, path, 0.3); !slices.Equal(got, want) {
				t.Fatalf("%v offsets %v to %v, want %v", set, path, got, want)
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

func TestEveryKernelShiftsAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		whole := image.NewGray(image.Rect(0, 0, 2+random.IntN(12), 1+random.IntN(12)))
		for i := range whole.Pix {
			whole.Pix[i] = uint8(random.IntN(256))
		}
		gray, level := whole.SubImage(image.Rect(random.IntN(2), 0, 99, 99)).(*image.Gray), uint8(random.IntN(256))
		var b bitmap.Bitmap
		b.Threshold(gray, level)
		b.SetInk(0, 0, true) // perhaps retouched
		var o Outline
		new(Tracer).Outline(&b, nil, 0, &o)
		want := slices.Clone(o.Points)
		shift.Portable(want, o.Origin, gray, level)
		for set, form := range shift.All() {
			got := slices.Clone(o.Points)
			if form(got, o.Origin, gray, level); !slices.Equal(got, want) {
				t.Fatalf("%v shifts by %v at %d to\n%v\nwant\n%v", set, gray, level, got, want)
			}
		}
	}
}

func TestOffsetMovesEveryPointOutwards(t *testing.T) {
	diamond := Outline{Points: []Point{{0, -2}, {2, 0}, {0, 2}, {-2, 0}, {9, 9}}, Loops: []Loop{{End: 4}, {End: 5}}}
	var wider Outline
	diamond.Offset(1, &wider)
	if want := []Point{{0, -3}, {3, 0}, {0, 3}, {-3, 0}, {9, 9}}; !slices.Equal(wider.Points, want) || diamond.Moments().Area <= 0 {
		t.Errorf("got %v, want %v", wider.Points, want)
	}
}
