package grey_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/internal/grey"
)

func TestInterpolateRowEqualsPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		g := image.NewGray(image.Rect(0, 0, 1+random.IntN(9), 1+random.IntN(9)))
		for i := range g.Pix {
			g.Pix[i] = uint8(random.Uint32())
		}
		from := image.Pt(random.IntN(4*grey.Unit)-2*grey.Unit, random.IntN(9*grey.Unit))
		step := image.Pt(random.IntN(grey.Unit), random.IntN(grey.Unit)-grey.Unit/2)
		shades, inside := make([]uint8, 20), make([]uint8, 20)
		grey.InterpolateRow(shades, inside, g, from, step)
		for i, got := range shades {
			place := from.Add(step.Mul(i))
			x, y := float64(place.X)/grey.Unit-0.5, float64(place.Y)/grey.Unit-0.5
			x, y = max(0, min(x, float64(g.Rect.Dx()-1))), max(0, min(y, float64(g.Rect.Dy()-1)))
			want := 0.0
			for j, shade := range g.Pix {
				want += float64(shade) * max(0, 1-math.Abs(x-float64(j%g.Stride))) * max(0, 1-math.Abs(y-float64(j/g.Stride)))
			}
			within := place.In(image.Rectangle{Max: g.Rect.Max.Mul(grey.Unit)})
			if within != (inside[i] == 255) || within && math.Abs(float64(got)-want) > 3 {
				t.Fatalf("at %v in %v: %d, inside %d; want %v", place, g.Rect, got, inside[i], want)
			}
		}
	}
}
