package ink_test

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
)

func TestNoWritingLikeTheGlyphIsDropped(t *testing.T) {
	for name, writing := range map[string][]mark{
		"near":        {four(100, 40, 40, 4), four(140, 42, 36, 4)},
		"far":         {four(30, 40, 40, 4), four(270, 42, 36, 3)},
		"a far 1":     {four(200, 40, 40, 4), strokes(3, 44, 22, 38, 60)},
		"cut by edge": {four(100, 40, 60, 4), four(220, 54, 60, 4)},
	} {
		for kind, img := range renderings(image.Pt(300, 80), writing...) {
			t.Run(name+" in a "+kind, func(t *testing.T) { checkFinds(t, img, writing...) })
		}
	}
}

func TestATableIsCrowded(t *testing.T) {
	digit := four(0, 0, 20, 2.5)
	digits := func(x, y float64) float64 { return digit(math.Remainder(x-20, 40), math.Remainder(y-20, 40)) }
	grid := []mark{ruling(40, func(x, _ float64) float64 { return x }), ruling(40, func(_, y float64) float64 { return y })}
	for name, marks := range map[string][]mark{"plain": {digits}, "ruled": append(grid, digits), "one glyph": {four(120, 100, 100, 5)}} {
		for kind, img := range renderings(photoSize, marks...) {
			if found, err := new(ink.Finder).Find(img); err != nil || found.Crowded != (name != "one glyph") {
				t.Errorf("%s in a %s: %+v, %v", name, kind, found, err)
			}
		}
	}
}

func TestOnePixelDotsAnI(t *testing.T) {
	for _, width := range []int{1, 3, 6} {
		i := bitmap.New(60, 100)
		for y := 30; y < 90; y++ {
			i.FillRun(y, 30, 30+width)
		}
		i.SetInk(30, 20, true)
		checkExactly(t, "i", new(ink.Finder), i, i)
	}
}

func TestMarksOfBlankPaperAreNoInk(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var streaks []float64
	for range 30 {
		x, y, length := 240*random.Float64(), 200*random.Float64(), 15+30*random.Float64()
		streaks = append(streaks, x, y, x+length, y+length/3)
	}
	dusty := bitmap.New(900, 900)
	dusty.FillRun(300, 400, 402)
	dusty.FillRun(301, 400, 402)
	for name, img := range map[string]image.Image{
		"one speck":    dusty,
		"desk's grain": paint(photoSize, grey(140), 3, layer{strokes(2, streaks...), grey(0.7)}),
		"show-through": imaging.Blur(paint(photoSize, offWhite, 6, layer{four(120, 100, 100, 9), grey(0.88)}, vignette), 2.5),
	} {
		if _, err := new(ink.Finder).Find(img); !errors.Is(err, ink.ErrNoInk) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTipOfAShadowIsLeftOut(t *testing.T) {
	glyph := four(100, 100, 90, 7)
	for _, spread := range []float64{0.2, 0.5} {
		tip := func(x, y float64) float64 { return cover(spread*(x-136) - math.Abs(y-118)) }
		checkFinds(t, paint(photoSize, offWhite, 2, layer{glyph, bluePen}, layer{tip, grey(0.5)}), glyph)
	}
}

func TestPageLosesDottedRuling(t *testing.T) {
	size, writing := image.Pt(640, 200), []mark{four(150, 100, 100, 5), four(450, 100, 100, 5)}
	dotted := func(x, y float64) float64 {
		return cover(1-math.Abs(math.Remainder(y-5, 35))) * cover(3-math.Abs(math.Remainder(x, 9)))
	}
	checkPage(t, paint(size, offWhite, 2, layer{dotted, grey(0.5)}, layer{writing[0], bluePen}, layer{writing[1], bluePen}), writing...)
}

func TestDarkOnLight(t *testing.T) {
	glyph := bitsOf(photoSize, four(120, 100, 100, 7))
	for name, img := range map[string]image.Image{
		"scan":     glyph,
		"negative": negative(glyph),
		"chalk":    paint(photoSize, [3]float64{45, 70, 55}, 2, layer{four(120, 100, 100, 7), grey(3.5)}),
	} {
		var got bitmap.Bitmap
		got.Threshold(new(ink.Finder).DarkOnLight(img), 127)
		t.Run(name, func(t *testing.T) { checkResembles(t, negative(&got), glyph) })
	}
}
