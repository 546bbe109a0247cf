package extract

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/sample"
)

var chainSettings = []Settings{{}, {OuterOnly: true}, {AnyRotation: true}, {Grid: 3}, {Grid: 6, OuterOnly: true}}

// eight draws a grey 8, whose lower ring is the larger, with a pen whose width
// is a share of its height.
func eight(height int, pen, slant float64) *image.Gray {
	img, h := image.NewGray(image.Rect(0, 0, 3*height/2, 3*height/2)), float64(height)
	for i := range img.Pix {
		x, y := (float64(i%img.Stride)+0.5)/h-0.75, (float64(i/img.Stride)+0.5)/h-0.75
		x += slant * y
		distance := min(math.Abs(math.Hypot(x, y+0.3)-0.2), math.Abs(math.Hypot(x, y-0.2)-0.3))
		img.Pix[i] = uint8(255 * max(0, min(0.5+h*(distance-pen/2), 1)))
	}
	return img
}

func extractOne(tb testing.TB, settings Settings, img image.Image) (s sample.Sample) {
	tb.Helper()
	if err := darkExtractor(tb, settings).Extract(img, &s); err != nil {
		tb.Fatal(err)
	}
	return s
}

func patternOf(s *sample.Sample) string {
	var text strings.Builder
	for _, code := range append([]sample.String{s.String}, s.Views...) {
		fmt.Fprintln(&text, code, code.Starts)
	}
	return text.String() + s.Tree.String()
}

// gap returns how many cells a point of one chain code lies from the other, on average.
func gap(tb testing.TB, a, b sample.String) float64 {
	tb.Helper()
	var from, to contour.Outline
	if !readChain(a, &from) || !readChain(b, &to) {
		tb.Fatalf("%v or %v is not a closed chain code", a, b)
	}
	sum := 0.0
	for _, p := range from.Points {
		least := math.Inf(1)
		for _, q := range to.Points {
			least = min(least, math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)))
		}
		sum += least
	}
	return sum / float64(len(from.Points))
}

func hasViewNear(tb testing.TB, s *sample.Sample, want sample.String) bool {
	return slices.ContainsFunc(append(s.Views, s.String), func(view sample.String) bool { return gap(tb, view, want) < 0.6 })
}

func TestChainCodesIgnoreSizeSlantAndAFinePen(t *testing.T) {
	want := extractOne(t, Settings{}, eight(60, 0.1, 0)).String
	for name, img := range map[string]image.Image{
		"small": eight(20, 0.1, 0), "large": eight(400, 0.1, 0), "slanted": eight(60, 0.1, 0.4), "hair": eight(200, 0.008, 0),
	} {
		if got := extractOne(t, Settings{}, img).String; len(got.Starts) != 3 || gap(t, got, want) > 0.35 {
			t.Errorf("%s: %v is %.2f cells from %v", name, got, gap(t, got, want), want)
		}
	}
}

func TestAnyRotationViewsIncludeTheTurnedGlyph(t *testing.T) {
	upright := eight(60, 0.1, 0)
	onItsSide := image.NewGray(upright.Rect)
	for i, shade := range upright.Pix {
		onItsSide.Pix[i%upright.Stride*upright.Stride+i/upright.Stride] = shade
	}
	want, got := extractOne(t, Settings{AnyRotation: true}, upright), extractOne(t, Settings{AnyRotation: true}, onItsSide)
	if !hasViewNear(t, &got, want.String) {
		t.Errorf("no view of %v is like %v", patternOf(&got), want.String)
	}
}

func TestThePapersCodeStartsAtTheLeftOfTheTopRow(t *testing.T) {
	ramp := bitmap.Parse(`
		..............
		.........####.
		.############.
		.############.
		..............`)
	if s := extractOne(t, Settings{Grid: 1}, ramp).String; s.Starts[0] != (sample.Node{X: 9}) {
		t.Errorf("%v starts at %v", s, s.Starts)
	}
}

func TestOuterOnlyKeepsOneContour(t *testing.T) {
	if s := extractOne(t, Settings{Grid: 4, OuterOnly: true}, eight(60, 0.1, 0)); len(s.String.Starts) != 1 || s.String.Len() < 30 {
		t.Errorf("got %v", s.String)
	}
}

func TestTheMarginChangesNothing(t *testing.T) {
	for _, img := range []*image.Gray{eight(24, 0.12, 0.2), eight(90, 0.02, -0.1)} {
		padded := image.NewGray(image.Rect(-70, -13, 200, 150))
		draw.Draw(padded, padded.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(padded, img.Rect, img, image.Point{}, draw.Src)
		for _, settings := range chainSettings {
			got, want := extractOne(t, settings, padded), extractOne(t, settings, img)
			if patternOf(&got) != patternOf(&want) {
				t.Errorf("%v: got %s, want %s", settings, patternOf(&got), patternOf(&want))
			}
		}
	}
}

// awkward holds pictures at the edge of being glyphs.
func awkward() []image.Image {
	farSpeck := bitmap.New(3000, 9)
	for y := range 9 {
		farSpeck.SetInk(0, y, true)
	}
	farSpeck.SetInk(2999, 4, true)
	images := []image.Image{farSpeck, eight(28, 0.12, 0), eight(100, 0.01, 0)}
	for _, drawing := range []string{"#./..", "#./.#", "##./##.", strings.Repeat("#", 300) + "/.", strings.Repeat("#./", 300)} {
		images = append(images, bitmap.Parse(drawing))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, density := range []float64{0.1, 0.5, 0.9} {
		images = append(images, randomDots(random, 24, density))
	}
	return images
}

func TestEveryRouteGivesTheSameWellFormedSample(t *testing.T) {
	for _, settings := range append(chainSettings, treeSettings...) {
		used := darkExtractor(t, settings)
		var s sample.Sample
		check := func(what string) {
			if s.Extractor != used.Settings() || s.IsTree() != (used.tree != nil) ||
				len(s.String.Text) > 0 && !readChain(s.String, new(contour.Outline)) {
				t.Fatalf("%v: %s gives %s", settings, what, patternOf(&s))
			}
		}
		for i, img := range awkward() {
			glyph, err := used.Glyph(img)
			if errors.Is(err, ink.ErrNoInk) {
				continue // noise may be taken for blank paper
			}
			for seed := range uint64(30) {
				used.Distort(glyph, seed, &s)
				check(fmt.Sprint("distorting image ", i))
			}
			used.Describe(used.Scribble(uint64(i)), &s)
			check("scribbling")
			if row := used.Row([]*Glyph{glyph}, uint64(i)); row != nil {
				used.Describe(row, &s)
				check(fmt.Sprint("a row of image ", i))
			}
			used.Describe(glyph, &s)
			check(fmt.Sprint("image ", i))
			if want := extractOne(t, settings, img); patternOf(&s) != patternOf(&want) {
				t.Errorf("%v, image %d: Describe gives %s, and Extract %s", settings, i, patternOf(&s), patternOf(&want))
			}
		}
	}
}

func TestDistortionsAndScribblesDependOnlyOnTheSeed(t *testing.T) {
	e := darkExtractor(t, Settings{})
	glyph, err := e.Glyph(eight(28, 0.12, 0))
	if err != nil {
		t.Fatal(err)
	}
	var s, again sample.Sample
	seen := map[string]bool{}
	for seed := range uint64(200) {
		e.Distort(glyph, seed, &s)
		darkExtractor(t, Settings{}).Distort(glyph, seed, &again)
		got, want := patternOf(&s), patternOf(&again)
		e.Describe(e.Scribble(seed), &s)
		e.Describe(darkExtractor(t, Settings{}).Scribble(seed), &again)
		if got != want || patternOf(&s) != patternOf(&again) || seen[got] {
			t.Fatalf("seed %d gives %s and %s, then %s and %s", seed, got, want, patternOf(&s), patternOf(&again))
		}
		seen[got] = true
	}
}

func TestFewerGlyphsAreDistortedMore(t *testing.T) {
	e, img := darkExtractor(t, Settings{}), eight(28, 0.12, 0)
	glyph, err := e.Glyph(img)
	if err != nil {
		t.Fatal(err)
	}
	original := extractOne(t, Settings{}, img)
	meanGap := func(glyphsPerClass int) (mean float64) {
		e.Adapt(glyphsPerClass)
		var s sample.Sample
		for seed := range uint64(50) {
			e.Distort(glyph, seed, &s)
			mean += gap(t, s.String, original.String) / 50
		}
		return mean
	}
	if few, many := meanGap(5), meanGap(5000); few < 1.3*many || many > 1 {
		t.Errorf("points move by %.2f cells with few glyphs, and %.2f with many", few, many)
	}
}

func TestRestoredGlyphsGiveAboutTheSameCode(t *testing.T) {
	for _, settings := range chainSettings {
		want := extractOne(t, settings, eight(60, 0.1, 0.2))
		var got sample.Sample
		darkExtractor(t, settings).Describe(settings.Restore(&want), &got)
		if !hasViewNear(t, &got, want.String) {
			t.Errorf("%v: got %v, want about %v", settings, got.String, want.String)
		}
	}
	for _, text := range []string{"", "00", "04|04", "0x4"} {
		s := sample.Sample{String: sample.String{Text: []byte(text), Starts: make([]sample.Node, 1)}}
		if (Settings{}).Restore(&s) != nil {
			t.Errorf("%q is restored", text)
		}
	}
}

func TestAnyClosedCodeCanBeRestoredAndDistorted(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, settings := range chainSettings {
		e := darkExtractor(t, settings)
		var s sample.Sample
		for seed := range uint64(200) {
			var text []byte
			for range 1 + random.IntN(8) {
				code := byte(random.IntN(8))
				text = append(text, slices.Repeat([]byte{'0' + code, '0' + (code+4)%8}, 1<<random.IntN(5))...)
			}
			random.Shuffle(len(text), func(i, j int) { text[i], text[j] = text[j], text[i] })
			start := sample.Node{X: random.Int32N(maxNode / 2), Y: -random.Int32N(20)}
			glyph := settings.Restore(&sample.Sample{String: sample.String{Text: text, Starts: []sample.Node{start}}})
			if glyph == nil {
				continue
			}
			e.Distort(glyph, seed, &s)
			if len(s.String.Text) > 0 && !readChain(s.String, new(contour.Outline)) {
				t.Fatalf("%v: %s gives %v", settings, text, s.String)
			}
		}
	}
}

func TestSketchPiecesLieOnTheEdgeOfTheInk(t *testing.T) {
	const pen = 0.1
	img := eight(100, pen, 0)
	sketch, err := darkExtractor(t, Settings{}).Sketch(img)
	if err != nil {
		t.Fatal(err)
	}
	if len(sketch.Outline) != 3 || len(sketch.Grid) < cells || len(sketch.Pieces) != 1+len(sketch.Sample.Views) {
		t.Fatalf("%d loops, %d grid lines, %d views", len(sketch.Outline), len(sketch.Grid), len(sketch.Pieces))
	}
	for view, code := range append([]sample.String{sketch.Sample.String}, sketch.Sample.Views...) {
		for i, symbol := range code.Text {
			line := sketch.Pieces[view][i].Line
			if (line == nil) != (symbol == sample.Separator) {
				t.Fatalf("view %d: %c has the line %v", view, symbol, line)
			}
			for _, p := range line {
				if !slices.ContainsFunc(slices.Concat(sketch.Outline...), func(q contour.Point) bool {
					return math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)) < 8
				}) || !image.Pt(int(p.X), int(p.Y)).In(sketch.Ink.InkBounds().Inset(-6)) {
					t.Fatalf("view %d: %v is off the outline", view, p)
				}
			}
		}
	}
}

func TestTheOutlineOfAPageOfNoiseIsBounded(t *testing.T) {
	page, random := bitmap.New(2048, 2048), rand.New(rand.NewPCG(3, 3))
	for i := range page.Words {
		page.Words[i] = random.Uint64()
	}
	var g Glyph
	new(outliner).trace(&ink.Ink{Bits: page}, &g)
	if s := g.figures[0]; len(s.Outline.Points) > 2*maxRuns || math.Abs(float64(s.Moments.Centre.X)-1024) > 10 {
		t.Errorf("%d points about %v", len(s.Outline.Points), s.Moments.Centre)
	}
}

func TestChainCodesNeedNoAllocation(t *testing.T) {
	e := darkExtractor(t, Settings{})
	var s sample.Sample
	for _, img := range []image.Image{eight(28, 0.12, 0), eight(100, 0.02, 0)} {
		if n := testing.AllocsPerRun(5, func() { _ = e.Extract(img, &s) }); n > 0 {
			t.Errorf("%v allocations", n)
		}
	}
}

func BenchmarkChain(b *testing.B) {
	for _, height := range []int{19, 85} {
		e, img := darkExtractor(b, Settings{}), eight(height, 0.12, 0.2)
		glyph, err := e.Glyph(img)
		if err != nil {
			b.Fatal(err)
		}
		var s sample.Sample
		for _, job := range []struct {
			name string
			run  func(seed uint64)
		}{
			{"glance", func(uint64) { _ = e.ExtractUnless(img, &s, func() bool { return true }) }},
			{"extract", func(uint64) { _ = e.Extract(img, &s) }},
			{"distort", func(seed uint64) { e.Distort(glyph, seed, &s) }},
		} {
			b.Run(fmt.Sprint(job.name, "/", img.Rect.Dx()), func(b *testing.B) {
				for seed := uint64(0); b.Loop(); seed++ {
					job.run(seed)
				}
			})
		}
	}
}
