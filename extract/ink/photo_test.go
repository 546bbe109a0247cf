package ink_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
)

var (
	photoSize = image.Pt(240, 200)
	offWhite  = [3]float64{205, 200, 185}
	bluePen   = [3]float64{0.2, 0.25, 0.6}
	paleBlue  = [3]float64{0.6, 0.7, 0.9}
	wood      = [3]float64{0.5, 0.3, 0.15}

	vignette     = layer{func(x, y float64) float64 { return min(math.Hypot(x-90, y-80)/200, 1) }, grey(0.45)}
	shadow       = layer{func(x, y float64) float64 { return cover((x + y/3 - 150) / 5) }, grey(0.45)}
	rows         = ruling(31, func(x, y float64) float64 { return y + x/15 })
	columns      = ruling(31, func(x, y float64) float64 { return x - y/15 })
	finger       = strokes(36, 205, 60, 260, 50)
	shadowCorner = mark(func(x, y float64) float64 { return cover(min(x+y/2-255, y-x/2-30)) })
	specks       = strokes(2, 20, 30, 20, 30, 215, 40, 215, 40, 30, 170, 30, 170, 200, 180, 200, 180, 60, 50, 60, 50)
)

func asJPEG(tb testing.TB, img image.Image) image.Image {
	tb.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: 85}); err != nil {
		tb.Fatal(err)
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		tb.Fatal(err)
	}
	return decoded
}

func checkFinds(t *testing.T, img image.Image, glyph ...mark) {
	t.Helper()
	found, err := new(ink.Finder).Find(img)
	if err != nil {
		t.Fatal(err)
	}
	checkResembles(t, inSource(found, img.Bounds().Size()), bitsOf(img.Bounds().Size(), glyph...))
	if found.Gray != nil {
		var cut bitmap.Bitmap
		if cut.Threshold(found.Gray, found.Level); !cut.Equal(found.Bits) {
			t.Error("Bits is not Gray cut at Level")
		}
	}
}

func checkPage(t *testing.T, img image.Image, writing ...mark) {
	t.Helper()
	page, err := new(ink.Finder).Page(img)
	if err != nil {
		t.Fatal(err)
	}
	checkResembles(t, page, bitsOf(img.Bounds().Size(), writing...))
}

func TestClutterIsLeftOut(t *testing.T) {
	glyph := four(120, 100, 100, 5)
	for name, clutter := range map[string][]layer{
		"uneven light":    {vignette},
		"shadow":          {shadow},
		"ruled paper":     {{rows, paleBlue}},
		"black rules":     {{rows, grey(0.25)}},
		"squared paper":   {{rows, grey(0.5)}, {columns, grey(0.5)}},
		"specks":          {{specks, grey(0.1)}},
		"page edge":       {{strokes(2, 0, 20, 240, 12), grey(0.3)}},
		"desk at edge":    {{func(x, y float64) float64 { return cover(x - 205 - y/12) }, grey(0.1)}},
		"box":             {{box(120, 100, 75, 80, 2), grey(0.2)}},
		"pale box":        {{box(120, 100, 75, 80, 2), grey(0.7)}},
		"box touching":    {{box(115, 70, 75, 62, 2), grey(0.4)}},
		"row of cells":    {{strokes(2, 0, 25, 240, 28, 0, 175, 240, 178, 55, 26, 53, 175, 190, 27, 188, 177), grey(0.2)}},
		"underline":       {{strokes(2, 30, 165, 210, 162), grey(0.2)}},
		"finger":          {{finger, wood}},
		"shadow's corner": {{shadowCorner, grey(0.5)}},
		"page on desk":    {{func(x, y float64) float64 { return cover(max(math.Abs(x-120+y/20)-90, math.Abs(y-95-x/20)-75)) }, wood}},
	} {
		layers := append([]layer{{glyph, bluePen}}, clutter...)
		for where, img := range map[string]image.Image{
			" in a photo":    asJPEG(t, paint(photoSize, offWhite, 3, layers...)),
			" on pure white": paint(photoSize, grey(255), 0, layers...),
		} {
			t.Run(name+where, func(t *testing.T) { checkFinds(t, img, glyph) })
			t.Run(name+where+" as a page", func(t *testing.T) { checkPage(t, img, glyph) })
		}
	}
}

func TestBoxInAScanIsLeftOut(t *testing.T) {
	glyph := four(120, 100, 100, 5)
	checkFinds(t, bitsOf(photoSize, glyph, box(120, 100, 75, 80, 2)), glyph)
}

func TestSquareGlyphsStayWhole(t *testing.T) {
	square, inner := box(120, 100, 70, 70, 2), strokes(5, 105, 85, 135, 115)
	for name, glyph := range map[string][]mark{
		"empty, by hand":  {strokes(3, 50, 30, 120, 35, 120, 35, 190, 28, 190, 28, 183, 170, 183, 170, 54, 165, 54, 165, 50, 30)},
		"divided":         {square, strokes(2, 50, 100, 190, 100)},
		"in bold type":    {box(120, 100, 70, 70, 14), inner},
		"by hand":         {strokes(3, 50, 30, 120, 40, 120, 40, 190, 30, 190, 30, 190, 170, 190, 170, 50, 170, 50, 170, 50, 30), inner},
		"over a wide bar": {strokes(2, 60, 40, 180, 80, 180, 80, 60, 120, 55, 150, 185, 150)},
	} {
		var layers []layer
		for _, m := range glyph {
			layers = append(layers, layer{m, bluePen})
		}
		t.Run(name+" in a scan", func(t *testing.T) { checkFinds(t, bitsOf(photoSize, glyph...), glyph...) })
		t.Run(name+" in a photo", func(t *testing.T) { checkFinds(t, paint(photoSize, offWhite, 3, layers...), glyph...) })
	}
}

func TestDarkCanvasInAScreenshot(t *testing.T) {
	glyph := four(120, 100, 100, 7)
	canvas := func(x, y float64) float64 { return cover(min(90-math.Abs(x-120), 80-math.Abs(y-100))) - glyph(x, y) }
	checkFinds(t, paint(photoSize, grey(255), 0, layer{canvas, grey(0)}), glyph)
}

func TestStrokesAcrossATightCropAreNotRules(t *testing.T) {
	glyph := four(112, 140, 280, 5)
	checkFinds(t, paint(image.Pt(224, 280), offWhite, 3, layer{glyph, bluePen}), glyph)
}

func TestBoldCropInUnevenLight(t *testing.T) {
	dusk := layer{func(x, _ float64) float64 { return x / 300 }, grey(0.6)}
	three := strokes(80, 30, 30, 250, 60, 250, 60, 130, 190, 130, 190, 270, 290, 270, 290, 30, 370)
	checkFinds(t, paint(image.Pt(300, 400), offWhite, 3, layer{three, grey(0.2)}, dusk), three)
}

func TestSmallPhotoWithAHardShadow(t *testing.T) {
	glyph, half := four(32, 32, 36, 3), func(x, y float64) float64 { return cover(x + y - 60) }
	checkFinds(t, paint(image.Pt(64, 64), offWhite, 2, layer{glyph, bluePen}, layer{half, grey(0.45)}), glyph)
}

func TestGlyphOutOfFocus(t *testing.T) {
	glyph := four(190, 190, 250, 18)
	checkFinds(t, imaging.Blur(paint(image.Pt(380, 380), offWhite, 3, layer{glyph, grey(0.1)}, vignette), 6), glyph)
}

func TestColourAloneShowsTheInk(t *testing.T) {
	glyph := four(120, 100, 100, 9)
	photo := paint(photoSize, offWhite, 3, layer{glyph, [3]float64{1.05, 1.05, 0.4}})
	shades := color.Palette{color.RGBA{R: 215, G: 210, B: 74, A: 255}}
	for v := range uint8(20) {
		shades = append(shades, color.RGBA{R: 195 + v, G: 190 + v, B: 175 + v, A: 255})
	}
	for _, img := range []draw.Image{image.NewRGBA64(photo.Rect), image.NewCMYK(photo.Rect), image.NewPaletted(photo.Rect, shades)} {
		draw.Draw(img, photo.Rect, photo, image.Point{}, draw.Src)
		t.Run(fmt.Sprintf("%T", img), func(t *testing.T) { checkFinds(t, img, glyph) })
	}
	notRed := func(x, y float64) float64 { return 1 - glyph(x, y) }
	greenOnRed := paint(photoSize, [3]float64{255, 130, 0}, 0, layer{glyph, [3]float64{0, 1, 1}}, layer{notRed, [3]float64{1, 0, 1}})
	checkFinds(t, greenOnRed, glyph)
}

func TestAnyPenAndPlace(t *testing.T) {
	usual := four(120, 100, 100, 5)
	for name, glyph := range map[string]layer{
		"pencil":      {usual, grey(0.85)},
		"red":         {usual, [3]float64{1, 0.3, 0.3}},
		"highlighter": {usual, [3]float64{1, 1, 0.4}},
		"hair-thin":   {four(120, 100, 150, 1.2), bluePen},
		"marker":      {four(120, 100, 140, 24), grey(0.15)},
		"huge":        {four(120, 100, 190, 5), bluePen},
		"tiny":        {four(120, 100, 18, 2), bluePen},
		"off-centre":  {four(200, 40, 50, 3), bluePen},
		"solid shape": {strokes(80, 100, 100, 140, 100), grey(0.2)},
		"broken":      {func(x, y float64) float64 { return usual(x, y) * cover(math.Abs(math.Remainder(x+2*y, 60))-4) }, bluePen},
		"fading":      {func(x, y float64) float64 { return usual(x, y) * (1.3 - y/200) / 1.1 }, grey(0.1)},
		"i":           {strokes(6, 120, 80, 120, 150, 120, 55, 120, 56), bluePen},
		"=":           {strokes(5, 80, 80, 160, 80, 80, 120, 160, 120), bluePen},
	} {
		shape := func(x, y float64) float64 { return 1.4 * glyph.mark(x, y) }
		t.Run(name+" in a photo", func(t *testing.T) { checkFinds(t, asJPEG(t, paint(photoSize, offWhite, 2, glyph, vignette)), shape) })
		t.Run(name+" on pure white", func(t *testing.T) { checkFinds(t, paint(photoSize, grey(255), 0, glyph), shape) })
	}
}

func TestRulesOnACurledPage(t *testing.T) {
	glyph, curled := four(120, 100, 100, 5), ruling(41, func(x, y float64) float64 { return y + (x-120)*(x-120)/2000 })
	checkFinds(t, asJPEG(t, paint(photoSize, offWhite, 3, layer{glyph, bluePen}, layer{curled, grey(0.45)})), glyph)
}

func TestChalkOnABoard(t *testing.T) {
	glyph := four(120, 100, 100, 7)
	checkFinds(t, paint(photoSize, [3]float64{45, 70, 55}, 4, layer{glyph, grey(3)}, vignette), glyph)
}

func TestNoisyTightCrop(t *testing.T) {
	for _, side := range []float64{24, 70} {
		glyph := four(side/2, side/2, side, side/4)
		checkFinds(t, paint(image.Pt(int(side), int(side)), offWhite, 5, layer{glyph, bluePen}), glyph)
	}
}

func TestSmallGlyphInALargePhotoKeepsItsDetail(t *testing.T) {
	glyph := four(900, 200, 50, 3)
	found, err := new(ink.Finder).Find(paint(image.Pt(1200, 400), offWhite, 3, layer{glyph, bluePen}))
	if err != nil {
		t.Fatal(err)
	}
	if box := found.Bits.InkBounds(); box.Dy() < 50 || !found.Source.In(image.Rect(870, 165, 930, 235)) {
		t.Errorf("found %v of ink at %v", box.Size(), found.Source)
	}
}

func TestBlankPaperHasNoInk(t *testing.T) {
	for name, img := range map[string]image.Image{
		"no pixels":       image.NewGray(image.Rectangle{}),
		"white":           bitmap.New(28, 28),
		"black canvas":    image.NewGray(image.Rect(0, 0, 28, 28)),
		"transparent":     image.NewNRGBA(image.Rect(0, 0, 9, 9)),
		"noisy thumbnail": paint(image.Pt(28, 28), offWhite, 8),
		"faint noise":     paint(photoSize, grey(254), 0.5),
		"strong noise":    paint(photoSize, grey(150), 25),
		"hard shadow":     paint(photoSize, offWhite, 3, layer{shadowCorner, grey(0.5)}),
		"finger":          paint(photoSize, offWhite, 3, layer{finger, wood}),
		"glare":           paint(photoSize, grey(150), 2, layer{func(x, y float64) float64 { return math.Exp(-((x-120)*(x-120) + (y-90)*(y-90)) / 1500) }, grey(1.6)}),
		"desk by white":   paint(photoSize, grey(255), 0, layer{func(x, y float64) float64 { return cover(x - 205 - y/12) }, wood}),
		"ruled scan":      bitsOf(photoSize, ruling(31, func(_, y float64) float64 { return y - 15.5 })),
		"dusty scan": bitsOf(photoSize, func(x, y float64) float64 {
			return strokes(2, 0, 0, 0, 0)(math.Remainder(x-9, 37), math.Remainder(y-9, 29))
		}),
		"uneven light": asJPEG(t, paint(photoSize, offWhite, 3, vignette)),
		"ruled paper":  paint(photoSize, offWhite, 3, layer{ruling(31, func(_, y float64) float64 { return y - 15 }), paleBlue}),
	} {
		if found, err := new(ink.Finder).Find(img); !errors.Is(err, ink.ErrNoInk) {
			t.Errorf("%s: found ink at %v", name, found.Source)
		}
	}
}

func TestPageKeepsAllTheWriting(t *testing.T) {
	writing := []mark{four(30, 30, 30, 3), four(120, 100, 60, 4), four(205, 170, 24, 3), strokes(5, 200, 30, 200, 30)}
	layers := []layer{shadow, vignette, {rows, paleBlue}}
	for _, m := range writing {
		layers = append(layers, layer{m, bluePen})
	}
	checkPage(t, asJPEG(t, paint(photoSize, offWhite, 3, layers...)), writing...)

	scan := bitsOf(photoSize, append(writing, specks, rows)...)
	if page, err := new(ink.Finder).Page(scan); err != nil || !page.Equal(scan) {
		t.Errorf("a scan in two shades was changed (%v)", err)
	}
}

func TestLinesOfSmallPrintAreNotRules(t *testing.T) {
	size, letter := image.Pt(1800, 240), four(0, 0, 12, 2.5)
	text := func(x, y float64) float64 { return letter(math.Remainder(x-7, 14), math.Remainder(y-15, 30)) }
	checkPage(t, paint(size, offWhite, 3, layer{text, bluePen}), text)
}

func TestPageWithABlackEdge(t *testing.T) {
	letter := four(0, 0, 8, 1.5)
	scan := bitsOf(photoSize, func(x, y float64) float64 {
		if min(x, y, 240-x, 200-y) < 6+2*math.Sin(x/9) {
			return 1
		}
		return letter(math.Remainder(x, 20), math.Remainder(y, 20))
	})
	if page, err := new(ink.Finder).Page(scan); err != nil || !page.Equal(scan) {
		t.Errorf("the scan was changed (%v)", err)
	}
}

func TestPageWiderThanItsWorkingSize(t *testing.T) {
	size, writing := image.Pt(3000, 70), strokes(9, 300, 20, 1400, 50, 2000, 50, 2700, 20)
	checkPage(t, paint(size, offWhite, 3, layer{writing, bluePen}), writing)
}

func BenchmarkFindInPhoto(b *testing.B) {
	photo := asJPEG(b, paint(image.Pt(4000, 3000), offWhite, 3, layer{four(2000, 1500, 1200, 30), bluePen}))
	var finder ink.Finder
	for b.Loop() {
		if _, err := finder.Find(photo); err != nil {
			b.Fatal(err)
		}
	}
}
