package compose

import (
	"cmp"
	"slices"

	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/sample"
)

// Unknown is the label of writing that is of no class. No real label has a line feed.
const Unknown = "\n"

// Examples returns a function, for one goroutine, that composes the nth of an endless
// series of random lines.
func Examples(seed uint64, newLine func(*dice.Dice) Line) func(n int, dst *sample.LineExample) {
	var c Composer
	var d dice.Dice
	return func(n int, dst *sample.LineExample) {
		d.Seed(seed<<32 + uint64(n))
		for found := false; !found; {
			found = c.Example(&d, newLine(&d), dst)
		}
	}
}

// Example composes a line and extracts it just as a real one would be, so that a model
// learns the finder's mistakes too. It reports false if the finder lost the line.
func (c *Composer) Example(d *dice.Dice, line Line, dst *sample.LineExample) bool {
	picture := c.Compose(d, line)
	band, found := c.choose(picture)
	if !found {
		return false
	}
	const (
		negatives = 0.008 // the share that is cut with the wrong polarity
		// The line's height, as a share of its band's, is too small to read below smallest.
		smallest, largest = 0.36, 1.7
		// Two lines in one band each fill less than stacked of it.
		stacked = 0.55
	)
	size, negative := picture.Height/band.Height, d.Chance(negatives)
	hasNeighbour := len(line.Above)+len(line.Below) > 0
	c.finder.Cut(band, negative, &c.strip)
	c.counter.Distort(&c.strip, d.Uint64(), d.From(0, 0.85), &dst.Line)

	dst.Text = dst.Text[:0]
	toStrip := c.strip.ToPicture.Inverse()
	for _, place := range picture.Places {
		centre := toStrip.Apply(place.Centre)
		offset := (place.Centre.Y - band.Middle - float32(band.Slope*place.Centre.X)) / band.Height
		if size > largest || max(offset, -offset) > 0.75 || !(centre.X > 0 && centre.X < float32(c.strip.Ink.Rect.Dx())) {
			return false
		}
		// A glyph is read within a frame of its middle, so that its place can be told.
		// Writing of no class has no glyphs to count, so a run of it is one target.
		const leeway, unknownLeeway = 1.8, 4
		switch column, last := c.counter.Column(centre), len(dst.Text)-1; {
		case place.Label != Unknown:
			dst.Text = append(dst.Text, sample.Target{Label: place.Label, Left: column - leeway, Right: column + leeway})
		case last >= 0 && dst.Text[last].Label == Unknown:
			dst.Text[last].Right = column + unknownLeeway
		default:
			dst.Text = append(dst.Text, sample.Target{Label: Unknown, Left: column - unknownLeeway, Right: column + unknownLeeway})
		}
	}
	if line.Clutter || len(dst.Text) > 0 && (negative || size < smallest || hasNeighbour && size < stacked) {
		dst.Text = append(dst.Text[:0], sample.Target{Label: Unknown})
	}
	return true
}

// choose returns the band, or the part of one, that lies nearest the line.
func (c *Composer) choose(picture Picture) (band strip.Band, found bool) {
	distance := func(b strip.Band) float32 {
		if len(picture.Places) == 0 {
			return -b.Weight
		}
		centre := picture.Places[len(picture.Places)/2].Centre
		offset := centre.Y - b.Middle - float32(b.Slope*centre.X)
		return max(offset, -offset)
	}
	nearer := func(a, b strip.Band) int { return cmp.Compare(distance(a), distance(b)) }
	bands := c.finder.Find(picture.Gray)
	if len(bands) == 0 {
		return band, false
	}
	if band = slices.MinFunc(bands, nearer); len(band.Parts) > 0 && c.dice.Chance(0.4) {
		band = slices.MinFunc(band.Parts, nearer)
	}
	return band, true
}
