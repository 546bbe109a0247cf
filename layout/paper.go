package layout

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
)

// Unruled returns all the writing on a sheet of lined or squared paper as one cell, without
// the ruling. It reports false for a picture of anything else.
func (f *Finder) Unruled(img image.Image, polarity ink.Polarity) (_ Cell, isRuled bool) {
	if min(img.Bounds().Dx(), img.Bounds().Dy()) < leastPaperLines*narrowestBand {
		return Cell{}, false
	}
	f.page.load(img, polarity, pageSide)
	u, _ := f.findGridsAt(coarseSide, false)
	if !u.coversPaper(longer(f.page.shade.Rect)) {
		return Cell{}, false
	}
	s := f.readPlain(u)
	return s.cell(cornersOf(f.page.shade.Rect), s.marksInRows(), f.page.toPicture), true
}

// leastPaperLines is more lines than run across a box or a glyph.
const leastPaperLines = 4

// coversPaper reports whether the rules are those of lined or squared paper, in a picture with the given longer side.
func (u *ruling) coversPaper(side int) bool {
	lines := 0
	for _, r := range u.rules[horizontal] {
		if r.isRuling(side) {
			lines++
		}
	}
	return lines >= leastPaperLines
}

// cutsCorner reports whether a mark is one line from edge to edge of a picture, as tilted ruling is where it is too short to be known.
func (m *mark) cutsCorner(picture image.Rectangle) bool {
	inner := picture.Inset(ridgeReach)
	return (m.box.Min.X < inner.Min.X || m.box.Max.X > inner.Max.X) && (m.box.Min.Y < inner.Min.Y || m.box.Max.Y > inner.Max.Y) &&
		len(m.runs) <= m.box.Dy()+ridgeReach
}

// drawnOver returns the tables that bolder lines make, if the given grid is the ruling of the paper
// that they were drawn on: it runs on to both sides of them, with little bold ink there.
func (u *ruling) drawnOver(paper grid, strength *image.Gray, bits *bitmap.Bitmap) []grid {
	const (
		bolder   = 1.7 // than the paper's lines
		leastInk = 0.7 // of the bold ink
	)
	var strengths []int
	for _, r := range slices.Concat(paper[:]...) {
		if r.sightings != nil {
			strengths = append(strengths, r.strength)
		}
	}
	slices.Sort(strengths)
	bold, least := *u, max(int(bolder*float64(strengths[len(strengths)/4])), 2*faintestInk)
	if least >= 255 {
		return nil
	}
	bold.trace(least)
	grids := bold.grids()
	if len(grids) == 0 {
		return nil
	}
	bits.Threshold(strength, uint8(least))
	inkIn := func(box image.Rectangle) (area float64) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			area += float64(bits.CountRun(y, box.Min.X, box.Max.X))
		}
		return area
	}
	inner, outer := grids[0].outline().bounds().Inset(-2*stripWidth), paper.outline().bounds()
	runsOn := outer.Min.X < inner.Min.X && inner.Max.X < outer.Max.X || outer.Min.Y < inner.Min.Y && inner.Max.Y < outer.Max.Y
	if !runsOn || inkIn(inner) < leastInk*inkIn(outer) {
		return nil
	}
	for d := range u.rules {
		u.rules[d] = append(bold.rules[d], u.rules[d]...)
	}
	return grids
}

// isSquaredPaper reports whether the writing is too large for the cells.
func (t *ruledTable) isSquaredPaper() bool {
	const mostOverflow = 1.15
	return t.glyphSize > mostOverflow*median(t.breadths(horizontal))
}

// mayBeLinedPaper reports whether the writing is all in one column, as between a notebook's margins.
func (t *ruledTable) mayBeLinedPaper() bool {
	const mostColumns = 3
	written := slices.DeleteFunc(t.writtenBands(vertical), func(isWritten bool) bool { return !isWritten })
	return len(written) == 1 && t.size().Columns <= mostColumns
}
