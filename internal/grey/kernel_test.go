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

func TestKernelsEqualPlainVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 150; n++ {
		rgba, pixels, step := randomBytes(random, 4*n), randomBytes(random, n), random.IntN(n)
		floor := ^slices.Max(pixels)
		lumas, lightened, subtracted := make([]uint8, n), slices.Clone(pixels), make([]uint8, n)
		for i, v := range pixels {
			rgba[4*i+3] = 255
			lumas[i], subtracted[i] = uint8(Luma(uint32(rgba[4*i]), uint32(rgba[4*i+1]), uint32(rgba[4*i+2]))), ^v-floor
			if i+step < n {
				lightened[i] = max(v, pixels[i+step])
			}
		}
		translucent := slices.Clone(rgba)
		translucent[4*step+3] = 254
		for set, form := range lumaRow.All() {
			if got := make([]uint8, n); form(got, translucent) || !form(got, rgba) || !bytes.Equal(got, lumas) {
				t.Fatalf("%v luma of %d pixels has the wrong opacity, or is\n%v\nwant\n%v", set, n, got, lumas)
			}
		}
		for set, form := range lighten.All() {
			got := slices.Clone(pixels)
			if form(got, got[step:]); !bytes.Equal(got, lightened) {
				t.Fatalf("%v lighten by %d:\n%v\nwant\n%v", set, step, got, lightened)
			}
		}
		for set, form := range subtract.All() {
			got := slices.Clone(pixels)
			if form(got, got, 255, floor); !bytes.Equal(got, subtracted) {
				t.Fatalf("%v subtract from %d pixels:\n%v\nwant\n%v", set, n, got, subtracted)
			}
		}
	}
}

func TestInterpolateKernelsEqualSinglePlaces(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for n := range 100 {
		// The widest pictures have places of more than 32 bits.
		g := image.NewGray(image.Rect(0, 0, 2+random.IntN(30)+n/95*50_000, 2+random.IntN(5)))
		g.Pix = randomBytes(random, len(g.Pix))
		somewhere := func() image.Point {
			return image.Pt(random.IntN((g.Rect.Dx()-1)*Unit), random.IntN((g.Rect.Dy()-1)*Unit))
		}
		from, want := somewhere(), make([]uint8, n)
		step := somewhere().Sub(from).Div(n + 1)
		for i := range want {
			want[i], _ = Interpolate(g, from.X+i*step.X+Unit/2, from.Y+i*step.Y+Unit/2)
		}
		for set, form := range interpolate.All() {
			got := make([]uint8, n)
			if form(got, g, from, step); !bytes.Equal(got, want) {
				t.Fatalf("%v from %v by %v:\n%v\nwant\n%v", set, from, step, got, want)
			}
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
