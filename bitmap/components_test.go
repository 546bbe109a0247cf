package bitmap_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

// flood moves the component at p from b to dst.
func flood(dst, b *bitmap.Bitmap, p image.Point) {
	if !b.Ink(p.X, p.Y) {
		return
	}
	b.SetInk(p.X, p.Y, false)
	dst.SetInk(p.X, p.Y, true)
	for i := range 9 {
		flood(dst, b, p.Add(image.Pt(i%3-1, i/3-1)))
	}
}

func outerSides(b *bitmap.Bitmap) (perimeter, contact int) {
	for i := range b.Width * b.Height {
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if p := image.Pt(i%b.Width, i/b.Width).Add(step); b.Ink(i%b.Width, i/b.Width) && !b.Ink(p.X, p.Y) {
				perimeter++
				if !p.In(b.Bounds()) {
					contact++
				}
			}
		}
	}
	return perimeter, contact
}

func TestComponentsEqualFloodFill(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var components bitmap.Components
	for range 40 {
		b, density := bitmap.New(1+random.IntN(140), 2+random.IntN(8)), random.Float64()
		for i := range b.Width * b.Height {
			b.SetInk(i%b.Width, i/b.Width, random.Float64() < density)
		}
		rest, erased := b.Clone(), b.Clone()
		for i, c := range components.Find(b) {
			want, got := bitmap.New(b.Width, b.Height), bitmap.New(b.Width, b.Height)
			top := rest.InkBounds().Min.Y
			for left := range rest.Runs(top) {
				flood(want, rest, image.Pt(left, top))
				break
			}
			components.Draw(got, i, image.Point{})
			components.Erase(erased, i)
			perimeter, contact := outerSides(want)
			if !got.Equal(want) || !erased.Equal(rest) ||
				c.Box != want.InkBounds() || c.Area != want.Count() || c.Perimeter != perimeter || c.Contact != contact {
				t.Fatalf("component %d of\n%v\nis %+v\n%v\nwant\n%v", i, b, c, got, want)
			}
		}
		if rest.Count() > 0 {
			t.Fatalf("of\n%v\nthis is in no component:\n%v", b, rest)
		}
	}
}

func TestComponentsGiveUpPastMaxRuns(t *testing.T) {
	components := bitmap.Components{MaxRuns: 3}
	if at, past := len(components.Find(bitmap.Parse("#.#.#"))), len(components.Find(bitmap.Parse("#.#.#/#"))); at != 3 || past != 0 {
		t.Errorf("%d components at the limit and %d past it, want 3 and 0", at, past)
	}
}
