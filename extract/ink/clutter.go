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

// isCluttered reports whether a clean picture seems to show more than a glyph,
// so that it needs the photo path after all.
func (f *Finder) isCluttered(s sheet) bool {
	if f.isHazy(s) {
		return true
	}
	if shorter(f.bits.Bounds()) <= thumbnailSide || borderCount(&f.bits) == 0 {
		return false
	}
	var scenery, thin, inner, outer bool
	bounds := f.bits.Bounds()
	for _, p := range f.partition.split(f.faintInk(s)) {
		crosses := p.box.Dx() == bounds.Dx() || p.box.Dy() == bounds.Dy()
		switch {
		case f.partition.isScenery(&p):
			scenery = true
		case crosses && 24*p.pen() < float64(longer(bounds)):
			thin = true
		case longer(p.box) >= max(leastGlyphSide, shorter(bounds)/16):
			inner, outer = inner || p.contact == 0, outer || p.contact > 0
		}
	}
	// A shadow may have swallowed the glyph, but then it leaves a side free.
	shadow := s.soft && sidesTouched(f.bits.InkBounds(), bounds) < 4
	return scenery && (inner && !outer || shadow) || thin && (s.noisy || hasStraightCrossing(f.faintInk(s)))
}

// dropSpecks removes from f.ink what is no part of its glyph.
func (f *Finder) dropSpecks() {
	p := &f.partition
	if longer(f.bits.Bounds()) <= thumbnailSide || len(p.split(&f.bits)) < 2 || longer(f.bits.InkBounds()) <= thumbnailSide {
		return
	}
	p.gather(p.largest(), true)
	dropped := 0
	for _, part := range p.parts {
		if !part.kept {
			dropped += part.area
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
