package ink

import (
	"image"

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
	p.kept = append(p.kept[:0], make([]bool, len(parts))...)
	return parts
}

// longer and shorter return the lengths of a rectangle's sides.
func longer(r image.Rectangle) int  { return max(r.Dx(), r.Dy()) }
func shorter(r image.Rectangle) int { return min(r.Dx(), r.Dy()) }

// sidesTouched counts the sides of bounds that box reaches.
func sidesTouched(box, bounds image.Rectangle) (sides int) {
	for _, touches := range [...]bool{
		box.Min.X <= bounds.Min.X, box.Min.Y <= bounds.Min.Y, box.Max.X >= bounds.Max.X, box.Max.Y >= bounds.Max.Y,
	} {
		if touches {
			sides++
		}
	}
	return sides
}

// isScenery reports whether a part lies along the picture's border as a desk or
// a shadow does. One that fills a side or a corner is in contact for the whole
// width and height of its box, and a glyph that is cut off for much less.
func (p *partition) isScenery(part *part) bool {
	return 10*part.Contact >= 7*(part.Box.Dx()+part.Box.Dy()) && sidesTouched(part.Box, p.Bounds) >= 2
}

// reachesIn reports whether a part comes in from one side of the picture and is
// broad, as a finger or a phone's shadow is, or stays near that side, as a binding does.
func (p *partition) reachesIn(part *part) bool {
	return sidesTouched(part.Box, p.Bounds) == 1 &&
		(10*part.Contact >= part.Perimeter || !part.Box.Overlaps(p.Bounds.Inset(shorter(p.Bounds)/6)))
}

// isFilledByOnePart reports whether one part has most of the ink and nearly fills the picture.
func (p *partition) isFilledByOnePart() bool {
	if len(p.All) == 0 {
		return false
	}
	body, area := p.All[p.Largest()], 0
	for _, part := range p.All {
		area += part.Area
	}
	return 5*body.Area >= 4*area && 6*body.Box.Dx() >= 5*p.Bounds.Dx() && 6*body.Box.Dy() >= 5*p.Bounds.Dy()
}

// isWriting reports whether a part is neither a speck nor scenery.
func (p *partition) isWriting(part *part) bool {
	return longer(part.Box) >= leastGlyphSide && !p.isScenery(part)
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
