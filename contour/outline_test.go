package contour_test

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
)

func outlineAt(gray *image.Gray, level uint8) *contour.Outline {
	var b bitmap.Bitmap
	var outline contour.Outline
	b.Threshold(gray, level)
	new(contour.Tracer).Outline(&b, gray, level, &outline)
	return &outline
}

func TestOutlineOfARing(t *testing.T) {
	var outline contour.Outline
	new(contour.Tracer).Outline(bitmap.Parse("..../..#./.#.#/..#."), nil, 0, &outline)
	const want = "{[{1 0.5} {1.5 0} {2 0.5} {2.5 1} {3 1.5} {2.5 2} {2 2.5} {1.5 3} {1 2.5} {0.5 2} {0 1.5} {0.5 1} " +
		"{1 1.5} {1.5 2} {2 1.5} {1.5 1}] [{12 false} {16 true}] (1,1)}"
	if got := fmt.Sprint(outline); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOutlinePassesEachSideOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var tracer contour.Tracer
	var outline contour.Outline
	for range 100 {
		b := noise(random, 1+random.IntN(130), 1+random.IntN(12), random.Float64())
		tracer.Outline(b, nil, 0, &outline)
		sides := map[contour.Point]bool{}
		for y := range b.Height + 1 {
			for x := range b.Width + 1 {
				left, top := float32(x-outline.Origin.X), float32(y-outline.Origin.Y)
				if b.Ink(x, y) != b.Ink(x-1, y) {
					sides[contour.Point{X: left, Y: top + 0.5}] = true
				}
				if b.Ink(x, y) != b.Ink(x, y-1) {
					sides[contour.Point{X: left + 0.5, Y: top}] = true
				}
			}
		}
		contours, begin := tracer.Trace(b), 0
		for i, loop := range outline.Loops {
			last, area := outline.Points[loop.End-1], float32(0)
			for _, p := range outline.Points[begin:loop.End] {
				if !sides[p] || math.Hypot(float64(p.X-last.X), float64(p.Y-last.Y)) > 1 {
					t.Fatalf("step from %v to %v in\n%v", last, p, b)
				}
				delete(sides, p)
				last, area = p, area+last.X*p.Y-p.X*last.Y
			}
			if loop.Hole != contours[i].Hole || loop.Hole != (area < 0) {
				t.Fatalf("loop %d (%+v) has area %v in\n%v", i, loop, area/2, b)
			}
			begin = loop.End
		}
		if len(sides) > 0 {
			t.Fatalf("missed %v in\n%v", sides, b)
		}
	}
}

func TestOutlineFollowsShadesWithinAPixel(t *testing.T) {
	const centreX, centreY, radius = 14.3, 13.8, 9.4
	cone := image.NewGray(image.Rect(0, 0, 28, 28))
	for i := range cone.Pix {
		distance := math.Hypot(float64(i%28)+0.5-centreX, float64(i/28)+0.5-centreY)
		cone.Pix[i] = uint8(math.Round(min(max(100.5+60*(radius-distance), 0), 255)))
	}
	outline := outlineAt(cone, 100)
	if len(outline.Loops) != 1 {
		t.Fatalf("%d loops", len(outline.Loops))
	}
	for _, p := range outline.Points {
		x, y := float64(p.X)+float64(outline.Origin.X), float64(p.Y)+float64(outline.Origin.Y)
		if off := math.Hypot(x-centreX, y-centreY) - radius; math.Abs(off) > 0.03 {
			t.Errorf("%v is %.3f off the circle", p, off)
		}
	}
}

func TestOutlineIgnoresTheMargin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	page := image.NewGray(image.Rect(0, 0, 300, 50))
	for i := range page.Pix {
		page.Pix[i] = uint8(random.Uint32())
	}
	for range 30 {
		corner := image.Pt(random.IntN(280), random.IntN(30))
		glyph := page.SubImage(image.Rectangle{corner, corner.Add(image.Pt(1+random.IntN(20), 1+random.IntN(20)))}).(*image.Gray)
		padded := image.NewGray(page.Rect)
		draw.Draw(padded, glyph.Rect, glyph, corner, draw.Src)
		if tight, wide := outlineAt(glyph, 90), outlineAt(padded, 90); !slices.Equal(tight.Points, wide.Points) {
			t.Fatalf("alone: %v\nwith a margin: %v", tight, wide)
		}
	}
}
