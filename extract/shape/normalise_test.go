package shape

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

func TestNormalise(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var glyph bitmap.Bitmap
	for i := range 100 {
		b := scribble(random, 1+i%4)
		if Normalise(&glyph, b, i%16); countComponents(&glyph) != 1 {
			t.Fatalf("scribble %d breaks:\n%v", i, &glyph)
		}
	}
	if Normalise(&glyph, bitmap.Parse(".."), 0); glyph.Count() != 0 || glyph.Width != Side {
		t.Errorf("a blank picture gives\n%v", &glyph)
	}
}

func TestNormaliseUndoesPlaceSizeAndSlant(t *testing.T) {
	bar := func(left, size int, slant float64) *bitmap.Bitmap {
		b := bitmap.New(left+8*size, 4*size)
		for y := range b.Height {
			x := left + 3*size + int(math.Round(slant*float64(y)))
			b.FillRun(y, x, x+size)
		}
		return b
	}
	var glyph bitmap.Bitmap
	for _, b := range []*bitmap.Bitmap{bar(0, 1, 0), bar(500, 20, 0), bar(7, 100, 0.5), bar(0, 40, -0.7)} {
		Normalise(&glyph, b, 8)
		if box, want := glyph.InkBounds(), image.Rect(20, 8, 44, 56); !want.Inset(1).In(box) || !box.In(want.Inset(-1)) {
			t.Errorf("a bar %d high lands on %v", b.Height, box)
		}
	}
}

func TestEmbolden(t *testing.T) {
	glyph := bitmap.New(Side, Side)
	if Embolden(glyph, 0.5); glyph.Count() != 0 {
		t.Errorf("a blank glyph gains ink")
	}
	glyph.FillRun(30, 0, Side)
	for range 2 { // the second time it is bold enough
		if Embolden(glyph, 0.1); glyph.InkBounds() != image.Rect(0, 27, Side, 34) || glyph.Count() != 7*Side {
			t.Errorf("got\n%v", glyph)
		}
	}
}
