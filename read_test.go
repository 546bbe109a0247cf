package glyphgram_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/pen"
)

func field(seed uint64, text string) (*image.Gray, []image.Rectangle) {
	return pen.Line(rand.New(rand.NewPCG(seed, 0)), text, nil)
}

func blacken(picture draw.Image, r image.Rectangle) {
	draw.Draw(picture, r, image.Black, image.Point{}, draw.Src)
}

func frame(picture draw.Image, r image.Rectangle) {
	blacken(picture, image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+2))
	blacken(picture, image.Rect(r.Min.X, r.Max.Y-2, r.Max.X, r.Max.Y))
	blacken(picture, image.Rect(r.Min.X, r.Min.Y, r.Min.X+2, r.Max.Y))
	blacken(picture, image.Rect(r.Max.X-2, r.Min.Y, r.Max.X, r.Max.Y))
}

// photographed gives a picture uneven light, a fine pattern and grain.
func photographed(picture *image.Gray) image.Image {
	random := rand.New(rand.NewPCG(1, 1))
	for i, shade := range picture.Pix {
		x, y := float64(i%picture.Stride), float64(i/picture.Stride)
		light := 0.85 - 0.3*x/float64(picture.Stride) + 0.04*math.Sin(x+y) + 0.02*random.NormFloat64()
		picture.Pix[i] = uint8(light * (90 + 0.6*float64(shade)))
	}
	return imaging.Blur(picture, 0.8)
}

// surroundings are the ways in which a field comes.
var surroundings = map[string]func(*image.Gray) image.Image{
	"clean":        func(p *image.Gray) image.Image { return p },
	"photographed": photographed,
	"light":        func(p *image.Gray) image.Image { return imaging.Invert(p) },
	"small":        func(p *image.Gray) image.Image { return imaging.Resize(p, 0, 36, imaging.Box) },
	"large":        func(p *image.Gray) image.Image { return imaging.Resize(p, 0, 500, imaging.Linear) },
	"sloping":      func(p *image.Gray) image.Image { return imaging.Rotate(p, 8, color.White) },
	"far away": func(p *image.Gray) image.Image {
		return imaging.Paste(imaging.New(1000, 700, color.White), p, image.Pt(150, 420))
	},
	"on squared paper": func(p *image.Gray) image.Image {
		sheet := imaging.Paste(imaging.New(700, 500, color.White), p, image.Pt(150, 320))
		for i := range 700 * 500 {
			if x, y := i%700, i/700; x%32 == 0 || y%32 == 0 {
				sheet.SetNRGBA(x, y, color.NRGBA{150, 150, 150, 255})
			}
		}
		return imaging.Blur(sheet, 0.7)
	},
	"underlined": func(p *image.Gray) image.Image {
		blacken(p, image.Rect(0, 69, p.Rect.Dx(), 71))
		return p
	},
	"boxed": func(p *image.Gray) image.Image {
		frame(p, p.Rect.Inset(6))
		return photographed(p)
	},
}

func TestReadCopesWithSurroundings(t *testing.T) {
	for name, surround := range surroundings {
		for seed, text := range []string{"7", "90210", "12.50", "-3,75", "28/06/2024", "16:45", ""} {
			picture, _ := field(uint64(seed), text)
			if got := must(glyphgram.Digits().Read(surround(picture))); got.Text != text || got.Undecided != "" {
				t.Errorf("%s: %q is read as %q %s", name, text, got.Text, got.Undecided)
			}
		}
	}
}

func TestALittleWritingOnSquaredPaperIsFound(t *testing.T) {
	for i, text := range []string{"", "1", "", "9", "", "11", "", "4.5"} {
		writing, boxes := field(uint64(i), text)
		sheet, pitch, corner := imaging.New(900, 700, color.White), 17+4*i, image.Pt(300, 250)
		for j := range 900 * 700 {
			if x, y := j%900, j/900; (x+y*(i/4)/8)%pitch == 0 || (y+900-x*(i/4)/8)%pitch == 0 {
				sheet.SetNRGBA(x, y, color.NRGBA{110, 110, 110, 255})
			}
		}
		draw.DrawMask(sheet, writing.Rect.Add(corner), image.Black, image.Point{}, (*image.Alpha)(grey.Invert(writing, writing)), image.Point{}, draw.Over)
		got := must(glyphgram.Digits().Read(imaging.Blur(sheet, 0.7)))
		if got.Text != text || got.Undecided != "" || text != "" && !got.Glyphs[0].Box.Overlaps(boxes[0].Add(corner)) {
			t.Errorf("%q is read as %+v", text, got)
		}
	}
}

func TestReadATightCrop(t *testing.T) {
	for _, text := range []string{"9", "6", "1", "69", "419"} {
		picture, boxes := field(2, text)
		if got := must(glyphgram.Digits().Read(picture.SubImage(boxes[0].Union(boxes[len(boxes)-1]).Union(boxes[len(boxes)/2])))); got.Text != text {
			t.Errorf("%q is read as %q %s", text, got.Text, got.Undecided)
		}
	}
}

func TestReadGivesEachGlyphsBox(t *testing.T) {
	picture, boxes := field(1, "407.25")
	corner := image.Pt(-30, 500)
	picture.Rect = picture.Rect.Add(corner)
	got := must(glyphgram.Digits().Read(picture))
	if got.Text != "407.25" || got.Confidence < 0.9 || got.Confidence > 1 {
		t.Fatalf("got %+v", got)
	}
	for i, glyph := range got.Glyphs {
		want := boxes[i].Add(corner)
		if glyph.Label != got.Text[i:i+1] || glyph.Confidence < 0.9 || !glyph.Box.In(want.Inset(-5)) || !want.In(glyph.Box.Inset(-5)) {
			t.Errorf("glyph %d is %+v, want it at %v", i, glyph, want)
		}
	}
}

func TestReadARowOfBoxes(t *testing.T) {
	for _, text := range []string{"x17", " 31", "   "} {
		row := imaging.New(230, 84, color.White)
		for i, r := range text {
			box := image.Rect(6, 6, 74, 78).Add(image.Pt(75*i, 0))
			if r != ' ' {
				glyph, boxes := field(uint64(i), string(r))
				row = imaging.Paste(row, glyph.SubImage(boxes[0]), box.Min.Add(box.Size().Sub(boxes[0].Size()).Div(2)))
			}
			frame(row, box)
		}
		if got := must(glyphgram.Digits().Read(row)); got.Text != strings.TrimSpace(text) || got.Undecided != "" {
			t.Errorf("%q is read as %q %s", text, got.Text, got.Undecided)
		}
	}
}

func TestLinesAreNeverMixed(t *testing.T) {
	texts := []string{"123456", "7", "80.95"}
	for _, pitch := range []int{56, 70, 130} {
		page := imaging.New(400, 3*pitch+40, color.White)
		for i, text := range texts {
			line, _ := field(uint64(i), text)
			page = imaging.Paste(page, line.SubImage(image.Rect(0, 17, 400, 71)), image.Pt(10, 20+i*pitch))
		}
		if got := must(glyphgram.Digits().Read(page)); got.Text != strings.Join(texts, "\n") || len(got.Glyphs) != 12 {
			t.Errorf("at a pitch of %d: %q %s", pitch, got.Text, got.Undecided)
		}
	}
}

func TestNoLineOfASheetIsDropped(t *testing.T) {
	const lines, pitch = 12, 64
	page := imaging.New(400, lines*pitch+40, color.White)
	for i := range lines {
		line, _ := field(uint64(i), []string{"11", "3508", "1/4", "2"}[i%4])
		page = imaging.Paste(page, line.SubImage(image.Rect(0, 15, 400, 73)), image.Pt(10, 20+i*pitch))
	}
	if got := must(glyphgram.Digits().Read(page)); strings.Count(got.Text, "\n") != lines-1 {
		t.Errorf("%d lines are read as %q %s", lines, got.Text, got.Undecided)
	}
}

var capitals = map[rune]pen.Symbol{
	'A': {{1, 10, 5, 0}, {5, 0, 9, 10}, {2.5, 6.5, 7.5, 6.5}},
	'C': {{8, 1.5, 5, 0, 2, 2, 1, 5, 2, 8, 5, 10, 8, 8.5}},
	'H': {{2, 0, 2, 10}, {8, 0, 8, 10}, {2, 5, 8, 5}},
	'P': {{2, 0, 2, 10}, {2, 0, 6, 0.5, 7.5, 2.7, 6, 5, 2, 5.5}},
	'T': {{1, 0, 9, 0}, {5, 0, 5, 10}},
	'V': {{1, 0, 5, 10}, {5, 10, 9, 0}},
}

func withCapitals(seed uint64, text string) image.Image {
	random := rand.New(rand.NewPCG(seed, 0))
	picture, _ := pen.Line(random, text, func(r rune) *image.Gray {
		if capitals[r] == nil {
			return nil
		}
		return capitals[r].Draw(random, 66)
	})
	return picture
}

func TestALetterInANumberIsNoNumber(t *testing.T) {
	var missed []string
	for seed := range 60 {
		text := fmt.Sprintf("%d%c%d", 17*seed%100, "ACHPTV"[seed%6], 41*seed%1000)
		if got := must(glyphgram.Digits().Read(withCapitals(uint64(seed), text))); got.Undecided == "" {
			if missed = append(missed, text); got.Confidence > 0.9 {
				t.Errorf("%s is read as %s at %.2f", text, got.Text, got.Confidence)
			}
		}
	}
	if len(missed) > 6 { // a V may pass for a 4, and a T for a 7
		t.Errorf("these are read as numbers: %v", missed)
	}
}

func TestBuiltinModelsReadLetters(t *testing.T) {
	write := func(text string) image.Image { return withCapitals(1, text) }
	if got := must(glyphgram.Letters().Read(write("THAT"))); got.Text != "THAT" {
		t.Errorf("letters reads THAT as %q %s", got.Text, got.Undecided)
	}
	if got := must(glyphgram.Alnum().Read(write("HA-37"))); got.Text != "HA-37" {
		t.Errorf("alnum reads HA-37 as %q %s", got.Text, got.Undecided)
	}
	if got := must(glyphgram.Digits().Read(write("HAH37"))); got.Undecided != glyphgram.NoClass {
		t.Errorf("digits reads HAH37 as %q %s", got.Text, got.Undecided)
	}
}

func TestPicturesOfNoTextAreUndecided(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	undecided := 0
	const pictures = 30
	for i := range pictures {
		picture := image.NewGray(image.Rect(0, 0, 8+i, 10))
		for j := range picture.Pix {
			picture.Pix[j] = uint8(random.Uint32())
		}
		got := must(glyphgram.Digits().Read(imaging.Resize(picture, 0, 10*(1+i%12), imaging.Linear)))
		if got.Undecided != "" {
			undecided++
		} else if got.Text != "" && got.Confidence > 0.5 {
			t.Errorf("clouds are read as %q at %v", got.Text, got.Confidence)
		}
	}
	if undecided < pictures*8/10 {
		t.Errorf("only %d of %d pictures of clouds are undecided", undecided, pictures)
	}
}

func TestPatternSteersButDoesNotForce(t *testing.T) {
	read := func(pattern string, picture image.Image) glyphgram.Reading {
		return must(must(glyphgram.Digits().With(glyphgram.ClassifyOptions{Pattern: pattern, Top: 2})).Read(picture))
	}
	// The top of a 4 closes step by step, until the model doubts whether it is a 9.
	doubted := false
	for gap := 0.0; gap < 5 && !doubted; gap += 0.25 {
		shape := pen.Symbol{{7 - gap, 0.3, 4.5 - gap/3, 0.6, 2.2, 3, 3.8, 5.2, 7.2, 4.3}, {7.1, 0.5, 6.9, 5, 6.4, 10}}
		picture, _ := pen.Line(rand.New(rand.NewPCG(1, 0)), "2?", func(r rune) *image.Gray {
			return map[rune]*image.Gray{'?': shape.Draw(rand.New(rand.NewPCG(1, 0)), 66)}[r]
		})
		free := read("", picture)
		if doubted = len(free.Ranking) == 2 && free.Ranking[1].Value > 0.1; doubted {
			if got := read(free.Ranking[1].Label, picture); got.Text != free.Ranking[1].Label || got.Confidence <= free.Ranking[1].Value {
				t.Errorf("the pattern of the second of %v gives %+v", free.Ranking, got)
			}
		}
	}
	if !doubted {
		t.Error("no shape between a 4 and a 9 is doubtful")
	}

	picture, _ := field(1, "305.8")
	for _, pattern := range []string{`\d{4}`, `\d{4}\.\d`, `\d\d\.\d`, `7.*`} {
		if got := read(pattern, picture); got.Undecided != glyphgram.NoFit || got.Text != "" {
			t.Errorf("%s forces 305.8 into %q %s", pattern, got.Text, got.Undecided)
		}
	}
	if blank, _ := field(1, ""); read(`\d{4}`, blank).Undecided != "" {
		t.Error("a blank field with a pattern is undecided")
	}
}

func TestReadOptions(t *testing.T) {
	picture, _ := field(1, "58")
	read := func(options glyphgram.ClassifyOptions) glyphgram.Reading {
		return must(must(glyphgram.Digits().With(options)).Read(picture))
	}
	if got := read(glyphgram.ClassifyOptions{MinConfidence: 1, Top: 1}); got.Undecided != glyphgram.LowConfidence || got.Text != "" || got.Ranking[0].Label != "58" {
		t.Errorf("below the least confidence: %+v", got)
	}
	if got := read(glyphgram.ClassifyOptions{Only: []string{"5", "8", "."}}); got.Text != "58" {
		t.Errorf("with its own classes: %+v", got)
	}
	if got := read(glyphgram.ClassifyOptions{Only: []string{"5", "1"}}); got.Undecided != glyphgram.NoClass {
		t.Errorf("without the class 8: %+v", got)
	}
}

func TestReadALongLine(t *testing.T) {
	text := strings.Repeat("2053678", 60)
	picture, _ := field(1, text)
	if got := must(glyphgram.Digits().Read(picture)); got.Text != text {
		t.Errorf("%d digits are read as %q %s", len(text), got.Text, got.Undecided)
	}
}

func TestReadTakesAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, size := range []image.Point{{0, 0}, {1, 1}, {1, 500}, {900, 1}, {2, 2}, {3, 9}, {700, 4}, {5, 3000}} {
		picture := image.NewGray(image.Rectangle{Max: size})
		if got := must(glyphgram.Digits().Read(picture)); got.Text != "" || got.Undecided != "" {
			t.Errorf("one shade of %v is read as %+v", size, got)
		}
		for i := range picture.Pix {
			picture.Pix[i] = uint8(random.Uint32())
		}
		if got := must(glyphgram.Digits().Read(picture)); !(got.Confidence >= 0 && got.Confidence <= 1) || got.Text != "" && got.Confidence > 0.98 {
			t.Errorf("noise of %v is read as %+v", size, got)
		}
	}
}
