package glyphgram_test

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/layout"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

func TestFaultyFieldsAreRefusedBeforeAnyWork(t *testing.T) {
	const header = "name,x,y,width,height,model,pattern\n"
	blank := must(glyphgram.Open("testdata/form/blank.png"))
	for text, want := range map[string]string{
		header:                      "lists no fields",
		"name,x,y,w,h\na,1,1,50,50": "width",
		"name,x,y,width,height,regex\na,1,1,50,50,1": `"regex" would be ignored`,
		header + ",1,1,50,50":                        ":2: the field has no name",
		header + "a,1,1,50,50\nb,1,,50,50":           `:3: y is ""`,
		header + `a,"1,200",1,50,50`:                 `x is "1,200"`,
		header + "a,1,1,50,50,digit":                 "the built-in models are",
		header + "source,1,1,50,50":                  "the page's own name",
		header + "a,1,1,-50,50":                      "too small",
		header + "a,1200,1,50,50":                    "not within the blank's 1240×874 pixels",
		header + "a,1,1,50,50,,(":                    `field "a": `,
		header + "a,1,1,50,50,,[A-Z]":                `field "a": `,
		header + "a,1,1,50,50,tick,x":                "takes no pattern",
		header + "é,1,1,50,50\ne\u0301,60,1,50,50":   "has that name too",
	} {
		path := filepath.Join(t.TempDir(), "fields.csv")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		fields, err := glyphgram.LoadFields(path)
		if err == nil {
			_, err = glyphgram.NewForm(blank, glyphgram.FormOptions{Fields: fields})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFormPlacesItsReadingsOnThePage(t *testing.T) {
	blank := must(glyphgram.Open("testdata/form/blank.png"))
	form, fields := must(glyphgram.NewForm(blank, glyphgram.FormOptions{})), must(glyphgram.FindFields(blank))
	shift := image.Pt(-300, 500)
	page := image.NewGray(blank.Bounds().Add(shift))
	draw.Draw(page, page.Rect, blank, image.Point{}, draw.Src)
	seven := must(glyphgram.Open("testdata/digits/test/7/0.png"))
	written := seven.Bounds().Add(fields[1].Box.Min).Add(shift).Add(image.Pt(60, 12))
	draw.Draw(page, written, seven, image.Point{}, draw.Src)
	draw.Draw(page, fields[2].Box.Add(shift), image.Black, image.Point{}, draw.Src)

	readings := must(form.Read(page))
	if r := readings[1]; r.Name != "f02" || r.Text != "7" || !r.Glyphs[0].Box.In(written) || !written.In(r.Box) {
		t.Errorf("the 7 at %v is read as %+v in %v", written, r.Reading, r.Box)
	}
	if empty, covered := readings[0].Reading, readings[2].Reading; empty.Text != "" || empty.Undecided != "" || covered.Undecided != glyphgram.Hidden {
		t.Errorf("the empty field has %+v, and the covered one %+v", empty, covered)
	}
	if _, err := form.Read(must(glyphgram.Open("testdata/table.png"))); !errors.Is(err, layout.ErrOtherForm) {
		t.Errorf("a table gives %v", err)
	}
}

func TestNISTForms(t *testing.T) {
	blank := must(glyphgram.Open(testset.Path(t, "forms/blank.pct")))
	fields := must(glyphgram.FindFields(blank))
	if len(fields) != 34 {
		t.Fatalf("found %d boxes", len(fields))
	}
	form := must(glyphgram.NewForm(blank, glyphgram.FormOptions{Fields: fields[3:31]}))
	right, all := 0, 0
	for _, truth := range must(source.ReadTable(testset.Path(t, "forms/truth.csv"), "page")) {
		for i, field := range must(form.Read(must(glyphgram.Open(testset.Path(t, "forms/pages/"+truth.Cells["page"]))))) {
			if all++; field.Text == truth.Cells[fmt.Sprintf("n%02d", i+1)] {
				right++
			}
		}
	}
	if all != 112 || right < 107 {
		t.Errorf("%d of %d number fields are right", right, all)
	}
}

// The foot of a 2 lies on its box's line, and goes with it. What is left is much like a 7.
func TestStrokeHiddenByALineLeavesDoubt(t *testing.T) {
	box := image.Rect(200, 300, 500, 372)
	blank := pen.Form{
		Size: image.Pt(1200, 1700), LineWidth: 4,
		Boxes: []pen.Box{{Rectangle: box}, {Rectangle: box.Add(image.Pt(400, 200))}},
		Words: []pen.Words{{At: image.Pt(200, 200), Size: 50, Text: "Stock count of the week"}},
	}.Blank()
	form := must(glyphgram.NewForm(blank, glyphgram.FormOptions{}))
	const least = 0.97
	strict := must(glyphgram.NewForm(blank, glyphgram.FormOptions{Model: must(glyphgram.Digits().With(glyphgram.ClassifyOptions{MinConfidence: least}))}))
	for seed := range uint64(6) {
		page, two := image.NewGray(blank.Bounds()), pen.Digits[2].Draw(rand.New(rand.NewPCG(seed, 2)), 56)
		draw.Draw(page, page.Rect, blank, image.Point{}, draw.Src)
		var ink bitmap.Bitmap
		ink.Threshold(grey.Invert(two, two), 128)
		corner := image.Pt(box.Min.X+60, box.Max.Y-ink.InkBounds().Max.Y)
		draw.DrawMask(page, two.Rect.Add(corner), image.Black, image.Point{}, (*image.Alpha)(two), image.Point{}, draw.Over)
		r := must(form.Read(page))[0]
		if r.Text != "2" && r.Confidence > 0.9 {
			t.Errorf("hand %d is read as %q at %.2f", seed, r.Text, r.Confidence)
		}
		if held := must(strict.Read(page))[0]; held.Confidence != r.Confidence || (held.Text == "") != (r.Confidence < least) {
			t.Errorf("hand %d has %q at %.2f, but with a least confidence %q at %.2f", seed, r.Text, r.Confidence, held.Text, held.Confidence)
		}
	}
}
