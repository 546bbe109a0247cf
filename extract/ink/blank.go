package ink

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
)

// This file tells writing from the marks that blank paper has.

// isDust reports whether b, whose parts p holds, has only specks on it.
func (p *partition) isDust(b *bitmap.Bitmap) bool {
	const (
		maxSpeck = 1.0 / 50 // of the picture's side. A larger blot may be a dot or a full stop.
		// Dust is strewn thinly, over most of the picture or in a few places. Dots that draw a glyph are not.
		leastSpread, maxCover, maxLooseCover = 3.0 / 4, 1.0 / 16, 1.0 / 200
	)
	bounds := b.Bounds()
	if shorter(bounds) <= thumbnailSide || len(p.All) == 0 {
		return false
	}
	if len(p.All) > maxGlyphParts && longer(p.All[p.Largest()].Box) <= leastGlyphSide &&
		ratio(shorter(b.InkBounds()), shorter(bounds)) > leastSpread && ratio(b.Count(), area(bounds)) < maxCover {
		return true
	}
	for i := range p.All {
		part := &p.All[i]
		if ratio(longer(part.Box), shorter(bounds)) >= maxSpeck || longer(part.Box) >= leastGlyphSide && !isBlot(part) {
			return false
		}
	}
	return len(p.All) <= maxDots || ratio(b.Count(), area(b.InkBounds())) < maxLooseCover
}

// isLoneRule reports whether b, whose parts p holds, is one thin, straight line from
// side to side. Smoothing has added blur to its width.
func (p *partition) isLoneRule(b *bitmap.Bitmap, blur float64) bool {
	return len(p.All) == 1 && p.isRule(b, 0, blur)
}

func (p *partition) isRule(b *bitmap.Bitmap, index int, blur float64) bool {
	const maxSlope = 0.3 // the slant of a 1
	box := p.All[index].Box
	if box.Dx() < p.Bounds.Dx() && box.Dy() < p.Bounds.Dy() || isBar(p.Bounds) || ratio(shorter(box), longer(box)) > maxSlope {
		return false
	}
	_, isStraight := p.bar(b, index, blur)
	return isStraight
}

// blankError returns the error for a photo in which nothing was found.
func (p *photo) blankError(found *Ink) error {
	switch {
	case found != nil:
		return nil
	case len(p.ruling) > 0:
		return ErrOnlyRuling
	}
	return ErrNoInk
}

// isSpeck reports whether p.ink is a small, solid blot.
func (p *photo) isSpeck(whole image.Rectangle) bool {
	const maxSize, leastRoundness, leastFill = 1.0 / 10, 1.0 / 2, 2.0 / 3
	box := p.glyphBits.InkBounds()
	size := ratio(longer(p.ink.Source), longer(whole))
	isSolid := ratio(shorter(box), longer(box)) > leastRoundness && ratio(p.glyphBits.Count(), area(box)) > leastFill
	return isSolid && size < maxSize
}

// isDirtInCell reports whether what is kept in a ruled cell is a smudge, a blot or a scrap at its side.
func (p *photo) isDirtInCell(main, penStrength int) bool {
	const maxSmudgeStrength = 26
	box, bounds := p.parts.keptBox(), p.parts.Bounds
	isSmall := ratio(longer(box), shorter(bounds)) < maxBlot
	return penStrength <= maxSmudgeStrength || isSmall && (isBlot(&p.parts.All[main]) || longer(box) < 2*leastGlyphSide) ||
		box == p.parts.All[main].Box && p.isScrap(&p.parts.All[main])
}

// isScrap reports whether a part of a ruled cell may be left over from its sides.
func (p *photo) isScrap(part *part) bool {
	bounds := p.parts.Bounds
	return p.framed && isPlain(part) && !part.Box.Overlaps(bounds.Inset(share(frameDepth, shorter(bounds))))
}

// isOneOfMany reports whether a part is lost among marks like it, too plain or too faint
// to show as characters.
func (p *photo) isOneOfMany(main, penStrength int) bool {
	const (
		leastLength      = 1.0 / 4 // of the part's own
		leastStreaks     = 2.0 / 3 // of the marks
		leastStandingOut = 1.0 / 3 // of all ink
	)
	body := &p.parts.All[main]
	if len(p.parts.All) <= maxGlyphParts || ratio(p.parts.All[p.parts.Largest()].Area, p.bits.Count()) >= leastStandingOut {
		return false
	}
	if penStrength <= maxFaintStrength && slenderness(body) < barSlenderness {
		return true
	}
	var marks, streaks int
	for i := range p.parts.All {
		part := &p.parts.All[i]
		if ratio(longer(part.Box), longer(body.Box)) < leastLength || !p.isSamePaper(part.Box, body.Box) {
			continue
		}
		marks++
		if isPlain(part) {
			streaks++
		}
	}
	return streaks > maxGlyphParts && ratio(streaks, marks) >= leastStreaks
}

// maxFaintStrength is that of the paper's own marks, and of the palest pencil.
const maxFaintStrength = 40

// isGrain reports whether a part that is one of many is the mottling of newsprint or a
// streak of a wooden desk, and not print seen from afar.
func (p *photo) isGrain(main, penStrength int) bool {
	const maxStreakStrength, leastStreakSlenderness = 100, 5
	isStreak := penStrength <= maxStreakStrength && slenderness(&p.parts.All[main]) >= leastStreakSlenderness
	return penStrength <= maxFaintStrength || isStreak && !p.ruled
}

// maxPaperRatio is how much lighter one place on a sheet is than another, shadows apart.
const maxPaperRatio = 1.25

func (p *photo) isSamePaper(a, b image.Rectangle) bool {
	shade := func(box image.Rectangle) float64 {
		middle := box.Min.Add(box.Max).Div(2)
		return float64(p.background.GrayAt(middle.X, middle.Y).Y)
	}
	return alike(shade(a), shade(b), maxPaperRatio)
}

// isFaintAndBlurred reports whether p.glyph is both faint and blurred, as writing on the
// back of the sheet is. Pencil is only faint, and a glyph out of focus only blurred.
func (p *photo) isFaintAndBlurred(penStrength int) bool {
	// The width of a stroke's edge in pixels, from a quarter to three quarters of its strength.
	const leastEdgeWidth = 1.8
	if penStrength > maxFaintStrength {
		return false
	}
	var edge, perimeter int
	for _, strength := range p.glyph.Pix {
		if strength > inkLevel/2 && strength <= 3*inkLevel/2 {
			edge++
		}
	}
	for i, part := range p.parts.All {
		if p.parts.kept[i] {
			perimeter += part.Perimeter
		}
	}
	return ratio(edge, perimeter) >= leastEdgeWidth
}
