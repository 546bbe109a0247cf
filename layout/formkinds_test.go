package layout

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/pen"
)

func titled(words []pen.Words, boxes ...pen.Box) pen.Form {
	return pen.Form{Size: image.Pt(1240, 1754), LineWidth: 2, Boxes: boxes, Words: append(words, pen.Words{At: image.Pt(300, 130), Size: 70, Text: "GOOD BOOK 0 8"})}
}

func boxAt(x, y, width, height int) pen.Box {
	return pen.Box{Rectangle: image.Rect(x, y, x+width, y+height)}
}
func label(x, y int, text string) pen.Words {
	return pen.Words{At: image.Pt(x, y), Size: 22, Text: text}
}

func TestKindsOfField(t *testing.T) {
	comb := pen.Box{Rectangle: image.Rect(200, 1100, 500, 1148), Style: pen.Underline, Cells: 6}
	form := titled([]pen.Words{
		label(130, 265, "Surname"), label(610, 285, "Age:"), label(130, 440, "Item"), label(440, 440, "Count"), label(130, 498, "Nails"),
		label(395, 745, "."), label(510, 940, "Office use only"), label(336, 845, "/"),
	},
		boxAt(100, 220, 1000, 130), boxAt(120, 240, 400, 90), boxAt(600, 240, 400, 70), // in a frame: a caption above, and one before
		boxAt(120, 400, 302, 60), boxAt(420, 400, 300, 60), boxAt(120, 458, 302, 60), boxAt(420, 458, 300, 60), // headings
		boxAt(120, 560, 62, 62), boxAt(180, 560, 62, 62), boxAt(120, 620, 62, 62), boxAt(180, 620, 62, 62), // a table, and no comb
		boxAt(120, 700, 400, 60), // a printed point
		pen.Box{Rectangle: image.Rect(230, 800, 334, 856), Cells: 2}, pen.Box{Rectangle: image.Rect(348, 800, 452, 856), Cells: 2},
		boxAt(120, 900, 900, 60),                                                          // a banner
		comb, pen.Box{Rectangle: image.Rect(100, 1300, 1100, 1350), Style: pen.Underline}) // a rule across the page
	want := []image.Rectangle{
		form.Boxes[1].Rectangle, image.Rect(655, 240, 1000, 310), form.Boxes[6].Rectangle,
		form.Boxes[7].Rectangle, form.Boxes[8].Rectangle, form.Boxes[9].Rectangle, form.Boxes[10].Rectangle,
		image.Rect(120, 700, 397, 760), image.Rect(400, 700, 520, 760), form.Boxes[12].Rectangle, form.Boxes[13].Rectangle, comb.Rectangle,
	}
	for _, degrees := range []float64{0, 2} {
		picture, toPicture := capture{scale: 1.4, degrees: degrees}.of(form.Blank(), rand.New(rand.NewPCG(1, 1)))
		blank, err := NewBlank(picture)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(blank.Fields(), want, func(f Field, box image.Rectangle) bool {
			return !f.Tick && isNear(f.Box, moveBox(box, toPicture, 1.4), 6)
		}) {
			t.Errorf("tilted by %g°: found %v", degrees, blank.Fields())
		}
	}
}

func TestTickBoxesSayWhenTheyAreInDoubt(t *testing.T) {
	marks := []string{"", "v", "x", "#", "o", ".", "", "v"}
	var boxes []pen.Box
	for i := range 4 * len(marks) {
		boxes = append(boxes, boxAt(150+i%len(marks)*120, 300+i/len(marks)*150, 32, 32))
		boxes[i].Style = pen.Square + pen.Style(i/len(marks)%2)
	}
	tr := trialOf(t, titled([]pen.Words{label(150, 260, "Choose any of these")}, boxes...), rand.New(rand.NewPCG(2, 2)))
	page := tr.Blank()
	for i, box := range boxes {
		box.Write(page, tr.random, marks[i%len(marks)], 0.2)
	}
	struck := boxes[len(boxes)-2]
	draw.Draw(page, image.Rect(struck.Min.X-70, struck.Min.Y+15, struck.Max.X+70, struck.Min.Y+18), image.Black, image.Point{}, draw.Src)
	noLastRing := tr.altered(alterations["a box is gone"])
	if _, err := tr.entries(noLastRing, captures["coarse"]); !errors.Is(err, ErrOtherForm) {
		t.Errorf("a page that lacks a ring gives %v", err)
	}
	entries, err := tr.entries(page, captures["photo"])
	if err != nil {
		t.Fatal(err)
	}
	for i, e := range entries {
		mark := marks[i%len(marks)]
		least, most := 0.9, 1.0
		switch {
		case mark == "o" || boxes[i] == struck:
			least, most = 0.1, 0.9
		case mark == ".":
			least, most = 0.01, 0.9
		case mark == "":
			least, most = 0, 0.01
		}
		if e.Ticked < least || e.Ticked > most {
			t.Errorf("box %d with %q has %.3f", i, mark, e.Ticked)
		}
	}
}

// Only its title says which way up this form is, and which row is which.
func TestFormThatRepeatsItself(t *testing.T) {
	var boxes []pen.Box
	for i := range 80 {
		boxes = append(boxes, boxAt(119+i%4*250, 276+i/4*60, 252, 62))
	}
	tr := trialOf(t, titled(nil, boxes...), rand.New(rand.NewPCG(3, 3)))
	for _, name := range []string{"upside down", "photo"} {
		tr.checkEntries(t, name, captures[name], tr.random)
	}
}

func TestWritingThatLeavesItsBoxIsKept(t *testing.T) {
	form := titled([]pen.Words{label(120, 290, "Long"), label(120, 490, "Unlisted"), label(420, 490, "Empty")},
		boxAt(120, 300, 120, 60), boxAt(120, 500, 290, 60), boxAt(420, 500, 200, 60))
	tr := trialOf(t, form, rand.New(rand.NewPCG(4, 4)))
	tr.fields = []Field{tr.fields[0], tr.fields[2]}
	page, long := tr.Blank(), pen.Form{Size: form.Size}.Blank()
	for _, paper := range []*image.Gray{page, long} {
		form.Boxes[0].Write(paper, rand.New(rand.NewPCG(5, 5)), "23456.80", 0)
	}
	form.Boxes[1].Write(page, tr.random, "2020202", 0)
	entries, err := tr.entries(page, captures["on its side"])
	if err != nil {
		t.Fatal(err)
	}
	if share := inkIn(entries[0].Picture) * tr.blank.scale * tr.blank.scale / inkIn(long); share < 0.93 || share > 1.2 {
		t.Errorf("the long number has %.2f of its ink", share)
	}
	if entries[1].Picture != nil {
		t.Error("the empty field has its neighbour's writing")
	}
}

func TestShadedBoxesAndPaleHints(t *testing.T) {
	form := titled([]pen.Words{label(120, 290, "Grey"), label(120, 490, "Screened"), label(120, 690, "Hinted"), label(120, 890, "Shaded ticks")})
	for i := range 8 {
		form.Boxes = append(form.Boxes, boxAt(120+i%2*400, 300+i/2*200, 300, 60))
		if i >= 6 {
			form.Boxes[i] = pen.Box{Rectangle: boxAt(120+i%2*400, 900, 32, 32).Rectangle, Style: pen.Square}
		}
	}
	tr := trialOf(t, form, rand.New(rand.NewPCG(6, 6)))
	hints := pen.Form{Size: form.Size, Words: []pen.Words{{At: image.Pt(130, 745), Size: 42, Text: "DDMMYYYY"}, {At: image.Pt(530, 745), Size: 42, Text: "DDMMYYYY"}}}.Blank()
	for i, box := range form.Boxes {
		inner := box.Inset(form.LineWidth)
		for j := range inner.Dx() * inner.Dy() {
			x, y := inner.Min.X+j%inner.Dx(), inner.Min.Y+j/inner.Dx()
			shades := []uint8{205, uint8(255 * min(x%3+y%3, 1)), 190 + hints.GrayAt(x, y).Y/4, 205}
			tr.printed.SetGray(x, y, color.Gray{shades[i/2]})
		}
	}
	var err error
	if tr.blank, err = NewBlank(tr.printed); err != nil || len(tr.blank.Fields()) != len(form.Boxes) {
		t.Fatalf("found %v, %v", tr.blank.Fields(), err)
	}
	page, alone := grey.Subtract(new(image.Gray), tr.printed, 0, 0), pen.Form{Size: form.Size}.Blank()
	for i, text := range []string{"3085", "3085", "3085", "x"} {
		form.Boxes[2*i].Write(page, rand.New(rand.NewPCG(7, 7)), text, 0)
	}
	form.Boxes[0].Write(alone, rand.New(rand.NewPCG(7, 7)), "3085", 0)
	entries, err := tr.entries(page, capture{scale: 1.5, degrees: 1})
	if err != nil {
		t.Fatal(err)
	}
	for i, e := range entries[:6] {
		if share := inkIn(e.Picture) * tr.blank.scale * tr.blank.scale / inkIn(alone); i%2 == 1 && share > 0 || i%2 == 0 && (share < 0.7 || share > 1.3) {
			t.Errorf("field %d has %.2f of a number's ink", i, share)
		}
	}
	if entries[6].Ticked < 0.9 || entries[7].Ticked > 0.1 {
		t.Errorf("the tick boxes have %.2f and %.2f", entries[6].Ticked, entries[7].Ticked)
	}
}

func TestAnyPictureIsSafe(t *testing.T) {
	tr := newTrial(t, 0)
	for _, size := range []image.Point{{0, 0}, {1, 1}, {3, 3000}, {40, 40}, {90, 2500}, {2500, 81}, {200, 300}} {
		noise := image.NewGray(image.Rectangle{Max: size}.Add(image.Pt(5, -7)))
		for i := range noise.Pix {
			noise.Pix[i] = uint8(255 * min(tr.random.IntN(9), 1))
		}
		if entries, err := new(FormFinder).Entries(noise, tr.blank, tr.fields); err == nil {
			t.Errorf("noise of %v has %d entries", size, len(entries))
		}
		if blank, err := NewBlank(noise); err == nil {
			if _, err = new(FormFinder).Entries(tr.printed, blank, nil); err == nil {
				t.Errorf("a form matches noise of %v", size)
			}
		}
	}
	if _, err := NewBlank(pen.Form{Size: tr.Size}.Blank()); err == nil {
		t.Error("bare paper is a form")
	}
}
