package grey

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBytes(random *rand.Rand, n int) []uint8 {
	samples := make([]uint8, n)
	for i := range samples {
		samples[i] = uint8(random.Uint32())
	}
	return samples
}

func TestKernelsEqualPortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 150; n++ {
		rgba, got, want := randomBytes(random, 4*n), make([]uint8, n), make([]uint8, n)
		for i := range n {
			rgba[4*i+3] = 255
		}
		if !lumaRow(got, rgba) || !lumaRowPortable(want, rgba) || !bytes.Equal(got, want) {
			t.Fatalf("luma of %d pixels:\n%v\nwant\n%v", n, got, want)
		}
		step := random.IntN(n)
		lighten(got, got[step:])
		if lightenPortable(want, want[step:]); !bytes.Equal(got, want) {
			t.Fatalf("lighten by %d:\n%v\nwant\n%v", step, got, want)
		}
		subtract(got, got, 255, ^slices.Max(want))
		if subtractPortable(want, want, 255, ^slices.Max(want)); !bytes.Equal(got, want) {
			t.Fatalf("subtract from %d pixels:\n%v\nwant\n%v", n, got, want)
		}
		if rgba[4*random.IntN(n)+3] = 254; lumaRow(got, rgba) || lumaRowPortable(want, rgba) {
			t.Fatalf("an alpha of 254 among %d pixels passed for opaque", n)
		}
	}
}

func TestDilateEqualsPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var d Dilator
	for range 100 {
		src := image.NewGray(image.Rect(0, 0, 1+random.IntN(40), 1+random.IntN(12)))
		src.Pix = randomBytes(random, len(src.Pix))
		radius := random.IntN(8)
		for i, got := range d.Dilate(new(image.Gray), src, radius).Pix {
			x, y, want := i%src.Stride, i/src.Stride, uint8(0)
			window := src.SubImage(image.Rect(x, y, x+1, y+1).Inset(-radius)).(*image.Gray)
			for y := range window.Rect.Dy() {
				want = max(want, slices.Max(Row(window, y)))
			}
			if got != want {
				t.Fatalf("radius %d in %v: (%d, %d) is %d, want %d", radius, src.Rect, x, y, got, want)
			}
		}
	}
}

func TestAverageEqualsPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var s Shrinker
	for range 50 {
		to, factor, channels := image.Pt(1+random.IntN(9), 1+random.IntN(4)), 1+random.IntN(5), 1+3*random.IntN(2)
		stride := channels*to.X*factor + 3
		samples := randomBytes(random, stride*to.Y*factor)
		for i, got := range s.average(0, to, samples, stride, to.Mul(factor), channels) {
			x, y, sum, count := i/channels%to.X, i/channels/to.X, 0, factor*factor
			for j := range count {
				sum += int(samples[(y*factor+j/factor)*stride+(x*factor+j%factor)*channels+i%channels])
			}
			if want := (2*sum + count) / (2 * count); int(got) != want {
				t.Fatalf("sample %d of %v reduced by %d is %d, want %d", i, to, factor, got, want)
			}
		}
	}
}
