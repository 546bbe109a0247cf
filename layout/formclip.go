package layout

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// A clipping is the part of a page round one field, laid over the blank.
type clipping struct {
	blank *Blank
	// fields are in the blank's own measure. After those asked for come its other boxes, whose writing is nobody's.
	fields []Field
	source *page
	// toSource leads from the blank to the source.
	toSource func(point) point

	// window is the part of the blank that is shown. The pictures have their corner at (0, 0).
	window       image.Rectangle
	page         page
	shade, spare image.Gray
	// inked is the strength of all the ink, and strength that of what is left once the traced lines and other print are erased.
	inked, strength image.Gray
	traced          []tracedLine
	// grain is a strength that bare paper seldom passes, and black a shade of paper that is no shadow.
	grain, black int
	writing      writing
}

func (c *clipping) start(blank *Blank, fields []Field, o *overlay, source *page) {
	c.blank, c.source, c.toSource, c.fields = blank, source, o.onto(source, 1), c.fields[:0]
	for _, field := range fields {
		field.Box = moveBox(field.Box, blank.toPicture.inverse(), 1/blank.scale)
		c.fields = append(c.fields, field)
	}
	for _, other := range blank.boxes {
		inner := other.Box.Inset(min(other.Box.Dx(), other.Box.Dy()) / 4)
		if !slices.ContainsFunc(c.fields[:len(fields)], func(f Field) bool { return f.Box.Overlaps(inner) }) {
			c.fields = append(c.fields, other)
		}
	}
}

// tallestLine is the height of a line of writing in a box that has room for several.
const tallestLine = 110

// entry cuts out a field. It fails if the page lacks the lines that the blank has round it.
func (c *clipping) entry(index int) (e Entry, isInPlace bool) {
	field := c.fields[index]
	height := min(field.Box.Dx(), field.Box.Dy(), tallestLine)
	margin, radius := max(height/4, printRadius), max(height/4, printRadius)
	if field.Tick {
		margin, radius = height, 3*height/4
	}
	// Most writing stays in its box, so the window is widened only for that which does not.
	const mostWidenings = 8
	window := field.Box.Inset(-margin)
	for range mostWidenings {
		c.show(window, field.Box.Inset(-margin), radius)
		box := field.Box.Sub(window.Min)
		if c.isHidden(box) {
			return Entry{Cell: c.writing.cell(cornersOf(box), nil, c.toPicture()), View: c.view(box.Inset(-margin)), Hidden: true}, true
		}
		if !c.erasePrint(box, field.Tick) {
			return e, false
		}
		marks, reached := c.marksOf(index, box, height)
		e = Entry{Cell: c.writing.cell(cornersOf(box), marks, c.toPicture()), View: c.view(box.Union(reached).Inset(-margin))}
		if field.Tick {
			e.Ticked = c.ticked(index, box)
			break
		}
		needed := c.withNextGlyph(box, reached).Add(window.Min)
		if reached.Empty() || needed.In(window) {
			e.Rival, e.RivalOdds = c.rival(cornersOf(box), marks)
			break
		}
		window = window.Union(needed.Inset(-height / 2))
	}
	return e, true
}

// show makes the clipping a window of the blank, and measures the ink that is no wider than
// twice the radius. The paper is judged by a part of the window.
func (c *clipping) show(window, part image.Rectangle, radius int) {
	const whitePercent, blackShare, darkestPaper = 90, 0.25, 24
	c.window = window
	grey.Reshape(&c.shade, window.Size()).Rect = window
	warp(&c.shade, c.source.shade, c.toSource)
	c.shade.Rect, c.page.shade = window.Sub(window.Min), &c.shade
	c.page.measure(&c.strength, radius)
	c.grain = removeGrain(&c.strength, part.Sub(window.Min))
	papers := shadesOf(&c.page.paper, part.Sub(window.Min))
	c.black = max(int(blackShare*float64(papers.Percentile(whitePercent))), darkestPaper)
}

// toPicture leads from the window to the page's picture. So small a part is as good as flat.
func (c *clipping) toPicture() homography {
	return homographyOf(cornersOf(c.shade.Rect), cornersOf(c.window).mapped(c.toSource)).then(c.source.toPicture)
}

// view returns a copy of part of the window.
func (c *clipping) view(box image.Rectangle) *image.Gray {
	return grey.Subtract(new(image.Gray), c.shade.SubImage(box).(*image.Gray), 0, 0)
}

// isHidden reports whether part of a box is outside the picture, or under something black.
func (c *clipping) isHidden(box image.Rectangle) bool {
	const mostBlackPercent = 4
	inner := box.Inset(min(box.Dx(), box.Dy()) / 8)
	papers := shadesOf(&c.page.paper, inner)
	return !isWithin(inner.Add(c.window.Min), c.toSource, c.source.shade.Rect) || papers.Percentile(mostBlackPercent) < c.black
}

// gapInLine is how far apart the glyphs of one text may be, in glyphs.
const gapInLine = 0.8

// withNextGlyph returns the bounds of some writing, widened where it leaves its box to take in the start of another glyph.
func (c *clipping) withNextGlyph(box, reached image.Rectangle) image.Rectangle {
	gap, needed := int(gapInLine*c.writing.glyphSize), reached.Inset(-halo)
	if reached.Max.X > box.Max.X-gap/2 {
		needed.Max.X += gap
	}
	if reached.Min.X < box.Min.X {
		needed.Min.X -= gap
	}
	return needed
}

// measureGlyphs takes the size of the glyphs from what is within a box, since they may touch
// those of the next. It returns the bounds of the marks that reach well into the box.
func (c *clipping) measureGlyphs(box image.Rectangle, height int) (reached image.Rectangle) {
	const allowance = 0.85 // for the smaller glyphs of a hand
	w := &c.writing
	all := w.marks
	w.marks = nil
	for _, m := range all {
		inside := *m
		if inside.area, inside.box = m.partIn(box); inside.area > 0 {
			w.marks = append(w.marks, &inside)
		}
		if 3*inside.box.Dy() > height {
			reached = reached.Union(m.box)
		}
	}
	w.measureGlyphs()
	w.marks, w.glyphSize = all, allowance*min(w.glyphSize, float64(height))
	return reached
}

// marksOf returns the writing of a field: the marks that belong to its box more than to another, and
// those that carry on their line beyond its ends. It also bounds all the ink that had a say in that.
func (c *clipping) marksOf(index int, box image.Rectangle, height int) (marks []*mark, reached image.Rectangle) {
	const (
		leastInside = 0.25 // of a mark's ink
		leastStroke = 0.16 // of the height of the line
	)
	w, nearest := &c.writing, c.nearestField()
	reached = c.measureGlyphs(box, height)
	var strokes, beyond, dots []*mark
	var bounds image.Rectangle
	for _, whole := range w.marks {
		for _, s := range w.share(whole, nearest) {
			isStroke := w.isStroke(s.mark) && float64(longer(s.box)) >= leastStroke*float64(height)
			switch owner := s.cell.X; {
			case owner != index && s.shareIn(c.fields[owner].Box.Sub(c.window.Min)) >= leastInside:
			case owner == index && isStroke && s.shareIn(box) >= leastInside && s.box.Overlaps(box.Inset(height/8)):
				strokes, bounds = append(strokes, s.mark), bounds.Union(s.box)
			case s.centre.y < float64(box.Min.Y) || s.centre.y > float64(box.Max.Y+height/8):
			case isStroke:
				beyond = append(beyond, s.mark)
			default:
				dots = append(dots, s.mark)
			}
		}
	}
	if len(strokes) == 0 {
		return nil, reached
	}
	for {
		near := bounds.Inset(-int(gapInLine * w.glyphSize))
		i := slices.IndexFunc(beyond, func(m *mark) bool { return m.box.Overlaps(near) && m.box.Dy() < 2*box.Dy() })
		if i < 0 {
			return w.withDots(strokes, dots), reached.Union(bounds)
		}
		strokes, bounds, beyond = append(strokes, beyond[i]), bounds.Union(beyond[i].box), slices.Delete(beyond, i, i+1)
	}
}

// nearestField returns a function that finds the field that a place in the window lies deepest in, or
// nearest to. It gives that as a cell whose X is the field's index and whose Y is its row.
func (c *clipping) nearestField() func(point) image.Point {
	var near []int
	for i, field := range c.fields {
		if field.Box.Overlaps(c.window) {
			near = append(near, i)
		}
	}
	return func(p point) (cell image.Point) {
		x, y, least := int(p.x)+c.window.Min.X, int(p.y)+c.window.Min.Y, formSide
		for _, i := range near {
			box := c.fields[i].Box
			if away := max(box.Min.X-x, x-box.Max.X, box.Min.Y-y, y-box.Max.Y); away < least {
				cell, least = image.Pt(i, (box.Min.Y+box.Max.Y)/2/shortestLine), away
			}
		}
		return cell
	}
}

// shareIn returns the share of the mark's ink that lies in a box.
func (m *mark) shareIn(box image.Rectangle) float64 {
	area, _ := m.partIn(box)
	return float64(area) / float64(m.area)
}

// partIn returns the area and the bounds of the mark's ink that lies in a box.
func (m *mark) partIn(box image.Rectangle) (area int, bounds image.Rectangle) {
	if m.box.In(box) {
		return m.area, m.box
	}
	for _, r := range m.runs {
		part := r.Box().Intersect(box)
		area, bounds = area+part.Dx(), bounds.Union(part)
	}
	return area, bounds
}
