package strip_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/sample"
)

func near(got, want, leeway float32) bool { return got >= want-leeway && got <= want+leeway }

func TestBandFollowsASlopingLineAtAnySize(t *testing.T) {
	line, _ := pen.Line(rand.New(rand.NewPCG(1, 2)), "40582736", nil)
	var f strip.Finder
	for _, degrees := range []float64{-10, 0, 6} {
		for _, zoom := range []float32{0.4, 1, 5} {
			turned := imaging.Rotate(line, degrees, color.White)
			picture := imaging.Resize(turned, int(zoom*float32(turned.Rect.Dx())), 0, imaging.Linear)
			bands, size := f.Find(picture), picture.Rect.Size()
			if len(bands) != 1 {
				t.Fatalf("%v° at %v times: %d bands", degrees, zoom, len(bands))
			}
			b, height := bands[0], zoom*pen.LineHeight
			if !near(b.Slope, -float32(math.Tan(degrees*math.Pi/180)), 0.04) || !near(b.Height, 1.05*height, 0.2*height) ||
				!near(b.Middle+b.Slope*float32(size.X)/2, float32(size.Y)/2, 0.15*height) {
				t.Errorf("%v° at %v times: %+v in a picture of %v", degrees, zoom, b, size)
			}
			if f.IsLight(b) || !f.IsLight(f.Find(imaging.Invert(picture))[0]) {
				t.Errorf("%v° at %v times: the polarity is wrong", degrees, zoom)
			}
		}
	}
}

func TestLinesComeFromTheTopDown(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, pitch := range []int{54, 90} {
		page := imaging.New(400, 4*pitch, color.White)
		for i, text := range []string{"123456", "7", "8090"} {
			line, _ := pen.Line(random, text, nil)
			draw.Draw(page, image.Rect(0, 30+i*pitch, 400, 30+i*pitch+52), line, image.Pt(0, 18), draw.Src)
		}
		bands := new(strip.Finder).FindLines(page, 3)
		for i, b := range bands {
			if !near(b.Middle+b.Slope*40, float32(56+i*pitch), 8) {
				t.Errorf("at a pitch of %d, line %d is %+v", pitch, i, b)
			}
		}
		if len(bands) != 3 {
			t.Errorf("at a pitch of %d there are %d lines", pitch, len(bands))
		}
	}
}

// A bar's outline runs east along its top, south down its right side, and so on round.
func TestCountsAreTheLengthsOfTheCodes(t *testing.T) {
	s := strip.Strip{Ink: *image.NewGray(image.Rect(0, 0, 60, 54))}
	draw.Draw(&s.Ink, image.Rect(24, 12, 36, 42), image.White, image.Point{}, draw.Src)
	var line sample.Line
	new(strip.Counter).Count(&s, strip.View{}, &line)
	var lengths, columns [8]float32
	for i, root := range line {
		lengths[i%8] += root * root
		columns[i%8] += root * root * (float32(i/sample.LineColumn) + 0.5)
	}
	for code, want := range []float32{4, 0, 10, 0, 4, 0, 10, 0} {
		if !near(lengths[code], want, 0.6) {
			t.Errorf("code %d is %v cells long, want %v", code, lengths[code], want)
		}
	}
	if left, right := columns[6]/lengths[6], columns[2]/lengths[2]; !near(left, 8, 0.2) || !near(right, 12, 0.2) {
		t.Errorf("the sides are in columns %v and %v, want 8 and 12", left, right)
	}
}

func TestPiecesAreTheGlyphs(t *testing.T) {
	picture, boxes := pen.Line(rand.New(rand.NewPCG(5, 6)), "20.58", nil)
	draw.Draw(picture, image.Rect(0, 74, 400, 76), image.Black, image.Point{}, draw.Src)
	var (
		f       strip.Finder
		s       strip.Strip
		counter strip.Counter
		line    sample.Line
		columns []float32
	)
	f.Cut(f.Find(picture)[0], false, &s)
	counter.Count(&s, strip.View{}, &line)
	for _, box := range boxes {
		centre := box.Min.Add(box.Max).Div(2)
		columns = append(columns, counter.Column(s.ToPicture.Inverse().Apply(contour.Point{X: float32(centre.X), Y: float32(centre.Y)})))
	}
	for i, piece := range new(strip.Divider).Divide(&s, &counter, columns) {
		if got := s.InPicture(piece); !piece.Alone || !got.In(boxes[i].Inset(-4)) || !boxes[i].In(got.Inset(-4)) {
			t.Errorf("glyph %d at %v is found at %v; alone: %v", i, boxes[i], got, piece.Alone)
		}
	}

	var again, other sample.Line
	counter.Distort(&s, 1, 1, &line)
	counter.Distort(&s, 2, 1, &other)
	if counter.Distort(&s, 1, 1, &again); !slices.Equal(line, again) || slices.Equal(line, other) {
		t.Error("a distortion does not follow its seed")
	}
}
