package figure

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
)

func TestPaintInsideRedrawsABitmap(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var tracer contour.Tracer
	var outline contour.Outline
	for range 20 {
		side := 1 + random.IntN(140)
		want := bitmap.New(side, side)
		for i := range side * side {
			want.SetInk(i%side, i/side, random.Float64() < 0.6)
		}
		tracer.Outline(want, nil, 0, &outline)
		outline.Transform(ToPixels(&outline), &outline)
		got := bitmap.New(want.Width+1, want.Height)
		paintInside(got, &outline)
		if got.String() != strings.ReplaceAll(want.String(), "\n", ".\n")+"." {
			t.Fatalf("got\n%v\nwant\n%v", got, want)
		}
	}
}
