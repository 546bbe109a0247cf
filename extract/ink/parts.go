package ink

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A run is a stretch of ink in one row, from left up to but not including right.
type run struct {
	y, left, right int32
	part           int32 // while parts are being found: an earlier run of the same one
	covered        int32 // how many of its pixels have ink above them
}

func (r run) box() image.Rectangle {
	return image.Rectangle{image.Pt(int(r.left), int(r.y)), image.Pt(int(r.right), int(r.y)+1)}
}

func (r run) pixels(g *image.Gray) []uint8 {
	return g.Pix[int(r.y)*g.Stride:][r.left:r.right]
}

// A part is a connected piece of ink.
type part struct {
	box             image.Rectangle
	area, perimeter int
	contact         int // how much of the perimeter lies on the picture's border
	kept            bool
}

// pen returns the mean width of the part's strokes.
func (p *part) pen() float64 { return 2.5 * float64(p.area) / float64(p.perimeter) }

// A partition is a bitmap split into its parts.
type partition struct {
	bounds image.Rectangle
	runs   []run
	parts  []part
}

// maxRuns is more than a page of print has, and bounds the memory spent on noise.
const maxRuns = 1 << 20

// split finds the 8-connected parts of b, or none if it has over maxRuns runs.
func (p *partition) split(b *bitmap.Bitmap) []part {
	p.bounds, p.runs, p.parts = b.Bounds(), p.runs[:0], p.parts[:0]
	above := 0
	for y := range b.Height {
		below := len(p.runs)
		for left, right := range b.Runs(y) {
			p.runs = append(p.runs, run{y: int32(y), left: int32(left), right: int32(right), part: int32(len(p.runs))})
		}
		if len(p.runs) > maxRuns {
			p.runs = p.runs[:0]
			return nil
		}
		joinRows(p.runs, above, below)
		above = below
	}
	for i := range p.runs {
		r := &p.runs[i]
		if int(r.part) == i {
			r.part = int32(len(p.parts))
			p.parts = append(p.parts, part{box: r.box()})
		} else {
			r.part = p.runs[r.part].part
		}
		p.parts[r.part].add(r, p.bounds.Max)
	}
	return p.parts
}

// joinRows unites the touching runs of the last two rows, which begin at a and b.
func joinRows(runs []run, a, b int) {
	root := func(i int32) int32 {
		for runs[i].part != i {
			runs[i].part = runs[runs[i].part].part
			i = runs[i].part
		}
		return i
	}
	for end := b; a < end && b < len(runs); {
		above, below := &runs[a], &runs[b]
		if overlap := min(above.right, below.right) - max(above.left, below.left); overlap >= 0 {
			i, j := root(int32(a)), root(int32(b))
			runs[max(i, j)].part = min(i, j)
			below.covered += overlap
		}
		if above.right < below.right {
			a++
		} else {
			b++
		}
	}
}

func (p *part) add(r *run, size image.Point) {
	left, right, y := int(r.left), int(r.right), int(r.y)
	p.box.Min.X, p.box.Max.X, p.box.Max.Y = min(p.box.Min.X, left), max(p.box.Max.X, right), y+1
	p.area += right - left
	p.perimeter += 2 + 2*(right-left-int(r.covered))
	if y == 0 || y == size.Y-1 {
		p.contact += right - left
	}
	if left == 0 {
		p.contact++
	}
	if right == size.X {
		p.contact++
	}
}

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
	return 10*part.contact >= 7*(part.box.Dx()+part.box.Dy()) && sidesTouched(part.box, p.bounds) >= 2
}

// reachesIn reports whether a part comes in from one side of the picture and is
// broad, as a finger or a phone's shadow is, or stays near that side, as a binding does.
func (p *partition) reachesIn(part *part) bool {
	return sidesTouched(part.box, p.bounds) == 1 &&
		(10*part.contact >= part.perimeter || !part.box.Overlaps(p.bounds.Inset(shorter(p.bounds)/6)))
}

// isFilledByOnePart reports whether one part has most of the ink and nearly fills the picture.
func (p *partition) isFilledByOnePart() bool {
	if len(p.parts) == 0 {
		return false
	}
	body, area := p.parts[p.largest()], 0
	for _, part := range p.parts {
		area += part.area
	}
	return 5*body.area >= 4*area && 6*body.box.Dx() >= 5*p.bounds.Dx() && 6*body.box.Dy() >= 5*p.bounds.Dy()
}

// isWriting reports whether a part is neither a speck nor scenery.
func (p *partition) isWriting(part *part) bool {
	return longer(part.box) >= leastGlyphSide && !p.isScenery(part)
}

// eraseDropped removes from b the parts that are not kept.
func (p *partition) eraseDropped(b *bitmap.Bitmap) {
	for _, r := range p.runs {
		for x := r.left; x < r.right && !p.parts[r.part].kept; x++ {
			b.SetInk(int(x), int(r.y), false)
		}
	}
}

// fringe is how far the soft edge of a stroke reaches beyond its ink.
const fringe = 2

// cutOut sets dst to the kept parts of gray, with their fringes, on blank paper.
// It returns the box that dst covers.
func (p *partition) cutOut(dst, gray *image.Gray) image.Rectangle {
	box := p.keptBox().Inset(-fringe).Intersect(p.bounds)
	clear(reshape(dst, box.Size()).Pix)
	for _, r := range p.runs {
		if !p.parts[r.part].kept {
			continue
		}
		patch := r.box().Inset(-fringe).Intersect(box)
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			copy(row(dst, y-box.Min.Y)[patch.Min.X-box.Min.X:], row(gray, y)[patch.Min.X:patch.Max.X])
		}
	}
	return box
}

func (p *partition) keptBox() (box image.Rectangle) {
	for _, part := range p.parts {
		if part.kept {
			box = box.Union(part.box)
		}
	}
	return box
}
