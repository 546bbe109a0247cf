package ink

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A form's lines end within the picture, as strokes do. They are told from
// strokes by being straighter than a hand draws and thinner than type.
const (
	// How many times longer than wide the lines are, at least. A box may have the
	// glyph's pen counted in, where the two touch.
	boxSlenderness, barSlenderness = 16, 24
	// leastFormLine is the length, in pixels, under which any stroke looks straight.
	leastFormLine = 24
	// What the photo path's blur adds to a line's width, and what a cut at the faint level does.
	smoothedWidth, faintWidth = 2, 1
	// maxMisses is the share of an edge that may be astray: corners are round, and the glyph may cross.
	maxMisses = 1.0 / 6
)

// A segment is the straight way from one pixel to another.
type segment struct{ from, to image.Point }

func (s segment) box() image.Rectangle { return image.Rectangle{s.from, s.to}.Canon() }

func (s segment) isUpright() bool { return s.box().Dy() > s.box().Dx() }

// depth returns how far a pixel lies to the right of s, as seen on screen.
func (s segment) depth(p image.Point) int {
	along, p := s.to.Sub(s.from), p.Sub(s.from)
	return (along.X*p.Y - along.Y*p.X) / max(longer(s.box()), 1)
}

// edgeWidth returns the width of the ink whose straight edge runs along s, with
// the ink on the right. It is 0 if there is no such edge.
func (s segment) edgeWidth(b *bitmap.Bitmap) int {
	along, length := s.to.Sub(s.from), longer(s.box())
	if length < leastFormLine {
		return 0
	}
	inwards, slack := image.Pt(0, along.X/max(s.box().Dx(), 1)), 1+share(maxWaver, length)
	if s.isUpright() {
		inwards = image.Pt(-along.Y/length, 0)
	}
	var widths grey.Histogram
	for i, misses := 0, 0; i < length; i++ {
		at := s.from.Add(along.Mul(i).Div(length))
		ink := func(depth int) bool { return b.Ink(at.X+depth*inwards.X, at.Y+depth*inwards.Y) }
		edge := -slack - 1
		for edge <= slack+1 && (!ink(edge) || ink(edge-1)) {
			edge++
		}
		if edge > slack+1 {
			misses++
			if ratio(misses, length) > maxMisses {
				return 0
			}
			continue
		}
		width := 1
		for width < math.MaxUint8 && ink(edge+width) {
			width++
		}
		widths[width]++
	}
	return widths.Percentile(50)
}

// sides returns the quadrilateral round a part, clockwise from the top.
func (p *partition) sides(index int) (sides [4]segment) {
	corners := p.corners(index)
	for i, corner := range corners {
		sides[i] = segment{corner, corners[(i+1)%4]}
	}
	return sides
}

// formLines returns the box round the glyph in b, or the line that the glyph is
// written on, if there is one. The parts are those of b, and blur is the width that
// smoothing has added to them.
func (p *partition) formLines(b *bitmap.Bitmap, blur float64) []segment {
	widest := -1
	for i := range p.All {
		if widest < 0 || longer(p.All[i].Box) > longer(p.All[widest].Box) {
			widest = i
		}
	}
	if widest < 0 || boxSlenderness*(p.All[widest].StrokeWidth()-blur) > float64(longer(p.All[widest].Box)) {
		return nil
	}
	if bar, ok := p.bar(b, widest, blur); ok && p.underlines(widest) {
		return []segment{bar}
	}
	if sides := p.sides(widest); p.encloses(b, sides, blur) {
		return slices.Clone(sides[:])
	}
	return nil
}

// bar returns an edge of a part that is one thin, straight line.
func (p *partition) bar(b *bitmap.Bitmap, index int, blur float64) (edge segment, ok bool) {
	const maxBarOutline = 3 // in lengths: two edges, with their steps
	part := &p.All[index]
	length := longer(part.Box)
	if barSlenderness*(part.StrokeWidth()-blur) > float64(length) || ratio(part.Perimeter, length) > maxBarOutline {
		return edge, false
	}
	sides := p.sides(index)
	edge = sides[0]
	if part.Box.Dy() > part.Box.Dx() {
		edge = sides[1]
	}
	return edge, edge.edgeWidth(b) > 0
}

// underlines reports whether all other writing stands above a part, and is so much
// smaller that the two cannot be one glyph.
func (p *partition) underlines(index int) bool {
	const leastPiece, maxWidth, leastHeight = 1.0 / 16, 3.0 / 4, 1.0 / 8 // of the line's length
	line := p.All[index].Box
	var writing image.Rectangle
	for i := range p.All {
		if part := &p.All[i]; i != index && ratio(longer(part.Box), line.Dx()) >= leastPiece && p.isWriting(part) {
			writing = writing.Union(part.Box)
		}
	}
	return writing.Max.Y <= line.Max.Y && writing.Min.X > line.Min.X && writing.Max.X < line.Max.X &&
		ratio(writing.Dx(), line.Dx()) <= maxWidth && writing.Dy() < line.Dx() && ratio(writing.Dy(), line.Dx()) >= leastHeight
}

// encloses reports whether thin lines run along the sides, with writing inside. A
// square that is divided from side to side is a glyph.
func (p *partition) encloses(b *bitmap.Bitmap, sides [4]segment, blur float64) bool {
	const leastWriting = 1.0 / 12 // of a side
	var margins [4]int
	for i, side := range sides {
		width := side.edgeWidth(b)
		if width == 0 || boxSlenderness*(float64(width)-blur) > float64(longer(side.box())) {
			return false
		}
		margins[i] = width + fringe + share(2*maxWaver, longer(side.box()))
	}
	var writing image.Rectangle
	var reached [4]bool
	for _, r := range p.Runs {
		for at := r.Box().Min; at.X < int(r.Right) && p.isWriting(&p.All[r.Component]); at.X++ {
			var depths [4]int
			for i, side := range sides {
				depths[i] = side.depth(at) - margins[i]
			}
			if nearest := slices.Min(depths[:]); nearest >= 0 {
				writing = writing.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
				reached[slices.Index(depths[:], nearest)] = reached[slices.Index(depths[:], nearest)] || nearest == 0
			}
		}
	}
	divided := reached[0] && reached[2] || reached[1] && reached[3]
	return !divided && ratio(longer(writing), longer(sides[0].box())) >= leastWriting
}

// eraseForm erases a box, an underline or the dividers of cells, once the rules are gone.
func (p *photo) eraseForm() (erased []*track) {
	var form []segment
	for _, level := range p.lineLevels() {
		p.splitAt(level)
		lines := p.parts.formLines(&p.bits, smoothedWidth)
		form = append(p.dividers(), lines...)
		if len(form) > 0 {
			p.boxed = p.boxed || len(lines) == 4
			break
		}
	}
	clear(p.claimed.Pix)
	for _, s := range form {
		t := s.track(p.gray.Rect.Size())
		p.follow(t)
		p.examine(t)
		p.erase(t)
		erased = append(erased, t)
	}
	return erased
}

// dividers returns the straight lines that part a row of cells, which join one rule to another.
func (p *photo) dividers() (found []segment) {
	onRule := func(at image.Point) bool {
		return p.claimed.GrayAt(at.X, at.Y-fringe).Y|p.claimed.GrayAt(at.X, at.Y+fringe).Y|
			p.claimed.GrayAt(at.X, at.Y-2*fringe).Y|p.claimed.GrayAt(at.X, at.Y+2*fringe).Y != 0
	}
	for i, part := range p.parts.All {
		if part.Box.Dy() < leastFormLine {
			continue
		}
		if bar, ok := p.parts.bar(&p.bits, i, smoothedWidth); ok && bar.isUpright() && onRule(bar.from) && onRule(bar.to) {
			found = append(found, bar)
		}
	}
	if len(found) < 2 { // one may be a figure 1
		return nil
	}
	return found
}

// track returns the line along s in a picture of the given size, with some overlap at each end.
func (s segment) track(size image.Point) *track {
	r, from, to := straight{upright: s.isUpright()}, s.from, s.to
	from, to = image.Pt(r.coordinates(from)), image.Pt(r.coordinates(to))
	length, _, _, _ := r.axes(size)
	r.slope = float64(to.Y-from.Y) / float64(to.X-from.X)
	r.middle = float64(from.Y) + float64(r.slope*float64(length/2-from.X))
	t := r.track(size)
	t.begin, t.end = max(min(from.X, to.X)-2*fringe, 0), min(max(from.X, to.X)+2*fringe, length)
	return t
}
