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
		for d.Seed(seed<<32 + uint64(n)); !c.Example(&d, newLine(&d), dst); {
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
		stacked = 0.58
	)
	size, negative := picture.Height/band.Height, d.Chance(negatives)
	c.finder.Cut(band, negative, &c.strip)
	c.counter.Distort(&c.strip, d.Uint64(), d.From(0, 0.6), &dst.Line)

	if dst.Text = dst.Text[:0]; line.Clutter {
		dst.Text = append(dst.Text, sample.Target{Label: Unknown})
	}
	unreadable, toStrip := negative || size < smallest || line.Whole && size < stacked, c.strip.ToPicture.Inverse()
	for _, place := range picture.Places {
		centre := toStrip.Apply(place.Centre)
		offset := (place.Centre.Y - band.Middle - float32(band.Slope*place.Centre.X)) / band.Height
		if size > largest || max(offset, -offset) > 0.75 || !(centre.X > 0 && centre.X < float32(c.strip.Ink.Rect.Dx())) {
			return false
		}
		// A glyph is read within a frame of its middle, so that its place can be told.
		column, leeway := c.counter.Column(centre), float32(1.8)
		if place.Label == Unknown || unreadable {
			place.Label, leeway = Unknown, 0.5
		}
		target := sample.Target{Label: place.Label, Left: column - leeway, Right: column + leeway}
		if last := len(dst.Text) - 1; last >= 0 && place.Label == Unknown && dst.Text[last].Label == Unknown && target.Left < dst.Text[last].Right+5 {
			dst.Text[last].Right = max(dst.Text[last].Right, target.Right)
		} else {
			dst.Text = append(dst.Text, target)
		}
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
