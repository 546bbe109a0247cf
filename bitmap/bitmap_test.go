package bitmap

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestParseAndString(t *testing.T) {
	if got, want := Parse("#.#/.#\n ##.").String(), "#.#\n.#.\n##."; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOutsideIsPaper(t *testing.T) {
	b := Parse("##/##")
	for _, p := range []image.Point{{-1, 0}, {2, 0}, {0, -1}, {0, 2}, {64, 0}} {
		if b.SetInk(p.X, p.Y, true); b.Ink(p.X, p.Y) || b.Count() != 4 {
			t.Errorf("ink at %v", p)
		}
	}
}

func TestCloneAndReset(t *testing.T) {
	b := Parse("##/#.")
	clone := b.Clone()
	if b.Reset(3, 1); b.String() != "..." || !clone.Equal(Parse("##/#.")) {
		t.Errorf("after Reset:\n%v\nits clone:\n%v", b, clone)
	}
}

func TestInkBoundsAndInvert(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 500 {
		b := New(random.IntN(200), random.IntN(9))
		var want image.Rectangle
		for range random.IntN(4) {
			x, y := random.IntN(200), random.IntN(9)
			b.SetInk(x, y, true)
			want = want.Union(image.Rect(x, y, x+1, y+1).Intersect(b.Bounds()))
		}
		if got := b.InkBounds(); got != want {
			t.Fatalf("InkBounds = %v, want %v in\n%v", got, want, b)
		}
		paper := b.Width*b.Height - b.Count()
		if b.Invert(); b.Count() != paper {
			t.Fatalf("Invert left %d ink pixels, want %d", b.Count(), paper)
		}
	}
}

func TestEncodesBlackOnWhite(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, Parse("#.")); err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range []color.Gray{{Y: 0}, {Y: 255}} {
		if got := color.GrayModel.Convert(decoded.At(x, 0)); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}
