package ink_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/internal/testset"
)

func checkExactly(t *testing.T, name string, finder *ink.Finder, img image.Image, want *bitmap.Bitmap) {
	t.Helper()
	if found, err := finder.Find(img); err != nil {
		t.Errorf("%s: %v", name, err)
	} else if !found.Bits.Equal(want) || found.Source != img.Bounds() {
		t.Errorf("%s: found at %v\n%v\nwant\n%v", name, found.Source, found.Bits, want)
	}
}

// anonymous hides the type of a picture.
type anonymous struct{ image.Image }

func TestEveryKindOfImage(t *testing.T) {
	glyph := bitsOf(image.Pt(45, 40), four(22, 20, 28, 4))
	box := glyph.Bounds().Add(image.Pt(-7, 3))
	black, white, none := color.Black, color.White, color.Transparent
	red := color.NRGBA{R: 200, A: 255}
	onCard := colourIn(image.NewNRGBA(box), glyph, black, white)
	draw.Draw(onCard, image.Rect(-7, 3, -5, 43), image.Transparent, image.Point{}, draw.Src)
	outOfPalette := colourIn(image.NewPaletted(box, color.Palette{white, black}), glyph, black, white)
	outOfPalette.Palette = outOfPalette.Palette[:1]
	ycbcr := image.NewYCbCr(box, image.YCbCrSubsampleRatio420)
	ycbcr.Y = colourIn(image.NewGray(box), glyph, black, white).Pix

	var finder ink.Finder
	for name, img := range map[string]image.Image{
		"bitmap":               glyph,
		"negative bitmap":      negative(glyph),
		"mask of 0 and 1":      colourIn(image.NewGray(box), glyph, color.Gray{Y: 1}, black),
		"16 bits":              colourIn(image.NewGray16(box), glyph, color.Gray16{Y: 5000}, color.Gray16{Y: 60000}),
		"12 bits used":         colourIn(image.NewGray16(box), glyph, color.Gray16{Y: 3000}, color.Gray16{Y: 4095}),
		"8 of 16 bits used":    colourIn(image.NewRGBA64(box), glyph, color.Gray16{Y: 20}, color.Gray16{Y: 250}),
		"palette":              colourIn(image.NewPaletted(box, color.Palette{red, white}), glyph, red, white),
		"clear palette entry":  colourIn(image.NewPaletted(box, color.Palette{none, black}), glyph, black, none),
		"index past palette":   outOfPalette,
		"yellow pen":           colourIn(image.NewRGBA(box), glyph, color.RGBA{255, 255, 0, 255}, white),
		"black in alpha":       colourIn(image.NewNRGBA(box), glyph, black, none),
		"white in alpha":       colourIn(image.NewRGBA(box), glyph, white, none),
		"white on clear white": colourIn(image.NewNRGBA64(box), glyph, white, color.NRGBA64{0xffff, 0xffff, 0xffff, 0}),
		"faint in alpha":       colourIn(image.NewNRGBA(box), glyph, color.NRGBA{A: 20}, none),
		"alpha only":           colourIn(image.NewAlpha(box), glyph, white, none),
		"card on clear":        onCard,
		"CMYK":                 colourIn(image.NewCMYK(box), glyph, red, white),
		"YCbCr":                ycbcr,
		"unknown type":         anonymous{glyph},
		"sub-image":            colourIn(image.NewRGBA(box.Inset(-5)).SubImage(box).(*image.RGBA), glyph, black, white),
	} {
		checkExactly(t, name, &finder, img, glyph)
	}
}

func TestPolarityOfTightCrops(t *testing.T) {
	var finder ink.Finder
	for name, drawing := range map[string]string{
		"thick 1":      "...###/..####/..####/.#####/.#####/.#####/#####./#####./#####./####../####../###...",
		"bent 1":       "..###/.####/#####/#####/####./###../###../###../####./#####/#####/#####/#####/#####/#####/#####",
		"thin 7":       "########/.......#/......#./.....#../....#.../...#..../..#...../..#.....",
		"0":            "..####../.######./###..###/##....##/##....##/###..###/.######./..####..",
		"bar on row 0": "..######../........../........../........../........../..........",
	} {
		glyph := bitmap.Parse(drawing)
		checkExactly(t, name, &finder, glyph, glyph)
		checkExactly(t, name+", light", &finder, negative(glyph), glyph)
	}
	stubby := "..###/.####/.####/#####/#####/#####/#####/####./####./###.."
	for _, drawing := range []string{stubby, "#", "##/.#", ".#./#.#", "###/#.#/###", "##/##/##/##/##"} {
		checkExactly(t, drawing, &finder, bitmap.Parse(drawing), bitmap.Parse(drawing))
	}
	allInk := negative(bitmap.New(8, 10))
	checkExactly(t, "all ink", &finder, allInk, allInk)
}

func TestPolarityCanBeForced(t *testing.T) {
	glyph := bitsOf(image.Pt(28, 28), four(14, 14, 18, 3))
	checkExactly(t, "light", &ink.Finder{Polarity: ink.Light}, glyph, negative(glyph))
	checkExactly(t, "dark", &ink.Finder{Polarity: ink.Dark}, negative(glyph), negative(glyph))
	inAlpha := colourIn(image.NewNRGBA(glyph.Bounds()), glyph, color.White, color.Transparent)
	checkExactly(t, "light in alpha", &ink.Finder{Polarity: ink.Light}, inAlpha, glyph)
	if _, err := (&ink.Finder{Polarity: ink.Light}).Find(bitmap.Parse("#")); !errors.Is(err, ink.ErrNoInk) {
		t.Errorf("black is light ink: %v", err)
	}
}

func TestBlurredGlyphThatTouchesEverySide(t *testing.T) {
	sharp := four(8, 8, 17, 3.5)
	blurred := func(x, y float64) float64 {
		return (sharp(x-0.7, y) + sharp(x+0.7, y) + sharp(x, y-0.7) + sharp(x, y+0.7)) / 4
	}
	checkFinds(t, paint(image.Pt(16, 16), grey(1), 0, layer{blurred, grey(255)}), sharp)
	checkFinds(t, paint(image.Pt(16, 16), grey(255), 0, layer{blurred, grey(0)}), sharp)
}

func TestPolarityOfRealScans(t *testing.T) {
	var finder ink.Finder
	for name, light := range map[string]bool{"nist/digits-test.zip": false, "omniglot/korean-train.zip": false, "shapes/mpeg7-train.zip": true} {
		perClass := 50
		if light {
			perClass = 1
		}
		for _, scan := range testset.Images(t, name, perClass) {
			page, err := finder.Page(scan.Image)
			if err != nil {
				t.Fatal(err)
			}
			if white := color.GrayModel.Convert(scan.At(0, 0)).(color.Gray).Y > 127; page.Ink(0, 0) != (white == light) {
				t.Errorf("%s: ink and paper are exchanged", scan.Name)
			}
		}
	}
}

func TestScansLoseSpecksButKeepTheirParts(t *testing.T) {
	var finder ink.Finder
	for name, glyph := range map[string]mark{
		"4":      four(120, 100, 100, 6),
		"i":      strokes(6, 120, 80, 120, 150, 120, 55, 120, 55),
		"Hangul": strokes(5, 70, 70, 110, 70, 110, 70, 80, 130, 150, 50, 150, 150, 165, 100, 180, 100),
	} {
		checkExactly(t, name, &finder, bitsOf(photoSize, glyph, specks), bitsOf(photoSize, glyph))
	}
	tight := bitsOf(image.Pt(80, 80), strokes(6, 0, 78, 60, 78, 78, 0, 78, 80, 0, 10, 40, 10, 20, 30, 40, 50))
	checkExactly(t, "strokes along the border", &finder, tight, tight)
}

func TestMarginAndPolarityChangeNothing(t *testing.T) {
	var finder ink.Finder
	outline := func(img image.Image) []contour.Point {
		found, err := finder.Find(img)
		if err != nil {
			t.Fatal(err)
		}
		var o contour.Outline
		new(contour.Tracer).Outline(found.Bits, found.Gray, found.Level, &o)
		return o.Points
	}
	random := rand.New(rand.NewPCG(5, 5))
	for digit, symbol := range pen.Digits {
		glyph := symbol.Draw(random, 28+8*digit)
		padded := image.NewGray(glyph.Rect.Inset(-37))
		draw.Draw(padded, padded.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(padded, glyph.Rect, glyph, image.Point{}, draw.Src)
		for i := range padded.Pix {
			padded.Pix[i] ^= 255
		}
		if !slices.Equal(outline(glyph), outline(padded)) {
			t.Errorf("the outlines of %d differ", digit)
		}
	}
}

func TestAnyContentAndShapeIsSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	var finder ink.Finder
	var glyphs, pages int
	sizes := slices.Repeat([]image.Point{{1, 1}, {1, 90}, {90, 2}, {33, 33}, {64, 47}, {1300, 33}, {34, 1200}}, 6)
	for i, size := range sizes {
		box := image.Rectangle{Max: size}.Add(image.Pt(random.IntN(9)-4, random.IntN(9)-4))
		whole := box.Inset(-random.IntN(3))
		gray, rgba := image.NewGray(whole), image.NewRGBA(whole)
		paletted := image.NewPaletted(whole, color.Palette{color.White, color.Gray{Y: 90}})
		ycbcr := image.NewYCbCr(whole, image.YCbCrSubsampleRatio(random.IntN(6)))
		mask, run := uint8(random.Uint32()), 1+random.IntN(60)
		for _, samples := range [][]uint8{gray.Pix, rgba.Pix, paletted.Pix, ycbcr.Y} {
			for stretch := range slices.Chunk(samples, run) {
				copy(stretch, slices.Repeat([]uint8{uint8(random.Uint32()) & mask}, run))
			}
		}
		img := []image.Image{gray.SubImage(box), rgba.SubImage(box), paletted.SubImage(box), ycbcr.SubImage(box)}[i%4]
		found, err := finder.Find(img)
		if err == nil {
			glyphs++
			if found.Bits.Count() == 0 || !found.Source.In(box) {
				t.Errorf("%T %v: %d pixels of ink at %v", img, box, found.Bits.Count(), found.Source)
			}
		}
		page, pageErr := finder.Page(img)
		if pageErr == nil {
			pages++
			if page.Bounds().Size() != size {
				t.Errorf("%T %v: the page is %v", img, box, page.Bounds())
			}
		}
		for _, err := range []error{err, pageErr} {
			if err != nil && !errors.Is(err, ink.ErrNoInk) {
				t.Errorf("%T %v: %v", img, box, err)
			}
		}
	}
	if 3*min(glyphs, pages) < len(sizes) {
		t.Errorf("of %d pictures, only %d gave a glyph and %d a page", len(sizes), glyphs, pages)
	}
}

func cleanGlyphs() []image.Image {
	random := rand.New(rand.NewPCG(7, 7))
	large := pen.Digits[8].Draw(random, 128)
	rgba, paletted := image.NewRGBA(large.Rect), image.NewPaletted(large.Rect, color.Palette{color.Black, color.White})
	draw.Draw(rgba, large.Rect, large, image.Point{}, draw.Src)
	draw.Draw(paletted, large.Rect, large, image.Point{}, draw.Src)
	return []image.Image{pen.Digits[8].Draw(random, 28), large, rgba, paletted}
}

func TestCleanGlyphsAllocateNothing(t *testing.T) {
	var finder ink.Finder
	for _, img := range append(cleanGlyphs(), bitsOf(photoSize, four(120, 100, 100, 6), specks)) {
		if n := testing.AllocsPerRun(3, func() { _, _ = finder.Find(img) }); n > 0 {
			t.Errorf("%T: %v allocations", img, n)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for _, img := range cleanGlyphs() {
		b.Run(fmt.Sprintf("%T/%d", img, img.Bounds().Dx()), func(b *testing.B) {
			var finder ink.Finder
			for b.Loop() {
				if _, err := finder.Find(img); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
