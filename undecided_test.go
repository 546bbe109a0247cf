package glyphgram_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/internal/strokes"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// inARow lays dark glyphs on white paper, with so many pixels between their ink.
func inARow(gap int, glyphs ...image.Image) *image.Gray {
	const margin = 20
	boxes, size := make([]image.Rectangle, len(glyphs)), image.Pt(2*margin-gap, 0)
	for i, glyph := range glyphs {
		eachPixel(glyph.Bounds(), func(p image.Point) {
			if shadeAt(glyph, p) < 128 {
				boxes[i] = boxes[i].Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			}
		})
		size = image.Pt(size.X+boxes[i].Dx()+gap, max(size.Y, boxes[i].Dy()+2*margin))
	}
	paper, left := blankPaper(size), margin
	for i, box := range boxes {
		move := image.Pt(left, (size.Y-box.Dy())/2).Sub(box.Min)
		eachPixel(box, func(p image.Point) {
			paper.SetGray(p.X+move.X, p.Y+move.Y, color.Gray{min(shadeAt(paper, p.Add(move)), shadeAt(glyphs[i], p))})
		})
		left += box.Dx() + gap
	}
	return paper
}

func blankPaper(size image.Point) *image.Gray {
	paper := image.NewGray(image.Rectangle{Max: size})
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	return paper
}

func eachPixel(r image.Rectangle, visit func(image.Point)) {
	for i := range r.Dx() * r.Dy() {
		visit(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
	}
}

func shadeAt(img image.Image, p image.Point) uint8 {
	return color.GrayModel.Convert(img.At(p.X, p.Y)).(color.Gray).Y
}

// snapshot returns a page under uneven light, with grain, from a JPEG file.
func snapshot(page *image.Gray, random *rand.Rand) image.Image {
	photo := image.NewGray(page.Rect)
	for i, shade := range page.Pix {
		light := 150 + 50*(i%page.Stride)/page.Stride
		photo.Pix[i] = uint8(light*(80+int(shade))/335 + random.IntN(7))
	}
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, photo, nil))
	return must(jpeg.Decode(&file))
}

// checkLabelled fails if the built-in digits give a label to more than a share of the items.
func checkLabelled(t *testing.T, items glyphgram.Items, minConfidence, most float64) {
	t.Helper()
	labelled, all, answers := 0, 0, map[string]int{}
	for p, err := range glyphgram.Digits().ClassifyAll(t.Context(), items, 0) {
		if all++; must(p, err).Label != "" && p.Confidence >= minConfidence {
			labelled++
			answers[p.Label]++
		} else {
			answers[string(p.Undecided)]++
		}
	}
	t.Logf("%.2f%% of %d are labelled: %v", 100*float64(labelled)/float64(all), all, answers)
	if all == 0 || float64(labelled) > most*float64(all) {
		t.Errorf("want at most %g%%", 100*most)
	}
}

func TestPairsOfRealDigitsGetNoLabel(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads over a thousand images")
	}
	digits := testset.Images(t, "nist/digits-test.zip", 40)
	var clean, photos []source.Item
	for _, gap := range []int{-2, 5, 50} { // touching, near and far apart
		random := rand.New(rand.NewPCG(1, uint64(gap+2)))
		for range 300 {
			pair := inARow(gap, digits[random.IntN(len(digits))], digits[random.IntN(len(digits))])
			clean, photos = append(clean, source.Image("", "", pair)), append(photos, source.Image("", "", snapshot(pair, random)))
		}
	}
	t.Run("clean", func(t *testing.T) { checkLabelled(t, pipeline.Of(clean...), 0, 0.02) })
	t.Run("photographed", func(t *testing.T) { checkLabelled(t, pipeline.Of(photos...), 0, 0.02) })
	t.Run("touching", func(t *testing.T) {
		checkLabelled(t, pipeline.Of(append(clean[:300:300], photos[:300]...)...), 0, 0.025)
	})
}

func TestChequeFieldsGetNoLabel(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads hundreds of photos")
	}
	checkLabelled(t, source.Read(source.Options{}, testset.Path(t, "fields/cheques-test.zip")), 0, 0.01)
}

// Three of the forty letters are a plain bar, a ring and an angle, and pass for 1, 0 and 7.
func TestAnUnseenScriptSeldomGetsASureDigit(t *testing.T) {
	checkLabelled(t, source.Read(source.Options{}, testset.Path(t, "omniglot/korean-test.zip")), 0.9, 0.18)
}

func TestEmptyCellsGetNoLabel(t *testing.T) {
	var cells []source.Item
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 200 {
		side := 40 + random.IntN(60)
		cell, width, sides := blankPaper(image.Pt(side, side)), 1+random.IntN(3), 1+random.IntN(15)
		for j := range 4 {
			at, from, to := random.IntN(side/10), random.IntN(2)*random.IntN(side/3), side-random.IntN(2)*random.IntN(side/3)
			if j >= 2 {
				at = side - width - at
			}
			rule := []image.Rectangle{image.Rect(from, at, to, at+width), image.Rect(at, from, at+width, to)}[j%2]
			if sides>>j&1 == 1 {
				draw.Draw(cell, rule, image.Black, image.Point{}, draw.Src)
			}
		}
		cells = append(cells, source.Image("", "", []image.Image{cell, snapshot(cell, random)}[i%2]))
	}
	checkLabelled(t, pipeline.Of(cells...), 0, 0.02)
}

func TestWhatTheBuiltInDigitsMakeOfOtherPictures(t *testing.T) {
	for name, want := range map[string]string{
		"18.jpg": "several glyphs", "61738.jpg": "several glyphs", "66.png": "several glyphs", "sudoku.png": "several glyphs",
		"32123.png": "several glyphs", "Y.png": "no known class", "H.png": "no known class", "seg6.png": "6", "italic9.png": "9",
	} {
		result := must(glyphgram.Digits().Classify(must(glyphgram.Open(testset.Path(t, "cases/glyphs/"+name)))))
		if result.Label+string(result.Undecided) != want {
			t.Errorf("%s: got %+v, want %s", name, result, want)
		}
	}
}

func TestWhatTheBuiltInDigitsMakeOfDrawings(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	write := func(s pen.Symbol) image.Image { return s.Draw(random, 80) }
	for range 5 {
		for want, img := range map[string]image.Image{
			"1":              write(pen.Symbol{{1.8, 7, 6.2, 0}, {6.2, 0, 6, 10}}), // with a long upstroke
			"6":              write(pen.Symbol(strokes.SevenSegment("acdefg", 0.9))),
			"no known class": write(pen.Symbol{{2, 0, 2, 10}, {8, 0, 8, 10}, {2, 5, 8, 5}}),
			"several glyphs": inARow(3, write(pen.Digits[1]), write(pen.Digits[8])),
		} {
			if result := must(glyphgram.Digits().Classify(img)); result.Label+string(result.Undecided) != want {
				t.Errorf("got %+v, want %s", result, want)
			}
		}
	}
}

func TestEveryKindOfModelTellsSeveralGlyphsFromOneInParts(t *testing.T) {
	items, images := drawn(4, 0, 3, 7)
	for i, img := range images[:8] {
		items = append(items, source.Image("", "wide", inARow(12, img, images[i%3*3+1])))
	}
	for _, kind := range []string{"weighted", "ttss"} {
		plain, _ := trainNoting(t, items[:len(images)], everyKind[kind])
		stored := must(glyphgram.Load("testdata/stored/" + kind + ".model"))
		for _, model := range []*glyphgram.Model{plain, stored} {
			if result := must(model.Classify(inARow(20, images[0], images[1]))); result.Undecided != glyphgram.SeveralGlyphs {
				t.Errorf("%s, on a pair: %+v", kind, result)
			}
		}
		inParts, _ := trainNoting(t, items, everyKind[kind])
		if result := must(inParts.Classify(inARow(13, images[9], images[10]))); result.Label != "wide" {
			t.Errorf("%s, on a symbol in two parts: %+v", kind, result)
		}
	}
}
