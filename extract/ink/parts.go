package ink

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A part is a connected piece of ink.
type part = bitmap.Component

// A partition is a bitmap split into its parts, of which some are kept.
type partition struct {
	bitmap.Components
	kept []bool
}

// maxRuns is more than a page of print has, and bounds the memory spent on noise.
const maxRuns = 1 << 20

// split finds the parts of b, or none if it has over maxRuns runs.
func (p *partition) split(b *bitmap.Bitmap) []part {
	p.MaxRuns = maxRuns
	parts := p.Find(b)
	p.kept = slices.Grow(p.kept[:0], len(parts))[:len(parts)]
	clear(p.kept)
	return parts
}

// slenderness returns how many widths of its strokes a part is long.
func slenderness(part *part) float64 { return float64(longer(part.Box)) / part.StrokeWidth() }

// isBlot reports whether a part is about as long as it is thick.
func isBlot(part *part) bool {
	const maxBlotSlenderness = 2.6
	return slenderness(part) <= maxBlotSlenderness
}

// isPlain reports whether a part's outline is hardly longer than its box's, as that of
// a blot or a straight stroke is. A character's turns back on itself.
func isPlain(part *part) bool {
	const maxPlainOutline = 1.25
	return ratio(part.Perimeter, 2*(part.Box.Dx()+part.Box.Dy())) <= maxPlainOutline
}

// isCharacter reports whether a part is shaped as only writing is.
func isCharacter(part *part) bool { return longer(part.Box) >= leastGlyphSide && !isPlain(part) }

// isScenery reports whether a part lies along the picture's border as a desk or
// a shadow does. One that fills a side or a corner is in contact for the whole
// width and height of its box, and a glyph that is cut off for much less.
func (p *partition) isScenery(part *part) bool {
	const leastContact = 0.7
	return ratio(part.Contact, part.Box.Dx()+part.Box.Dy()) >= leastContact && sidesTouched(part.Box, p.Bounds) >= 2
}

// reachesIn reports whether a part comes in from one side of the picture and is
// broad, as a finger or a phone's shadow is, or stays near that side, as a binding does.
func (p *partition) reachesIn(part *part) bool {
	return sidesTouched(part.Box, p.Bounds) == 1 && (isBroadAtBorder(part) || p.staysAtSide(part))
}

func (p *partition) staysAtSide(part *part) bool {
	const bindingDepth = 1.0 / 6 // of the picture
	return !part.Box.Overlaps(p.Bounds.Inset(share(bindingDepth, shorter(p.Bounds))))
}

func isBroadAtBorder(part *part) bool {
	const leastContact = 0.1 // of the perimeter
	return ratio(part.Contact, part.Perimeter) >= leastContact
}

// isFilledByOnePart reports whether one part has most of the ink and nearly fills the picture.
func (p *partition) isFilledByOnePart() bool {
	const leastInk, leastSpan = 4.0 / 5, 5.0 / 6
	if len(p.All) == 0 {
		return false
	}
	body, ink := p.All[p.Largest()], 0
	for _, part := range p.All {
		ink += part.Area
	}
	return ratio(body.Area, ink) >= leastInk && p.spans(&body, leastSpan)
}

// spans reports whether a part covers a fraction of the picture's width and of its height.
func (p *partition) spans(part *part, fraction float64) bool {
	return ratio(part.Box.Dx(), p.Bounds.Dx()) >= fraction && ratio(part.Box.Dy(), p.Bounds.Dy()) >= fraction
}

// isWriting reports whether a part is neither a speck nor scenery.
func (p *partition) isWriting(part *part) bool {
	return longer(part.Box) >= leastGlyphSide && !p.isScenery(part)
}

// corners returns a part's four outermost pixels along the diagonals, clockwise.
func (p *partition) corners(index int) (corners [4]image.Point) {
	farthest := [4]int{math.MinInt, math.MinInt, math.MinInt, math.MinInt}
	for r := range p.RunsOf(index) {
		left, right, y := int(r.Left), int(r.Right)-1, int(r.Y)
		for i, reach := range [...]int{-left - y, right - y, right + y, y - left} {
			if reach > farthest[i] {
				farthest[i], corners[i] = reach, image.Pt([...]int{left, right, right, left}[i], y)
			}
		}
	}
	return corners
}

// eraseDropped removes from b the parts that are not kept.
func (p *partition) eraseDropped(b *bitmap.Bitmap) {
	for i, kept := range p.kept {
		if !kept {
			p.Erase(b, i)
		}
	}
}

// fringe is how far the soft edge of a stroke reaches beyond its ink.
const fringe = 2

// cutOut sets dst to the kept parts of gray, with their fringes, on blank paper.
// It returns the box that dst covers.
func (p *partition) cutOut(dst, gray *image.Gray) image.Rectangle {
	box := p.keptBox().Inset(-fringe).Intersect(p.Bounds)
	clear(grey.Reshape(dst, box.Size()).Pix)
	for _, r := range p.Runs {
		if !p.kept[r.Component] {
			continue
		}
		patch := r.Box().Inset(-fringe).Intersect(box)
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			copy(grey.Row(dst, y-box.Min.Y)[patch.Min.X-box.Min.X:], grey.Row(gray, y)[patch.Min.X:patch.Max.X])
		}
	}
	return box
}

func (p *partition) keptBox() (box image.Rectangle) {
	for i, part := range p.All {
		if p.kept[i] {
			box = box.Union(part.Box)
		}
	}
	return box
}

// isCrowded reports whether more characters are kept than a glyph has parts.
func (p *partition) isCrowded() bool {
	characters := 0
	for i := range p.All {
		if p.kept[i] && isCharacter(&p.All[i]) {
			characters++
		}
	}
	return characters > maxGlyphParts
}
