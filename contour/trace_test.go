package contour_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/sample"
)

func dump(contours []contour.Contour) string {
	var lines []string
	for _, c := range contours {
		kind := "outer"
		if c.Hole {
			kind = "hole"
		}
		codes := strings.ReplaceAll(fmt.Sprintf("%d", c.Codes), " ", "")
		lines = append(lines, fmt.Sprint(kind, " ", c.Start, " ", codes, " in ", c.Parent))
	}
	return strings.Join(lines, "; ")
}

func TestTrace(t *testing.T) {
	var tracer contour.Tracer
	for _, test := range []struct{ name, drawing, want string }{
		{"empty", "", ""},
		{"blank", "../..", ""},
		{"one pixel", "#", "outer (0,0) [] in -1"},
		{"all ink", "##/##/##", "outer (0,0) [022466] in -1"},
		{"bar on row 0", "###/...", "outer (0,0) [0044] in -1"},
		{"start passed twice", ".#./#.#", "outer (1,0) [1537] in -1"},
		{"ring", "###/#.#/###", "outer (0,0) [00224466] in -1; hole (0,1) [1753] in 0"},
		{"diamond", ".#./#.#/.#.", "outer (1,0) [1357] in -1; hole (0,1) [1753] in 0"},
		{
			"island in a hole", "#####.#/#...#../#.#.#../#...#../#####..",
			"outer (0,0) [0000222244446666] in -1; outer (6,0) [] in -1; hole (0,1) [221007665443] in 0; outer (2,2) [] in 2",
		},
	} {
		if got := dump(tracer.Trace(bitmap.Parse(test.drawing))); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

// plainTrace labels the regions by flooding, and walks round each pixel by pixel.
func plainTrace(b *bitmap.Bitmap) []contour.Contour {
	frame := b.Bounds().Inset(-1)
	region := map[image.Point]int{}
	var flood func(p image.Point, ink bool, label int)
	flood = func(p image.Point, ink bool, label int) {
		if _, done := region[p]; done || !p.In(frame) || b.Ink(p.X, p.Y) != ink {
			return
		}
		region[p] = label
		for code := range byte(8) {
			if ink || code%2 == 0 {
				flood(p.Add(sample.Step(code)), ink, label)
			}
		}
	}
	flood(frame.Min, false, -1)
	var contours []contour.Contour
	for y := range b.Height {
		for x := range b.Width {
			p, left := image.Pt(x, y), image.Pt(x-1, y)
			if _, done := region[p]; done {
				continue
			}
			flood(p, b.Ink(x, y), len(contours))
			if b.Ink(x, y) {
				contours = append(contours, contour.Contour{Start: p, Codes: plainWalk(b, p, 4), Parent: region[left]})
			} else {
				contours = append(contours, contour.Contour{Start: left, Codes: plainWalk(b, left, 0), Hole: true, Parent: region[left]})
			}
		}
	}
	return contours
}

// plainWalk searches clockwise round each pixel from a paper neighbour, until
// the first move comes again.
func plainWalk(b *bitmap.Bitmap, start image.Point, paper byte) (codes []byte) {
	for p, code, misses := start, paper, 0; misses < 8; {
		next := p.Add(sample.Step(code))
		switch {
		case !b.Ink(next.X, next.Y):
			code, misses = (code+1)%8, misses+1
		case p == start && len(codes) > 0 && code == codes[0]:
			return codes
		default:
			codes = append(codes, code)
			p, code, misses = next, (code+5)%8, 0
		}
	}
	return codes
}

func noise(random *rand.Rand, width, height int, density float64) *bitmap.Bitmap {
	b := bitmap.New(width, height)
	for y := range height {
		for x := range width {
			b.SetInk(x, y, random.Float64() < density)
		}
	}
	return b
}

func TestTraceEqualsPlainVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var tracer contour.Tracer
	for range 12 {
		for _, width := range []int{1, 2, 7, 62, 63, 64, 65, 127, 128, 200} {
			b := noise(random, width, 1+random.IntN(16), random.Float64())
			if got, want := dump(tracer.Trace(b)), dump(plainTrace(b)); got != want {
				t.Fatalf("%v\n got %s\nwant %s", b, got, want)
			}
		}
	}
}
