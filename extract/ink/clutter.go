package ink

import "github.com/glyphgram/glyphgram/bitmap"

// faintInk returns what is at least an eighth as strong as the strongest ink.
func (f *Finder) faintInk(s sheet) *bitmap.Bitmap {
	if !s.soft {
		return &f.bits
	}
	if eighth := (s.shades.Lightest - s.shades.Darkest) / 8; s.dark {
		f.faint.Threshold(s.gray, s.shades.Lightest-eighth-1)
		f.faint.Invert()
	} else {
		f.faint.Threshold(s.gray, s.shades.Darkest+eighth)
	}
	return &f.faint
}

// isHazy reports whether a clean picture has more faint ink than the soft edges
// of its strokes explain: a shadow, or pale writing beside a black speck.
func (f *Finder) isHazy(s sheet) bool {
	return s.soft && f.faintInk(s).Count() > 3*f.bits.Count()
}

// A clutter is a verdict on whether a picture shows more than a glyph.
type clutter int

const (
	uncluttered clutter = iota
	// doubtful: what looks like clutter may be a glyph, cropped tight.
	doubtful
	cluttered
)

// clutter tells whether a picture needs the photo path. Unless it surely does,
// f.partition is left with the parts of f.ink.
func (f *Finder) clutter(s sheet) clutter {
	if !s.clean || f.isHazy(s) {
		return cluttered
	}
	if longer(f.bits.Bounds()) <= thumbnailSide {
		return uncluttered
	}
	verdict := f.clutterAtBorder(s)
	if f.partition.split(&f.bits); verdict == uncluttered && !s.cropped && f.isFramed(s) {
		return doubtful
	}
	return verdict
}

// clutterAtBorder looks for what comes in from outside the picture: a shadow, a
// desk or rules.
func (f *Finder) clutterAtBorder(s sheet) clutter {
	if s.cropped || shorter(f.bits.Bounds()) <= thumbnailSide || borderCount(&f.bits) == 0 {
		return uncluttered
	}
	var scenery, intruder, thin, inner, outer bool
	bounds := f.bits.Bounds()
	for _, p := range f.partition.split(f.faintInk(s)) {
		crosses := p.Box.Dx() == bounds.Dx() || p.Box.Dy() == bounds.Dy()
		isThin := crosses && 24*p.StrokeWidth() < float64(longer(bounds))
		switch {
		case f.partition.isScenery(&p):
			scenery, thin = true, thin || isThin
		case s.soft && f.partition.reachesIn(&p):
			intruder = true
		case isThin:
			thin = true
		case longer(p.Box) >= max(leastGlyphSide, shorter(bounds)/16):
			inner, outer = inner || p.Contact == 0, outer || p.Contact > 0
		}
	}
	switch {
	case scenery && s.noisy && 2*shorter(bounds) > longer(bounds):
		return cluttered // too wide for a thick 1
	case scenery && (s.soft || s.noisy) && sidesTouched(f.bits.InkBounds(), bounds) < 4:
		return cluttered // a shadow may have swallowed the glyph, but it leaves a side free
	case s.noisy && (scenery || thin || len(f.partition.All) > maxGlyphParts),
		inner && (scenery && !outer || intruder),
		thin && hasStraightCrossing(f.faintInk(s)):
		return doubtful
	}
	return uncluttered
}

// isFramed reports whether the ink, which f.partition holds, includes a form's lines
// or is a dark canvas in a screenshot.
func (f *Finder) isFramed(s sheet) bool {
	p := &f.partition
	if len(p.All) == 0 {
		return false
	}
	if body := p.All[p.Largest()]; 3*body.Area >= 2*body.Box.Dx()*body.Box.Dy() && shorter(body.Box) > thumbnailSide {
		defer p.split(&f.bits)
		return f.Polarity != Dark && f.Polarity != Light && (s.noisy || f.isPageOnDesk(&f.bits))
	}
	if s.soft && len(p.All) > 1 { // a pale line falls apart at the ink's level
		defer p.split(&f.bits)
		p.split(f.faintInk(s))
		return p.formLines(&f.faint, 1) != nil
	}
	return p.formLines(&f.bits, 0) != nil
}

// isDust reports whether f.ink, whose parts f.partition holds, is only specks strewn
// over the picture.
func (f *Finder) isDust() bool {
	p, bounds := &f.partition, f.bits.Bounds()
	return shorter(bounds) > thumbnailSide && len(p.All) > maxGlyphParts &&
		longer(p.All[p.Largest()].Box) <= leastGlyphSide && 4*shorter(f.bits.InkBounds()) > 3*shorter(bounds) &&
		16*f.bits.Count() < bounds.Dx()*bounds.Dy()
}

// dropSpecks removes from f.ink, whose parts f.partition holds, what is no part of its glyph.
func (f *Finder) dropSpecks() {
	p := &f.partition
	if longer(f.bits.Bounds()) <= thumbnailSide || len(p.All) < 2 || longer(f.bits.InkBounds()) <= thumbnailSide {
		return
	}
	p.gather(p.Largest(), true)
	dropped := 0
	for i, part := range p.All {
		if !p.kept[i] {
			dropped += part.Area
		}
	}
	switch {
	case dropped == 0:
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
		length, breadth, _, _ := rule{upright: upright}.axes(b.Bounds().Size())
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
