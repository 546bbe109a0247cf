package shape_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/shape"
)

// tiltedText draws rows of hollow letters, a pixel thin, that fall by slope.
func tiltedText(slope float64) *bitmap.Bitmap {
	random, page := rand.New(rand.NewPCG(1, 1)), bitmap.New(700, 600)
	for baseline := 160.0; baseline < 460; baseline += 45 {
		for left := 5.0; left < 680; left += 16 + 12*random.Float64() {
			height := 12 + 10*random.Float64()
			for angle := 0.0; angle < 2*math.Pi; angle += 0.02 {
				x := left + 5 + 5*math.Cos(angle)
				page.SetInk(int(x), int(baseline+height/2*(math.Sin(angle)-1)+slope*(x-350)), true)
			}
		}
	}
	return page
}

func TestStraightenLevelsAPageAndBreaksNothing(t *testing.T) {
	const tolerance = 0.003 // two pixels across the page
	var components bitmap.Components
	for _, slope := range []float64{0, 0.01, -0.05, 0.12, -0.33} {
		page := tiltedText(slope)
		if got := shape.Tilt(page); math.Abs(got-slope) > tolerance {
			t.Errorf("the tilt is %.4f, want %v", got, slope)
		}
		level, err := new(shape.Shaper).Apply(page, shape.Options{Straighten: true})
		if err != nil {
			t.Fatal(err)
		}
		if got := shape.Tilt(level); math.Abs(got) > tolerance || level.InkBounds().Dy() > 300 {
			t.Errorf("from %v, a tilt of %.4f is left, in %v", slope, got, level.InkBounds())
		}
		if got, want := len(components.Find(level)), len(components.Find(page)); got != want {
			t.Errorf("from %v: %d letters, want %d", slope, got, want)
		}
	}
}

func TestWhatDoesNotLineUpHasNoTilt(t *testing.T) {
	random, noise := rand.New(rand.NewPCG(2, 2)), bitmap.New(500, 400)
	for range 3000 {
		noise.SetInk(random.IntN(500), random.IntN(400), true)
	}
	for _, page := range []*bitmap.Bitmap{noise, bitmap.New(0, 0), bitmap.New(9, 9), bitmap.Parse("###"), bitmap.Parse("#/#/#"), bitmap.Parse("#./.#")} {
		if got := shape.Tilt(page); got != 0 {
			t.Errorf("%v: a tilt of %v", page.Bounds(), got)
		}
	}
}
