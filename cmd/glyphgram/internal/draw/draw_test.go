package draw

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// texts returns the lines of text in a picture, which must be well-formed and hold them all.
func texts(t *testing.T, c *Canvas) []string {
	t.Helper()
	var svg bytes.Buffer
	if err := c.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Text []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	for _, e := range c.Elements {
		if strings.Contains(e.Path, "NaN") || strings.Contains(e.Path, "Inf") || !(e.X >= 0 && e.X <= c.Width && e.Y >= 0 && e.Y <= c.Height) {
			t.Errorf("off the canvas: %+v", e)
		}
	}
	return parsed.Text
}

func seven() image.Image { return pen.Digits[7].Draw(rand.New(rand.NewPCG(1, 1)), 48) }

func TestExplanationsOfEveryKindTellTheirClassesApart(t *testing.T) {
	const start = `<a> & "a name that both classes share" `
	random := rand.New(rand.NewPCG(2, 2))
	var items []source.Item
	for range 3 {
		items = append(items, source.Image("", start+"seven", pen.Digits[7].Draw(random, 40)), source.Image("", start+"nought", pen.Digits[0].Draw(random, 40)))
	}
	ecgi := glyphgram.Learner{Algorithm: glyphgram.ECGI}
	for caption, options := range map[string]glyphgram.TrainOptions{
		"Why: every piece votes":            {Learner: glyphgram.Learner{Effort: 0.05}},
		"Why: the class that needs the":     {Learner: glyphgram.Learner{Algorithm: glyphgram.TTSS}},
		"Why: the class that is likeliest":  {Learner: glyphgram.Learner{Algorithm: glyphgram.TTSS, Stochastic: true}},
		"3. Its quadtree":                   {Learner: ecgi, Extractor: extract.Settings{Features: extract.Quadtree}},
		"3. Its skeleton, as a tree of seg": {Learner: ecgi, Extractor: extract.Settings{Features: extract.Segments}},
	} {
		e := must(must(glyphgram.Train(t.Context(), pipeline.Of(items...), options)).Explain(seven(), ""))
		lines := texts(t, must(Explanation("seven.png", seven(), e)))
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, caption) }) {
			t.Errorf("no %q in %q", caption, lines)
		}
		title, _, _ := strings.Cut(ExplanationText("seven.png", e), "\n")
		for _, line := range []string{lines[0], title} {
			if winner, rival, _ := strings.Cut(line, "against"); !strings.Contains(winner, "seven”") || !strings.Contains(rival, "nought”") {
				t.Errorf("%s: the title is %q", caption, line)
			}
		}
	}
}

func TestVotesOnThePictureKeepTheirSum(t *testing.T) {
	e := must(glyphgram.Digits().Explain(seven(), ""))
	sum := func(votes []float64) (total float64) {
		for _, vote := range votes {
			total += vote
		}
		return total
	}
	votes := positionVotes(e)
	if got, want := sum(votes), sum(slices.Concat(e.Reason.Votes...)); want <= 0 || math.Abs(got-want) > 1e-6 || len(votes) != len(e.Sketch.Pieces[0]) {
		t.Errorf("%d votes add up to %g, want %d to %g", len(votes), got, len(e.Sketch.Pieces[0]), want)
	}
}

func TestAnUndecidedAnswerShowsItsReason(t *testing.T) {
	scored := must(glyphgram.Digits().Explain(seven(), ""))
	for _, e := range []*glyphgram.Explanation{scored, {}} {
		e.Label, e.Undecided = "", "smudged"
		if title := texts(t, must(Explanation("a.png", seven(), e)))[0]; !strings.HasPrefix(title, "Undecided (smudged)") {
			t.Errorf("the title is %q", title)
		}
		if text := ExplanationText("a.png", e); !strings.HasPrefix(text, "a.png: undecided (smudged)") {
			t.Errorf("the text is %q", text)
		}
	}
}

func TestShortNamesAreShortAndDistinct(t *testing.T) {
	const most = 12
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		labels := make([]string, 1+random.IntN(9))
		for i := range labels {
			for range random.IntN(5) {
				labels[i] += []string{"a", "é", "a-long-word", "a-long-wort"}[random.IntN(4)]
			}
		}
		names, seen := ShortNames(labels, most), map[string]string{}
		for _, label := range labels {
			name := names[label]
			if other, ok := seen[name]; ok && other != label {
				t.Fatalf("%q and %q are both %q", label, other, name)
			}
			if len([]rune(name)) > most+len(" (9)") || len([]rune(label)) <= most && name != label {
				t.Fatalf("%q is %q", label, name)
			}
			seen[name] = label
		}
	}
}

func TestThumbnailFitsItsBox(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{28, 28}: {28, 28}, {100, 400}: {10, 40}, {1000, 100}: {200, 20}, {5000, 1}: {200, 1}} {
		_, encoded, _ := strings.Cut(string(must(Thumbnail(image.NewGray(image.Rectangle{Max: size}), 200, 40))), ";base64,")
		got, _, err := image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
		if err != nil || image.Pt(got.Width, got.Height) != want {
			t.Errorf("%v became %d×%d, want %v: %v", size, got.Width, got.Height, want, err)
		}
	}
}

func TestHeatMapPutsEachCellByItsLabels(t *testing.T) {
	long := strings.Repeat("setting=1 ", 8)
	c := HeatMap{
		Rows: []string{long + "a", long + "b"}, Columns: []string{"x", "<y>"},
		Cells: []Cell{{Row: 1, Column: 0, Text: "10.00", Heat: 0}, {Row: 0, Column: 1, Text: "99.00", Heat: 1}},
	}.Draw()
	if lines := texts(t, c); !slices.Contains(lines, "<y>") {
		t.Errorf("the picture has %q", lines)
	}
	at := map[string]element{}
	for _, e := range c.Elements {
		at[e.Text] = e
	}
	for cell, labels := range map[string][2]string{"10.00": {long + "b", "x"}, "99.00": {long + "a", "<y>"}} {
		if at[cell].Y != at[labels[0]].Y || at[cell].X != at[labels[1]].X {
			t.Errorf("%s is not at %q", cell, labels)
		}
	}
	if at["99.00"].Style.Fill != white || at["10.00"].Style.Fill != black {
		t.Error("the text does not stand out from its shade")
	}
}

func TestRejectionCurveStepsDownToItsAxis(t *testing.T) {
	c := RejectionCurve([]glyphgram.Rejection{{Errors: 10}, {Rejected: 10, Errors: 5}, {Rejected: 50}}, 100)
	if lines := texts(t, c); !slices.Contains(lines, "50%") || !slices.Contains(lines, "10") {
		t.Errorf("the axes have %q", lines)
	}
	const left, top, width, height = 64, 16, 480, 220
	want := fmt.Sprintf("M%d %dL%d %[2]dL%[3]d %dL%d %[4]dL%[5]d %d", left, top, left+width/5, top+height/2, left+width, top+height)
	if got := c.Elements[len(c.Elements)-1].Path; got != want {
		t.Errorf("the curve is %s, want %s", got, want)
	}
}
