package report

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A Review is a page that shows the least sure readings of a run beside their pictures, for a
// person to check. The zero value is empty, and a nil one keeps nothing.
type Review struct {
	Failures Failures

	counts [len(tiers)]int
	kept   []doubt // least sure first
	spent  int
	// isFull is true once a reading has been let go, and so none that is surer may be kept.
	isFull bool
}

// A doubt is a reading that is kept for review.
type doubt struct {
	card
	tier     int
	sureness float64
}

// tiers are the sections of the page. Each has the readings from some confidence up.
var tiers = [...]struct {
	id, title, note string
	least           float64
}{
	{"undecided", "Undecided", "These have no text in the output.", -1},
	{"doubtful", "Doubtful", "Each has a confidence below 0.9.", 0},
	{"likely", "Likely", "Each has a confidence from 0.9 to 0.98.", 0.9},
	{"sure", "Sure", "Each has a confidence of 0.98 or more.", 0.98},
}

const (
	// A field's picture is wide enough for a line of 26 letters; page.html has the same sizes.
	fieldWidth, fieldHeight = 640, 80

	// What a review keeps at most, which bounds its memory and the page's size. Sure readings are only a sample.
	reviewBytes, mostSure = 16 << 20, 200
	// doubtBytes is about what a card takes beside its picture.
	doubtBytes = 500
)

// Add offers the reading of a whole picture.
func (r *Review) Add(item source.Item, reading glyphgram.Reading) {
	r.add("", reading, func() source.Item { return item })
}

// AddPart offers the reading of a field or cell of a page, which has the given picture.
func (r *Review) AddPart(page, part string, picture *image.Gray, reading glyphgram.Reading) {
	if r != nil && picture != nil {
		r.add(part, reading, func() source.Item { return source.Image(page, "", fewShades(picture)) })
	}
}

// fewShades returns a picture that fits a card, in so few shades that it takes a third of the room.
func fewShades(picture *image.Gray) image.Image {
	const shades = 8
	small := imaging.Fit(picture, fieldWidth, fieldHeight, imaging.Box)
	few := image.NewPaletted(small.Rect, nil)
	for i := range shades {
		few.Palette = append(few.Palette, color.Gray{uint8(255 * i / (shades - 1))})
	}
	lightest := max(int(slices.Max(picture.Pix)), 1)
	for i := range few.Pix {
		few.Pix[i] = uint8(int(small.Pix[4*i]) * shades / (lightest + 1))
	}
	return few
}

func (r *Review) add(part string, reading glyphgram.Reading, item func() source.Item) {
	if r == nil {
		return
	}
	d := doubt{sureness: reading.Confidence}
	d.Answer, d.Score = table.Escape(draw.Clip(reading.Text, 2*longestName)), fmt.Sprintf("%.3f", reading.Confidence)
	switch {
	case reading.Undecided != "":
		d.Answer, d.Score, d.sureness = "?", string(reading.Undecided), tiers[0].least
	case reading.Text == "":
		d.Score = "empty, " + d.Score
	}
	for d.tier+1 < len(tiers) && d.sureness >= tiers[d.tier+1].least {
		d.tier++
	}
	r.counts[d.tier]++
	place := r.placeOf(d.sureness)
	if place == len(r.kept) && r.isFull {
		return
	}
	d.card = order{card: d.card, item: item()}.pictured(fieldWidth, fieldHeight).card
	d.Part = table.Escape(draw.Clip(part, longestName))
	r.kept, r.spent = slices.Insert(r.kept, place, d), r.spent+d.size()
	for r.spent > reviewBytes || len(r.kept)-r.placeOf(tiers[len(tiers)-1].least) > mostSure {
		last := len(r.kept) - 1
		r.kept, r.spent = slices.Delete(r.kept, last, last+1), r.spent-r.kept[last].size()
		r.isFull = true
	}
}

// placeOf returns the place after every kept reading that is no surer than the given one.
func (r *Review) placeOf(sureness float64) int {
	place, _ := slices.BinarySearchFunc(r.kept, sureness, func(d doubt, sureness float64) int {
		return cmp.Or(cmp.Compare(d.sureness, sureness), -1)
	})
	return place
}

// size allows for the escapes of the plus signs in a data URL.
func (d *doubt) size() int { return doubtBytes + len(d.Picture)*11/10 }

// Write writes the page.
func (r *Review) Write(w io.Writer) error {
	all := 0
	for _, count := range r.counts {
		all += count
	}
	p := &page{Title: fmt.Sprintf("%d of %d readings to check", all-r.counts[len(tiers)-1], all), Failures: &r.Failures}
	p.Notes = []string{"The least sure come first. A confidence is the probability that the whole text is right."}
	for i, tier := range tiers {
		s := &section{ID: tier.id, Title: fmt.Sprintf("%s: %d", tier.title, r.counts[i]), Note: tier.note, Rows: true}
		for _, d := range r.kept {
			if d.tier == i {
				s.Cards = append(s.Cards, d.card)
			}
		}
		if left := r.counts[i] - len(s.Cards); left > 0 {
			s.Note += fmt.Sprintf(" The page has no room for the last %d.", left)
		}
		if r.counts[i] > 0 {
			p.Sections = append(p.Sections, s)
		}
	}
	return p.write(w)
}
