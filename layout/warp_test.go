package layout

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

func TestWarpMatchesPlainInterpolation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	src := image.NewGray(image.Rect(-7, 3, 60, 50))
	for i := range src.Pix {
		src.Pix[i] = uint8(min(random.IntN(2000)+i/2, 255)) // flat in its lower part
	}
	for range 50 {
		sin, cos := math.Sincos(7 * random.Float64())
		h := similarity(point{20, 20}, point{25, 25}, point{cos, sin}.times(0.3+2*random.Float64()))
		dst := image.NewGray(image.Rect(-3, 2, random.IntN(60), 3+random.IntN(60)))
		warp(dst, src, h.apply)
		for i, got := range dst.Pix {
			p := h.apply(point{float64(dst.Rect.Min.X+i%dst.Stride) + 0.5, float64(dst.Rect.Min.Y+i/dst.Stride) + 0.5}).minus(point{0.5, 0.5})
			row := func(y int) float64 {
				return mix(float64(src.GrayAt(floor(p.x), y).Y), float64(src.GrayAt(floor(p.x)+1, y).Y), p.x-math.Floor(p.x))
			}
			if want := mix(row(floor(p.y)), row(floor(p.y)+1), p.y-math.Floor(p.y)); math.Abs(float64(got)-want) > 2 {
				t.Fatalf("at %v: got %d, want %.1f", p, got, want)
			}
		}
	}
}

func TestShrinkBitsMatchesTheShrinker(t *testing.T) {
	random, bits := rand.New(rand.NewPCG(2, 2)), bitmap.New(180, 60)
	for range 400 {
		left := random.IntN(bits.Width)
		bits.FillRun(random.IntN(bits.Height), left, left+random.IntN(40))
	}
	for factor := 2; factor <= 6; factor++ {
		got := shrinkBits(new(image.Gray), bits, factor)
		for i, want := range new(grey.Shrinker).Gray(bits.Gray(new(image.Gray)), got.Rect.Size()).Pix {
			if off := int(got.Pix[i]) - int(want); off < -1 || off > 1 {
				t.Fatalf("by %d, pixel %d is %d, not %d", factor, i, got.Pix[i], want)
			}
		}
	}
}
