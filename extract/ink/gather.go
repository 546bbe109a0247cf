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
	body := &p.parts[main]
	pen := min(body.pen(), float64(longer(body.box))/6) // a silhouette has no pen
	var store [maxPieces]piece
	pieces, dots := store[:0], 0
	for i := range p.parts {
		part := &p.parts[i]
		if i == main || float64(longer(part.box)) < 0.6*pen || !clean && p.isScenery(part) {
			continue
		}
		if clean && 12*part.area >= body.area {
			part.kept = true
		}
		if 4*longer(part.box) < longer(body.box) {
			dots++
		}
		pieces = append(pieces, piece{part, i, math.MaxInt})
	}
	body.kept = true
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.area, a.area) })
	pieces = pieces[:min(len(pieces), maxPieces)]

	box := p.keptBox()
	belongs := func(c piece) bool {
		size := longer(box)
		samePen := c.pen() < 1.7*body.pen() && body.pen() < 1.7*c.pen()
		switch {
		case c.kept:
			return true
		case !clean && c.contact > 0: // most likely a neighbour, a finger or a line
			return samePen && c.gap <= int(2*pen) && sidesTouched(c.box, p.bounds) == 1
		case !clean && longer(c.box) > 2*size: // a margin, or the page's edge
			return false
		case c.gap <= max(size/12, int(pen)):
			return true
		case 4*longer(c.box) >= size:
			return c.gap <= 2*size/3 && (clean || samePen) && 16*c.area >= body.area
		default:
			return c.gap <= size/2 && dots <= maxDots && float64(c.area) >= pen*pen/2 && 40*c.area >= body.area
		}
	}
	for newest := main; len(pieces) > 0; {
		p.narrowGaps(pieces, newest)
		next := slices.IndexFunc(pieces, belongs)
		if next < 0 {
			return
		}
		pieces[next].kept, box, newest = true, box.Union(pieces[next].box), pieces[next].index
		pieces = slices.Delete(pieces, next, next+1)
	}
}

// narrowGaps takes account of a part that has just been kept.
func (p *partition) narrowGaps(pieces []piece, kept int) {
	for _, r := range p.runs {
		if int(r.part) == kept {
			for i := range pieces {
				pieces[i].gap = min(pieces[i].gap, gap(r.box(), pieces[i].box))
			}
		}
	}
}

func gap(a, b image.Rectangle) int {
	return max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
}

// largest returns the index of the part with the most ink.
func (p *partition) largest() (index int) {
	for i, part := range p.parts {
		if part.area > p.parts[index].area {
			index = i
		}
	}
	return index
}
