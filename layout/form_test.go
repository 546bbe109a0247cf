package layout

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/pen"
)

var captures = map[string]capture{
	"scan":          {scale: 2, degrees: 1.5, bilevel: true},
	"upside down":   {scale: 1.33, degrees: 175, bilevel: true},
	"on its side":   {scale: 1, degrees: 93},
	"coarse":        {scale: 0.67, degrees: -4},
	"photo":         {scale: 1.2, degrees: -12, perspective: 0.15, curl: 0.006, border: 0.06, isPhoto: true},
	"distant photo": {scale: 0.9, degrees: 230, perspective: 0.22, border: 0.2, isPhoto: true},
}

// A trial is an invented form, ready to be filled in.
type trial struct {
	pen.Form
	printed *image.Gray
	blank   *Blank
	fields  []Field
	random  *rand.Rand
}

func newTrial(t testing.TB, seed uint64) *trial {
	random := rand.New(rand.NewPCG(seed, 14))
	return trialOf(t, inventForm(random), random)
}

func trialOf(t testing.TB, form pen.Form, random *rand.Rand) *trial {
	tr := &trial{Form: form, printed: form.Blank(), random: random}
	var err error
	if tr.blank, err = NewBlank(tr.printed); err != nil {
		t.Fatal(err)
	}
	for i, box := range form.Boxes {
		tr.fields = append(tr.fields, Field{fmt.Sprint("f", i), box.Rectangle, box.IsTick()})
	}
	return tr
}

func (tr *trial) entries(page *image.Gray, c capture) ([]Entry, error) {
	picture, _ := c.of(page, tr.random)
	return new(FormFinder).Entries(picture, tr.blank, tr.fields)
}

func forms() uint64 {
	if testing.Short() {
		return 1
	}
	return 3
}

func isNear(a, b image.Rectangle, slack int) bool {
	return a.In(b.Inset(-slack)) && b.In(a.Inset(-slack))
}

func TestBlankListsItsFields(t *testing.T) {
	for seed := range 4 * forms() {
		tr := newTrial(t, seed)
		if found := tr.blank.Fields(); !slices.EqualFunc(found, tr.fields, func(a, b Field) bool { return a.Tick == b.Tick && isNear(a.Box, b.Box, 3) }) {
			t.Errorf("form %d: found %v, want %v", seed, found, tr.fields)
		}
	}
}

func TestEntriesHoldTheWritingAndNothingElse(t *testing.T) {
	for seed := range forms() {
		tr := newTrial(t, seed)
		for _, name := range slices.Sorted(maps.Keys(captures)) {
			tr.checkEntries(t, fmt.Sprintf("form %d, %s", seed, name), captures[name], rand.New(rand.NewPCG(seed, uint64(len(name)))))
		}
	}
}

func (tr *trial) checkEntries(t *testing.T, name string, c capture, random *rand.Rand) {
	filled := fillIn(tr.Form, tr.printed, random, 0.2)
	picture, toPicture := c.of(filled.page, random)
	entries, err := new(FormFinder).Entries(picture, tr.blank, tr.fields)
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	for i, e := range entries {
		box, text := tr.fields[i], filled.texts[i]
		ink := inkIn(e.Picture) * tr.blank.scale * tr.blank.scale
		switch {
		case !isNear(e.Box, toPicture.box(box.Box), 4+int(c.curl*1500)) || e.Hidden:
			t.Errorf("%s: field %d is at %v, not %v, or hidden", name, i, e.Box, toPicture.box(box.Box))
		case box.Tick && (text == "" && e.Ticked > 0.1 || text != "" && e.Ticked < 0.9):
			t.Errorf("%s: tick box %d with %q has %.2f", name, i, text, e.Ticked)
		case !box.Tick && (ink < 0.75*filled.ink[i] || ink > 1.7*filled.ink[i]):
			t.Errorf("%s: field %d with %q has %.0f pixels of ink, not %.0f", name, i, text, ink, filled.ink[i])
		}
	}
}

// alterations make a form that is much like another.
var alterations = map[string]func(f *pen.Form, random *rand.Rand){
	"a box is moved":        func(f *pen.Form, _ *rand.Rand) { move(&f.Boxes[len(f.Boxes)/2]) },
	"the last box is moved": func(f *pen.Form, _ *rand.Rand) { move(&f.Boxes[len(f.Boxes)-1]) },
	"a box is gone":         func(f *pen.Form, _ *rand.Rand) { f.Boxes = f.Boxes[:len(f.Boxes)-1] },
	"other labels": func(f *pen.Form, random *rand.Rand) {
		for i := 1; i < len(f.Words); i++ {
			f.Words[i].Text = inventWords(random, 1+len(f.Words[i].Text)/8)
		}
	},
	"another title": func(f *pen.Form, _ *rand.Rand) { f.Words[0].Text = "Returned goods" },
	"another form":  func(f *pen.Form, random *rand.Rand) { *f = inventForm(random) },
	"bare paper":    func(f *pen.Form, _ *rand.Rand) { f.Words, f.Boxes = nil, nil },
}

func move(box *pen.Box) { box.Rectangle = box.Add(image.Pt(40, 25)) }

func (tr *trial) altered(alter func(*pen.Form, *rand.Rand)) *image.Gray {
	other, random := tr.Form, rand.New(rand.NewPCG(uint64(len(tr.Boxes)), 1))
	other.Words, other.Boxes = slices.Clone(other.Words), slices.Clone(other.Boxes)
	alter(&other, random)
	return fillIn(other, other.Blank(), random, 0.1).page
}

func TestOtherFormsAreRefused(t *testing.T) {
	for seed := range forms() {
		tr := newTrial(t, seed)
		for _, name := range slices.Sorted(maps.Keys(alterations)) { // in order, since they share tr.random
			if _, err := tr.entries(tr.altered(alterations[name]), captures["on its side"]); !errors.Is(err, ErrOtherForm) {
				t.Errorf("form %d, %s: got %v", seed, name, err)
			}
		}
	}
}

// The last box of form 1 stands alone, where the mesh could follow it.
func TestAMovedBoxIsNoCurl(t *testing.T) {
	tr := newTrial(t, 1)
	for _, seed := range []uint64{4, 7, 16} {
		tr.random = rand.New(rand.NewPCG(seed, 1))
		if _, err := tr.entries(tr.altered(alterations["the last box is moved"]), captures["on its side"]); !errors.Is(err, ErrOtherForm) {
			t.Errorf("scan %d: got %v", seed, err)
		}
	}
	curled := captures["photo"]
	curled.curl *= 5
	if _, err := tr.entries(tr.printed, curled); err != nil {
		t.Errorf("a page that curls much gives %v", err)
	}
}

func TestANumberMayChangeAndATitleMayNot(t *testing.T) {
	form := inventForm(rand.New(rand.NewPCG(6, 14)))
	form.Words[0] = pen.Words{At: image.Pt(100, 130), Size: 44, Text: "Order of seeds for spring"}
	form.Words = append(form.Words, pen.Words{At: image.Pt(1000, 130), Size: 30, Text: "104729"})
	tr := trialOf(t, form, seeded())
	for _, change := range []struct {
		words int
		text  string
		want  error
	}{{len(form.Words) - 1, "863550", nil}, {0, "Offers of gardens inspire", ErrOtherForm}, {0, "Returned goods", ErrOtherForm}} {
		page := tr.altered(func(f *pen.Form, _ *rand.Rand) { f.Words[change.words].Text = change.text })
		if _, err := tr.entries(page, captures["on its side"]); !errors.Is(err, change.want) {
			t.Errorf("%q gives %v", change.text, err)
		}
	}
}

func TestFieldsThatCannotBeSeenAreNotEmpty(t *testing.T) {
	tr := newTrial(t, 0)
	first := slices.IndexFunc(tr.fields, func(f Field) bool { return !f.Tick })
	last := len(tr.fields) - 1
	page := grey.Subtract(new(image.Gray), tr.printed, 0, 0)
	draw.Draw(page, tr.fields[first].Box.Inset(-4), image.Black, image.Point{}, draw.Src)
	cropped := page.SubImage(image.Rect(0, 0, page.Rect.Dx(), tr.fields[last].Box.Min.Y+10))
	entries, err := new(FormFinder).Entries(cropped, tr.blank, tr.fields)
	if err != nil {
		t.Fatal(err)
	}
	for i, e := range entries {
		if want := i == first || tr.fields[i].Box.Max.Y > cropped.Bounds().Max.Y; e.Hidden != want {
			t.Errorf("field %d: hidden is %v", i, e.Hidden)
		}
	}
}
