package layout

import (
	"cmp"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A share is the part of a mark that lies in one cell.
type share struct {
	cell image.Point
	*mark
}

// share returns the cell that has most of a mark. If the mark is glyphs that touch, it
// returns each with its cell.
func (w *writing) share(m *mark, cellAt func(point) image.Point) []share {
	cell, corners := cellAt(m.centre), cornersOf(m.box)
	if !slices.ContainsFunc(corners[:], func(p point) bool { return cellAt(p) != cell }) {
		return []share{{cell, m}}
	}
	shares := w.split(m, cellAt)
	glyphs := 1
	for glyphs < len(shares) && w.areTwo(shares[0], shares[glyphs]) {
		glyphs++
	}
	for _, stray := range shares[glyphs:] {
		owner := &shares[max(slices.IndexFunc(shares[:glyphs], func(s share) bool { return s.box.Overlaps(stray.box.Inset(-1)) }), 0)]
		owner.mark = newMark(slices.Concat(owner.runs, stray.runs), w.strength)
	}
	return shares[:glyphs]
}

// areTwo reports whether the lesser part of a mark is a glyph of its own, and no stroke that strays.
func (w *writing) areTwo(greater, lesser share) bool {
	const (
		leastHeight               = 0.7      // in glyphs
		leastBeside, leastStacked = 1.4, 1.7 // the width or the height of both, in glyphs
		mostRatio                 = 4        // of their areas
	)
	both := greater.box.Union(lesser.box)
	isLarge := float64(both.Dy()) >= leastStacked*w.glyphSize
	if greater.cell.Y == lesser.cell.Y {
		isLarge = float64(both.Dx()) >= leastBeside*w.glyphSize
	}
	return isLarge && float64(lesser.box.Dy()) >= leastHeight*w.glyphSize && mostRatio*lesser.area >= greater.area
}

// split cuts a mark along the cells' edges, and returns the largest part first.
func (w *writing) split(m *mark, cellAt func(point) image.Point) []share {
	var cells []image.Point
	runs := map[image.Point][]bitmap.Run{}
	for _, r := range m.runs {
		at := func(x int32) image.Point { return cellAt(point{float64(x) + 0.5, float64(r.Y) + 0.5}) }
		for left, right := r.Left, r.Left; left < r.Right; left = right {
			cell := at(left)
			for right < r.Right && at(right) == cell {
				right++
			}
			if runs[cell] == nil {
				cells = append(cells, cell)
			}
			runs[cell] = append(runs[cell], bitmap.Run{Y: r.Y, Left: left, Right: right})
		}
	}
	shares := make([]share, len(cells))
	for i, cell := range cells {
		shares[i] = share{cell, newMark(runs[cell], w.strength)}
	}
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(b.area, a.area) })
	return shares
}
