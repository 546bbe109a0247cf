package ink_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
)

// renderings returns marks as a scan in two shades, a clean drawing and a photo.
func renderings(size image.Point, marks ...mark) map[string]image.Image {
	var layers []layer
	for _, m := range marks {
		layers = append(layers, layer{m, grey(0.2)})
	}
	return map[string]image.Image{
		"scan":    bitsOf(size, marks...),
		"drawing": paint(size, grey(255), 0, layers...),
		"photo":   paint(size, offWhite, 3, layers...),
	}
}

// cellRuling returns some sides of a square cell, whole or in part, a little tilted.
func cellRuling(random *rand.Rand, side float64) mark {
	var ends []float64
	tilt := 0.08 * (random.Float64() - 0.5)
	for _, which := range random.Perm(4)[:1+random.IntN(4)] {
		across, from, to := side/2-1-side/10*random.Float64(), -side, side
		if random.IntN(4) == 0 {
			to = side / 4 * random.Float64()
		}
		sin, cos := math.Sincos(float64(which)*math.Pi/2 + tilt)
		for _, along := range []float64{from, to} {
			ends = append(ends, side/2+across*cos-along*sin, side/2+across*sin+along*cos)
		}
	}
	return strokes(1.2+side/30*random.Float64(), ends...)
}

func TestCellsWithScrapsOfRuling(t *testing.T) {
	const cells = 40
	random := rand.New(rand.NewPCG(8, 8))
	var finder ink.Finder
	var pictures, inked, spoilt int
	for range cells {
		side := 28 + random.IntN(60)
		size, s := image.Pt(side, side), float64(side)
		ruling, glyph := cellRuling(random, s), four(s/2, s/2, s/2, s/14)
		for _, img := range renderings(size, ruling) {
			pictures++
			if _, err := finder.Find(img); !errors.Is(err, ink.ErrNoInk) {
				inked++
			}
		}
		for _, img := range renderings(size, ruling, glyph) {
			found, err := finder.Find(img)
			if want := bitsOf(size, glyph); err != nil || unmatched(inSource(found, size), want)+unmatched(want, inSource(found, size)) > 0.02 {
				spoilt++
			}
		}
	}
	if 50*max(inked, spoilt) > pictures {
		t.Errorf("of %d cells, %d have ink when empty, and %d spoil their glyph", pictures, inked, spoilt)
	}
}

func TestRulingAloneIsNoInk(t *testing.T) {
	for name, ruling := range map[string]mark{
		"box":           box(60, 50, 30, 30, 2),
		"wide box":      box(60, 50, 50, 20, 2),
		"box at border": box(60, 50, 59, 49, 3),
		"corner":        strokes(2, 3, 3, 130, 3, 3, 3, 3, 110),
		"lone line":     strokes(2, 42, -5, 46, 105),
	} {
		for kind, img := range renderings(image.Pt(120, 100), ruling) {
			if _, err := new(ink.Finder).Find(img); !errors.Is(err, ink.ErrOnlyRuling) || !errors.Is(err, ink.ErrNoInk) {
				t.Errorf("%s in a %s: %v", name, kind, err)
			}
		}
	}
}

func TestGlyphsThatResembleRulingStay(t *testing.T) {
	for name, glyph := range map[string]mark{
		"1":           strokes(3, 60, 15, 58, 85),
		"dash":        strokes(3, 30, 50, 90, 50),
		"underscore":  strokes(3, 30, 90, 90, 90),
		"L":           strokes(3, 35, 15, 35, 85, 35, 85, 85, 85),
		"hand square": strokes(3, 30, 20, 90, 23, 90, 23, 86, 80, 86, 80, 33, 82, 33, 82, 30, 20),
		"bold square": box(60, 50, 30, 30, 9),
		"tight 0":     func(x, y float64) float64 { return cover(1.5 - 52*math.Abs(math.Hypot((x-60)/58, (y-50)/48)-1)) },
		"thin 7":      strokes(1.5, 20, 1, 108, 1, 108, 1, 70, 100),
		"tight T":     strokes(5, 0, 2, 120, 2, 60, 2, 60, 100),
	} {
		for kind, img := range renderings(image.Pt(120, 100), glyph) {
			if kind != "photo" || name != "tight T" && name != "thin 7" {
				t.Run(name+" in a "+kind, func(t *testing.T) { checkFinds(t, img, glyph) })
			}
		}
	}
}

func TestRulingIsReturned(t *testing.T) {
	glyph := four(60, 50, 40, 4)
	for name, test := range map[string]struct {
		ruling mark
		sides  int
	}{
		"box":    {box(60, 50, 40, 36, 2), 4},
		"cell":   {box(60, 50, 57, 47, 2), 4},
		"corner": {strokes(2, 3, 3, 130, 3, 3, 3, 3, 110), 2},
	} {
		for kind, img := range renderings(image.Pt(120, 100), glyph, test.ruling) {
			t.Run(name+" in a "+kind, func(t *testing.T) {
				checkFinds(t, img, glyph)
				found, _ := new(ink.Finder).Find(img)
				if len(found.Ruling) != test.sides || found.Boxed != (test.sides == 4) {
					t.Errorf("the ruling is %v, and Boxed is %v", found.Ruling, found.Boxed)
				}
				for _, rule := range found.Ruling {
					middle := rule.From.Add(rule.To).Div(2)
					at := bitmap.New(120, 100)
					at.SetInk(middle.X, middle.Y, true)
					if unmatched(at, bitsOf(at.Bounds().Size(), test.ruling)) != 0 {
						t.Errorf("there is no line at %v", rule)
					}
				}
			})
		}
	}
}

func TestKeepBox(t *testing.T) {
	size, square := image.Pt(120, 100), box(60, 50, 40, 36, 2)
	for _, symbol := range [][]mark{{square}, {square, four(60, 50, 40, 3)}, {box(60, 50, 58, 48, 2), four(60, 50, 40, 3)}} {
		for kind, img := range renderings(size, symbol...) {
			t.Run(fmt.Sprint(len(symbol), " marks in a ", kind), func(t *testing.T) {
				found, err := (&ink.Finder{KeepBox: true}).Find(img)
				if err != nil {
					t.Fatal(err)
				}
				checkResembles(t, inSource(found, size), bitsOf(size, symbol...))
			})
		}
	}
}
