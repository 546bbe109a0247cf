package ink

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// pageSide is the largest size at which a page is cleaned. It holds an A4 sheet
// at over 200 dots an inch, and bounds the memory used.
const pageSide = 2560

// findAll sets dst to all the writing in img, in which find has just seen the given
// glyph or none. Where that glyph is all there is, it is taken as it was found.
func (p *photo) findAll(dst *bitmap.Bitmap, img image.Image, glyph *Ink) {
	whole := image.Rectangle{Max: img.Bounds().Size()}
	dst.Reset(whole.Dx(), whole.Dy())
	p.measurePage(p.shrinker.Shrink(img, whole, pageSide))
	if !p.hasPeers && !isText(glyph) && !p.hasWritingBeside(glyph, whole) {
		if glyph != nil {
			enlarge(dst, glyph.Source, glyph.Gray)
		}
		return
	}
	const maxNoiseArea = 2
	enlarge(dst, whole, &p.strength)
	parts := p.parts.split(dst)
	for i := range parts {
		p.parts.kept[i] = parts[i].Area > maxNoiseArea && !p.parts.isScenery(&parts[i])
	}
	p.parts.eraseDropped(dst)
}

// isText reports whether what was taken for a glyph is words, which need more detail.
func isText(glyph *Ink) bool {
	const maxGlyphAspect = 4
	return glyph != nil &&
		(glyph.Bits.Width > maxGlyphAspect*glyph.Bits.Height || glyph.Crowded || len(new(partition).split(glyph.Bits)) > maxGlyphParts)
}

// measurePage sets p.strength to the evened-out ink of a page without its ruling, and
// p.parts to its faintest marks.
func (p *photo) measurePage(page *image.NRGBA) {
	p.load(grey.Smooth(p.shrinker.Shrink(page, page.Rect, workingSide)), p.polarity())
	tracks := p.eraseLines()
	radius, _ := p.findPen()
	radius = radius * longer(page.Rect) / longer(p.gray.Rect)

	p.load(page, p.polarity())
	p.measure(p.radius(strokeRadii[0]))
	clear(grey.Reshape(&p.claimed, page.Rect.Size()).Pix)
	for _, t := range tracks {
		t = t.enlarged(page.Rect.Size())
		p.follow(t)
		p.examine(t)
		if !t.isPrint() {
			p.erase(t)
		}
	}
	radius = max(radius, p.radius(strokeRadii[0]))
	p.measure(radius)
	// The pen is judged by all the writing but the scenery, which is often darker.
	parts := p.splitAt(p.floor)
	p.evenOut(radius, p.strengthOf(func(i int) bool { return p.parts.isWriting(&parts[i]) }))
}

// isPrint reports whether t is a line of small print, which from afar looks like a rule.
// It breaks at every letter, and unlike a dotted rule it is wide in places.
func (t *track) isPrint() bool {
	const leastLetters, leastLetterHeight = 20, 7
	return float64(t.breaks) > leastLetters*t.coverage && t.widest >= leastLetterHeight
}

// enlarged returns t as it runs in a larger copy of its picture.
func (t *track) enlarged(size image.Point) *track {
	large := t.track(size)
	large.begin, large.end = t.begin*len(large.path)/len(t.path), t.end*len(large.path)/len(t.path)
	for u := range large.path {
		large.path[u] = (2*t.path[u*len(t.path)/len(large.path)] + 1) * len(large.path) / len(t.path) / 2
	}
	return large
}

// hasWritingBeside reports whether a measured page holds more than the given glyph.
// What hangs together with the border does not count: a desk's grain, a binding, a finger.
func (p *photo) hasWritingBeside(glyph *Ink, whole image.Rectangle) bool {
	const (
		ownMargin      = 1.0 / 4 // of the glyph's size
		leastInked     = 1.0 / 4 // of a mark: fainter ones are the paper's
		leastLetterInk = 24      // pixels: less is noise
		leastOther     = 1.0 / 8 // of the glyph's ink
	)
	var box image.Rectangle
	if glyph != nil {
		box = rescale(glyph.Source, whole.Size(), p.gray.Rect)
	}
	parts := p.parts.All
	inked := make([]int, len(parts))
	for _, r := range p.parts.Runs {
		for _, strength := range r.Pixels(&p.strength) {
			inked[r.Component] += int(strength) / (inkLevel + 1)
		}
	}
	var own, other, letters int
	for i, part := range parts {
		isDark := inked[i] >= leastLetterInk && ratio(inked[i], part.Area) >= leastInked
		switch {
		case part.Box.Overlaps(box) && part.Box.In(box.Inset(-share(ownMargin, longer(box)))):
			own += inked[i]
		case part.Contact == 0 && isCharacter(&part) && !isBar(part.Box) && isDark && !p.isOnDesk(part.Box):
			other, letters = other+inked[i], letters+1
		}
	}
	return letters > maxPieces || glyph != nil && ratio(other, own) > leastOther
}

// isOnDesk reports whether a box lies among crowded marks on another shade than the paper's.
func (p *photo) isOnDesk(box image.Rectangle) bool {
	const samples = 8 // along each side
	const leastMarked, leastForeign, leastDifference = 1.0 / 4, 1.0 / 2, 1.0 / 6
	box = box.Inset(-p.radius(strokeRadii[0])).Intersect(p.gray.Rect)
	var marked, foreign int
	for i := range samples * samples {
		x, y := box.Min.X+i%samples*box.Dx()/samples, box.Min.Y+i/samples*box.Dy()/samples
		if p.bits.Ink(x, y) {
			marked++
		}
		if ratio(abs(int(p.background.GrayAt(x, y).Y)-p.paperShade), p.paperShade) > leastDifference {
			foreign++
		}
	}
	return marked > leastMarked*samples*samples && foreign > leastForeign*samples*samples
}

// enlarge adds the ink of strength to dst, interpolated to fill box.
func enlarge(dst *bitmap.Bitmap, box image.Rectangle, strength *image.Gray) {
	size := box.Size()
	// between places the centre of a pixel between two of a coarser row, in 256ths.
	between := func(i, fine, coarse int) (first, second, share int) {
		at := max((2*i+1)*coarse*128/fine-128, 0)
		return at >> 8, min(at>>8+1, coarse-1), at & 255
	}
	columns := make([][3]int, size.X)
	for x := range columns {
		columns[x][0], columns[x][1], columns[x][2] = between(x, size.X, strength.Rect.Dx())
	}
	blend := make([]int, strength.Rect.Dx())
	for y := range size.Y {
		first, second, share := between(y, size.Y, strength.Rect.Dy())
		above, below, words := grey.Row(strength, first), grey.Row(strength, second), dst.Row(box.Min.Y+y)
		for x := range blend {
			blend[x] = int(above[x])*(256-share) + int(below[x])*share
		}
		for x, c := range columns {
			if (blend[c[0]]*(256-c[2])+blend[c[1]]*c[2])>>16 > inkLevel {
				x += box.Min.X
				words[x>>6] |= 1 << (x & 63)
			}
		}
	}
}
