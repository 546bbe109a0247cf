package quadtree

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
)

// randomPicture has overlapping blocks of ink, paper and noise.
func randomPicture(random *rand.Rand, side int) *bitmap.Bitmap {
	b := bitmap.New(random.IntN(side), random.IntN(side))
	for range random.IntN(8) {
		block := image.Rect(random.IntN(side), random.IntN(side), random.IntN(side), random.IntN(side))
		density := float64(random.IntN(3)) / 2
		for y := block.Min.Y; y < block.Max.Y; y++ {
			for x := block.Min.X; x < block.Max.X; x++ {
				b.SetInk(x, y, random.Float64() < density)
			}
		}
	}
	return b
}

func TestFullGivesItsBitmapBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tree Tree
	for range 300 {
		b := randomPicture(random, 150)
		if tree.Full(b); !tree.Bitmap().Equal(b) {
			t.Fatalf("got\n%v\nwant\n%v", tree.Bitmap(), b)
		}
	}
}

// plainLimited enlarges the ink's box 2^depth times, so that every cell is made
// of whole pixels, and counts them.
func plainLimited(b *bitmap.Bitmap, depth int) string {
	box := b.InkBounds()
	var describe func(left, top, width, height, levels int) string
	describe = func(left, top, width, height, levels int) string {
		ink, area := 0, width*height
		for y := top; y < top+height; y++ {
			for x := left; x < left+width; x++ {
				ink += int(b.ColorIndexAt(box.Min.X+x>>depth, box.Min.Y+y>>depth))
			}
		}
		switch {
		case ink == 0 || levels == 0 && 4*ink <= area:
			return "w"
		case ink == area || levels == 0 && 4*ink >= 3*area:
			return "b"
		case levels == 0:
			return "g"
		}
		var quadrants [4]string
		for i := range 4 {
			quadrants[i] = describe(left+i%2*width/2, top+i/2*height/2, width/2, height/2, levels-1)
		}
		return "s" + strings.Join(quadrants[:], "")
	}
	return describe(0, 0, box.Dx()<<depth, box.Dy()<<depth, depth)
}

func TestLimitedEqualsPlain(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var tree Tree
	for i := range 200 {
		b, depth := randomPicture(random, 100), i%4
		if i%10 == 0 { // cells smaller than pixels
			b, depth = randomPicture(random, 12), 5
		}
		if tree.Limited(b, b.InkBounds(), depth); tree.String() != plainLimited(b, depth) {
			t.Fatalf("depth %d of\n%v\n got %v\nwant %v", depth, b, &tree, plainLimited(b, depth))
		}
	}
}

func TestLimited(t *testing.T) {
	for _, test := range []struct {
		name, picture string
		depth         int
		want, drawn   string
	}{
		{"blank", "../..", 3, "w", "../.."},
		{"one pixel fills the root", "../.#", 3, "b", "../.#"},
		{"75% ink", "##/#.", 0, "b", "##/##"},
		{"25% ink", "#......#", 0, "w", "........"},
		{"half ink", "#./.#", 0, "g", "##/##"},
		{"negative depth", "#./.#", -1, "g", "##/##"},
		{"excessive depth", "#./.#", 100, "sbwwb", "#./.#"},
		{"stretched", ".###.../....###", 1, "sbwwb", ".###.../....###"},
	} {
		var tree Tree
		b := bitmap.Parse(test.picture)
		tree.Limited(b, b.InkBounds(), test.depth)
		if tree.String() != test.want || !tree.Bitmap().Equal(bitmap.Parse(test.drawn)) {
			t.Errorf("%s: got %v, drawn as\n%v", test.name, &tree, tree.Bitmap())
		}
	}
}

func BenchmarkLimited(b *testing.B) {
	ring := bitmap.New(128, 128)
	for i := range 128 * 128 {
		x, y := i%128-64, i/128-64
		ring.SetInk(i%128, i/128, 30*30 < x*x+y*y && x*x+y*y < 45*45)
	}
	var tree Tree
	for b.Loop() {
		tree.Limited(ring, ring.InkBounds(), 4)
	}
}
