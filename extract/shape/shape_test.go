package shape

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/thin"
)

func apply(t *testing.T, b *bitmap.Bitmap, o Options) *bitmap.Bitmap {
	t.Helper()
	before := b.Clone()
	result, err := new(Shaper).Apply(b, o)
	if err != nil || !b.Equal(before) {
		t.Fatalf("%+v: error %v, and the input is now\n%v", o, err, b)
	}
	return result
}

func TestApply(t *testing.T) {
	for _, test := range []struct {
		name, picture string
		options       Options
		want          string
	}{
		{"nothing", ".#./#..", Options{}, ".#./#.."},
		{"crop", "..../..#./.#../....", Options{Crop: true}, ".#/#."},
		{"blank", ".../...", Options{Crop: true, Deskew: true, Thin: thin.NWG}, ".../..."},
		{"blank resized", "", Options{Size: image.Pt(2, 1)}, ".."},
		{"upright already", ".###./..#../..#..", Options{Deskew: true}, ".###./..#../..#.."},
		{"deskew", "....##/...##./..##../.##.../##....", Options{Deskew: true}, "..##../..##../..##../..##../..##.."},
		{"a dash stays", "#####", Options{Deskew: true}, "#####"},
		{"enlarge and centre", "#./.#", Options{Size: image.Pt(6, 4)}, ".##.../.##.../...##./...##."},
		{"shrink", "####../####../....../....../....../.....#", Options{Size: image.Pt(3, 3)}, "##./.../..#"},
		{"thin", "#######/#######/#######", Options{Thin: thin.CarrascoForcada}, "......./..####./......."},
	} {
		if got := apply(t, bitmap.Parse(test.picture), test.options); !got.Equal(bitmap.Parse(test.want)) {
			t.Errorf("%s: got\n%v\nwant\n%v", test.name, got, bitmap.Parse(test.want))
		}
	}
}

func TestInvalidOptions(t *testing.T) {
	for _, o := range []Options{{Size: image.Pt(0, 5)}, {Size: image.Pt(-1, -1)}, {Size: image.Pt(5, MaxSide+1)}, {Thin: "none"}} {
		if _, err := new(Shaper).Apply(bitmap.Parse("#"), o); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
}

// scribble draws one unbroken line with a square pen.
func scribble(random *rand.Rand, pen int) *bitmap.Bitmap {
	b := bitmap.New(20+random.IntN(300), 20+random.IntN(300))
	x, y, heading := float64(b.Width/2), float64(b.Height/2), 7*random.Float64()
	for range 600 {
		heading += random.NormFloat64() / 8
		x = max(0, min(x+math.Cos(heading), float64(b.Width-1)))
		y = max(0, min(y+math.Sin(heading), float64(b.Height-1)))
		for i := range pen * pen {
			b.SetInk(int(x)+i%pen, int(y)+i/pen, true)
		}
	}
	return b
}

func countComponents(b *bitmap.Bitmap) (count int) {
	var g thin.Graph
	g.Trace(b, 0)
	for _, node := range g.Nodes {
		if node.Root {
			count++
		}
	}
	return count
}

func TestStrokesStayWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		b := scribble(random, 1+i%4)
		o := Options{Deskew: i%3 > 0, Crop: i%5 == 0, Size: image.Pt(1+random.IntN(90), 1+random.IntN(90))}
		if got := apply(t, b, o); got.Bounds().Size() != o.Size || countComponents(got) != 1 {
			t.Fatalf("scribble %d with %+v gives\n%v", i, o, got)
		}
	}
}

func TestDeskewLosesNoInk(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 100 {
		b := scribble(random, 1+i%4)
		got := apply(t, b, Options{Deskew: true})
		if got.Count() < b.Count() || got.Height != b.Height || countComponents(got) != 1 {
			t.Fatalf("scribble %d of %d pixels gives %d:\n%v", i, b.Count(), got.Count(), got)
		}
		if slant := measure(got).slant(); math.Abs(measure(b).slant()) < maxSlant && math.Abs(slant) > 0.15 {
			t.Errorf("scribble %d still slants by %.2f", i, slant)
		}
	}
}
