package extract

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

// placed draws glyphs on white paper, each with its corner at one of the places.
func placed(size image.Point, glyph *image.Gray, places ...image.Point) *image.Gray {
	paper := image.NewGray(image.Rectangle{Max: size})
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	for _, place := range places {
		draw.Draw(paper, glyph.Rect.Add(place), glyph, image.Point{}, draw.Src)
	}
	return paper
}

func TestFoundInkGivesTheSampleOfItsImage(t *testing.T) {
	img := eight(60, 0.1, 0.2)
	found, err := new(ink.Finder).Find(img)
	if err != nil {
		t.Fatal(err)
	}
	for _, settings := range append(chainSettings, treeSettings...) {
		var got sample.Sample
		err := darkExtractor(t, settings).ExtractInk(found, image.Rectangle{}, &got, func() bool { return false })
		if want := extractOne(t, settings, img); err != nil || patternOf(&got) != patternOf(&want) {
			t.Errorf("%v: got %s and %v, want %s", settings, patternOf(&got), err, patternOf(&want))
		}
	}
}

func TestThePoseIsWhatNormalisingTakesAway(t *testing.T) {
	got := extractOne(t, Settings{}, placed(image.Pt(300, 200), eight(60, 0.1, 0.3), image.Pt(180, 5))).Pose
	near := func(got, want float32) bool { return math.Abs(float64(got/want-1)) < 0.25 }
	if !near(got.Pixels, 70) || !near(got.Size, 0.35) || !near(got.X, 0.75) || !near(got.Y, 0.25) || !near(got.Slant, 0.3) {
		t.Errorf("got %+v", got)
	}
}

func TestGlyphsFarApartAreSeveral(t *testing.T) {
	glyph, e := eight(40, 0.1, 0), darkExtractor(t, Settings{})
	e.MaxBreadth = 2
	for second, want := range map[image.Point]error{{0, 0}: nil, {70, 0}: ErrSeveralGlyphs, {0, 60}: nil} {
		if err := e.Extract(placed(image.Pt(140, 120), glyph, image.Point{}, second), new(sample.Sample)); !errors.Is(err, want) {
			t.Errorf("with a second at %v: %v", second, err)
		}
	}
	dashes := bitmap.Parse("............................../.########............########./..............................")
	if err := e.Extract(dashes, new(sample.Sample)); errors.Is(err, ErrSeveralGlyphs) {
		t.Error("two dashes are taken for two glyphs")
	}
}

func TestADotOfOnePixelStaysOnTheFinestGrid(t *testing.T) {
	for gap := 1; gap <= 2; gap++ {
		i := bitmap.Parse("...../..#../" + strings.Repeat("...../", gap) + strings.Repeat("..#../", 6) + ".....")
		var s sample.Sample
		err := darkExtractor(t, Settings{Grid: 1}).ExtractInk(&ink.Ink{Bits: i}, image.Rectangle{}, &s, func() bool { return true })
		if err != nil || len(s.String.Starts) != 2 {
			t.Errorf("with a gap of %d: %v, %v", gap, s.String, err)
		}
	}
}

func TestFineTreesOfADitheredPageAreRefused(t *testing.T) {
	page := bitmap.New(2048, 2048)
	for i := range page.Words {
		page.Words[i] = 0x5555555555555555 << (i / len(page.Row(0)) % 2)
	}
	for settings, want := range map[Settings]error{
		{Features: Segments, Window: 4}: ErrTooIntricate, {Features: Quadtree, Depth: 12}: ErrTooIntricate, {Features: Quadtree, Depth: 5}: nil,
	} {
		err := darkExtractor(t, settings).ExtractInk(&ink.Ink{Bits: page}, image.Rectangle{}, new(sample.Sample), func() bool { return true })
		if !errors.Is(err, want) {
			t.Errorf("%v: got %v", settings, err)
		}
	}
}
