package ink

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A clutter is a verdict on whether a picture shows more than writing.
type clutter int

const (
	uncluttered clutter = iota
	// framed: f.frame holds the writing without the ruling at its sides.
	framed
	onlyRuling
	// doubtful: what looks like clutter may be a glyph, cropped tight.
	doubtful
	cluttered
)

const (
	// faintLevel is the share of the strongest ink at which faint ink is cut.
	faintLevel = 1.0 / 8
	// maxHaze is how many times more faint ink than ink the soft edges of strokes explain.
	// More is a shadow, or pale writing beside a black speck.
	maxHaze = 3
)

// clutter tells whether a picture needs the photo path. Unless it surely does, or is a
// thumbnail, f.parts is left with the parts of f.ink.
func (f *Finder) clutter(c cut) clutter {
	if !c.clean {
		return cluttered
	}
	faint := f.faintInk(c)
	if c.soft && faint.Count() > maxHaze*f.bits.Count() {
		return cluttered
	}
	nearBorder := !f.KeepBox && nearsBorder(faint)
	if isThumbnail(f.bits.Bounds()) && !nearBorder {
		return uncluttered
	}
	f.parts.split(&f.bits)
	faintParts := &f.parts
	if c.soft && (nearBorder || len(f.parts.All) > 1 || borderCount(&f.bits) > 0) {
		faintParts = &f.spare // a pale line falls apart at the ink's level
		faintParts.split(faint)
	}
	if nearBorder {
		if verdict := f.clutterOfCell(c, faint, faintParts); verdict != uncluttered {
			return verdict
		}
	}
	if c.cropped || isThumbnail(f.bits.Bounds()) || len(f.parts.All) == 0 {
		return uncluttered
	}
	if verdict := f.clutterAtBorder(c, faint, faintParts); verdict != uncluttered {
		return verdict
	}
	return f.clutterWithin(c, faint, faintParts)
}

func (f *Finder) faintInk(c cut) *bitmap.Bitmap {
	if !c.soft {
		return &f.bits
	}
	level := uint8(share(faintLevel, int(c.shades.Lightest-c.shades.Darkest)))
	if c.dark {
		f.faint.Threshold(c.gray, c.shades.Lightest-level-1)
		f.faint.Invert()
	} else {
		f.faint.Threshold(c.gray, c.shades.Darkest+level)
	}
	return &f.faint
}

// clutterOfCell looks for the ruling at the sides of a table's cell.
func (f *Finder) clutterOfCell(c cut, faint *bitmap.Bitmap, faintParts *partition) clutter {
	verdict := f.frame.find(faint, faintParts)
	if verdict == uncluttered && c.soft && len(f.parts.All) > 1 {
		verdict = f.frame.find(&f.bits, &f.parts)
	}
	if verdict == uncluttered && faintParts.isLoneRule(faint, 0) && !isCentred(faint.InkBounds(), faint.Bounds()) {
		return onlyRuling
	}
	// In grey, the ruling may have set the level, and the writing be paler.
	if verdict != uncluttered && !c.isBilevel() && shorter(f.bits.Bounds()) > thumbnailSide {
		return cluttered
	}
	return verdict
}

// isCentred reports whether a box lies where a glyph does that was scaled to fit the picture.
func isCentred(box, bounds image.Rectangle) bool {
	offset := box.Min.Add(box.Max).Sub(bounds.Max)
	return max(abs(offset.X), abs(offset.Y)) <= 2*borderSlack(bounds)
}

// clutterAtBorder looks for what comes in from outside the picture: a shadow, a
// desk or rules.
func (f *Finder) clutterAtBorder(c cut, faint *bitmap.Bitmap, faintParts *partition) clutter {
	const (
		leastMark  = 1.0 / 16 // of the picture's side
		maxOneWide = 0.5      // a picture of a thick 1 is no wider for its height
	)
	bounds := f.bits.Bounds()
	if shorter(bounds) <= thumbnailSide || borderCount(&f.bits) == 0 {
		return uncluttered
	}
	var scenery, intruder, thin, inner, outer bool
	for _, p := range faintParts.All {
		crosses := p.Box.Dx() == bounds.Dx() || p.Box.Dy() == bounds.Dy()
		isThin := crosses && barSlenderness*p.StrokeWidth() < float64(longer(bounds))
		switch {
		case f.KeepBox && isThin && len(faintParts.All) < leastRuling:
		case faintParts.isScenery(&p):
			scenery, thin = true, thin || isThin
		case c.soft && faintParts.reachesIn(&p):
			intruder = true
		case isThin:
			thin = true
		case longer(p.Box) >= max(leastGlyphSide, share(leastMark, shorter(bounds))):
			inner, outer = inner || p.Contact == 0, outer || p.Contact > 0
		}
	}
	switch {
	case scenery && c.noisy && ratio(shorter(bounds), longer(bounds)) > maxOneWide:
		return cluttered
	case scenery && (c.soft || c.noisy) && sidesTouched(f.bits.InkBounds(), bounds) < 4:
		return cluttered // a shadow may have swallowed the glyph, but it leaves a side free
	case c.noisy && (scenery || thin || len(faintParts.All) > maxGlyphParts),
		inner && (scenery && !outer || intruder),
		thin && hasStraightCrossing(faint):
		return doubtful
	}
	return uncluttered
}

// clutterWithin looks for a form's lines, and for a dark canvas in a screenshot.
func (f *Finder) clutterWithin(c cut, faint *bitmap.Bitmap, faintParts *partition) clutter {
	var found bool
	switch body := &f.parts.All[f.parts.Largest()]; {
	case ratio(body.Area, area(body.Box)) >= leastPageFill && shorter(body.Box) > thumbnailSide:
		found = f.Polarity != Dark && f.Polarity != Light && (c.noisy || f.isPageOnDesk(&f.bits))
	case f.KeepBox:
	case faintParts != &f.parts:
		found = faintParts.formLines(faint, faintWidth) != nil
	default:
		found = f.parts.formLines(&f.bits, 0) != nil
	}
	if found {
		return doubtful
	}
	return uncluttered
}

// dropFrame leaves f.ink with the writing that f.frame has found.
func (f *Finder) dropFrame() {
	origin := f.ink.Source.Min
	f.ink.Source, f.ink.Ruling, f.ink.Boxed = f.bits.Bounds(), f.frame.ruling(nil), f.frame.isClosed()
	f.ink.move(origin)
	if f.ink.Gray != nil {
		f.ink.Gray = grey.Subtract(&f.strength, f.ink.Gray, 0, 0)
		f.frame.eachErased(&f.bits, func(i int) { f.strength.Pix[i] = 0 })
	}
	copy(f.bits.Words, f.frame.writing.Words)
	f.parts.split(&f.bits)
}

// dropSpecks removes from f.ink, whose parts f.parts holds, what is no part of its glyph.
func (f *Finder) dropSpecks() {
	p := &f.parts
	if isThumbnail(f.bits.Bounds()) || len(p.All) < 2 || isThumbnail(f.bits.InkBounds()) {
		return
	}
	p.gather(p.Largest(), true)
	f.ink.Crowded = p.isCrowded()
	switch {
	case !slices.Contains(p.kept, false):
	case f.ink.Gray == nil:
		p.eraseDropped(&f.bits)
	default:
		f.ink.Source = p.cutOut(&f.cutOut, f.ink.Gray).Add(f.ink.Source.Min)
		f.ink.Gray = &f.cutOut
		f.bits.Threshold(f.ink.Gray, f.ink.Level)
	}
}

// hasStraightCrossing reports whether a straight line of ink joins opposite sides
// of b. It is the quick test that spares clean glyphs the search for rules.
func hasStraightCrossing(b *bitmap.Bitmap) bool {
	for _, upright := range []bool{false, true} {
		length, breadth, _, _ := straight{upright: upright}.axes(b.Bounds().Size())
		ink := func(u, v int) bool {
			if upright {
				u, v = v, u
			}
			return b.Ink(u, v)
		}
		crossings := func(u int) (middles []int) {
			for v, begin := 0, 0; v < breadth && len(middles) < maxRules; v++ {
				if !ink(u, v) {
					begin = v + 1
				} else if !ink(u, v+1) {
					middles = append(middles, (begin+v)/2)
				}
			}
			return middles
		}
		ends := crossings(length - 1)
		for _, from := range crossings(0) {
			for _, to := range ends {
				u := 0
				for ; u < length; u++ {
					if v := from + (to-from)*u/length; !ink(u, v) && !ink(u, v-1) && !ink(u, v+1) {
						break
					}
				}
				if u == length {
					return true
				}
			}
		}
	}
	return false
}
