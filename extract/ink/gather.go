package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const (
	// maxPieces is more than any glyph falls into, and bounds the cost of
	// measuring between them.
	maxPieces = 64
	// maxGlyphParts is more than a glyph has unless its strokes are broken.
	maxGlyphParts = 12
	// maxDots is the most that a letter has. More are dirt.
	maxDots = 3
)

// A piece is a part that may belong to the glyph.
type piece struct {
	*part
	index int
	gap   int // to the nearest kept ink
}

// gather marks as kept the part with index main and those that make one glyph
// with it: pieces of a broken stroke, further strokes, and dots. In a clean
// picture every sizeable part belongs, however far off.
func (p *partition) gather(main int, clean bool) {
	body := &p.All[main]
	pen := min(body.StrokeWidth(), float64(longer(body.Box))/6) // a silhouette has no pen
	var store [maxPieces]piece
	pieces, dots := store[:0], 0
	for i := range p.All {
		part := &p.All[i]
		if i == main || float64(longer(part.Box)) < 0.6*pen || !clean && p.isScenery(part) {
			continue
		}
		if clean && 12*part.Area >= body.Area {
			p.kept[i] = true
		}
		if 4*longer(part.Box) < longer(body.Box) {
			dots++
		}
		pieces = append(pieces, piece{part, i, math.MaxInt})
	}
	p.kept[main] = true
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.Area, a.Area) })
	pieces = pieces[:min(len(pieces), maxPieces)]

	box := p.keptBox()
	belongs := func(c piece) bool {
		size := longer(box)
		samePen := c.StrokeWidth() < 1.7*body.StrokeWidth() && body.StrokeWidth() < 1.7*c.StrokeWidth()
		switch {
		case p.kept[c.index]:
			return true
		case !clean && c.Contact > 0: // most likely a neighbour, a finger or a line
			return samePen && c.gap <= int(2*pen) && sidesTouched(c.Box, p.Bounds) == 1
		case !clean && longer(c.Box) > 2*size: // a margin, or the page's edge
			return false
		case c.gap <= max(size/12, int(pen)):
			return true
		case 4*longer(c.Box) >= size:
			return c.gap <= 2*size/3 && (clean || samePen) && 16*c.Area >= body.Area
		default:
			return c.gap <= size/2 && dots <= maxDots && float64(c.Area) >= pen*pen/2 && 40*c.Area >= body.Area
		}
	}
	for newest := main; len(pieces) > 0; {
		p.narrowGaps(pieces, newest)
		next := slices.IndexFunc(pieces, belongs)
		if next < 0 {
			return
		}
		p.kept[pieces[next].index], box, newest = true, box.Union(pieces[next].Box), pieces[next].index
		pieces = slices.Delete(pieces, next, next+1)
	}
}

// narrowGaps takes account of a part that has just been kept.
func (p *partition) narrowGaps(pieces []piece, kept int) {
	for r := range p.RunsOf(kept) {
		for i := range pieces {
			pieces[i].gap = min(pieces[i].gap, gap(r.Box(), pieces[i].Box))
		}
	}
}

func gap(a, b image.Rectangle) int {
	return max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
}
