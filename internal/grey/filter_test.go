package grey

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"
)

func TestFiltersEqualImagings(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 30 {
		src := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(30), 1+random.IntN(30)))
		src.Pix = randomBytes(random, len(src.Pix))
		for i := 3; i < len(src.Pix); i += 4 {
			src.Pix[i] = 255
		}
		size := image.Pt(1+random.IntN(src.Rect.Dx()), 1+random.IntN(src.Rect.Dy()))
		binomial := [9]float64{1, 2, 1, 2, 4, 2, 1, 2, 1}
		for name, pair := range map[string][2]*image.NRGBA{
			"resample": {resample(src, size), imaging.Resize(src, size.X, size.Y, imaging.Linear)},
			"Smooth":   {Smooth(imaging.Clone(src)), imaging.Convolve3x3(src, binomial, &imaging.ConvolveOptions{Normalize: true})},
		} {
			for i, want := range pair[1].Pix {
				if difference := int(pair[0].Pix[i]) - int(want); difference < -1 || difference > 1 {
					t.Fatalf("%s of %v to %v: sample %d is %d, want %d", name, src.Rect, size, i, pair[0].Pix[i], want)
				}
			}
		}
	}
}
