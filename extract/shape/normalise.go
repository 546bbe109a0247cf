package shape

import (
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
)

// Side is the width and height of a normalised glyph: a row is one word.
const Side = 64

// These did best for both kinds of tree with ECGI, trained on the first 400 NIST
// training digits of each class and tried on the other 400.
const (
	// reach is how many standard deviations the body of a glyph extends from its centre.
	reach = 1.6
	// slack is the share of the longer axis that is added to both, in quadrature.
	// It keeps a narrow glyph from being stretched into a blot.
	slack = 0.5
)

// Normalise draws the ink of src on another bitmap dst, which it makes [Side]
// pixels square, so that place, size, slant and resolution no longer show. It goes
// by the ink's moments, which a stray tail or speck hardly moves.
//
// The body of the glyph keeps the given margin from the sides, and whatever would
// pass a side is drawn along it. No stroke breaks or vanishes.
func Normalise(dst, src *bitmap.Bitmap, margin int) {
	dst.Reset(Side, Side)
	m := measure(src)
	if m.area == 0 {
		return
	}
	slant := m.slant()
	xx := m.xx - float64(2*slant*m.xy) + float64(slant*slant*m.yy) // once upright
	extra := float64(slack * slack * max(xx, m.yy))
	radius := float64(max(Side/2-margin, 1))
	f := frame{scaleX: radius / reach / math.Sqrt(xx+extra), scaleY: radius / reach / math.Sqrt(m.yy+extra)}
	f.shear = -slant * f.scaleX
	x, y := f.apply(m.x, m.y)
	f.x, f.y = Side/2-x, Side/2-y
	f.draw(dst.Words, src)
}

// draw puts src on the rows of a normalised glyph. Every run of ink leaves at
// least a pixel, and runs that touch still do.
func (f frame) draw(rows []uint64, src *bitmap.Bitmap) {
	for y := range src.Height {
		x, middle := f.apply(0, float64(y)+0.5)
		var word uint64
		for start, end := range src.Runs(y) {
			left, right := x+float64(f.scaleX*float64(start)), x+float64(f.scaleX*float64(end))
			// Follow a diagonal neighbour that the shear would pull away.
			if f.shear < 0 && src.Ink(start-1, y+1) {
				left += f.shear
			} else if f.shear > 0 && src.Ink(end, y+1) {
				right += f.shear
			}
			first, last := pixelsOf(left, right)
			word |= 2<<last - 1<<first
		}
		first, last := pixelsOf(middle-float64(f.scaleY/2), middle+float64(f.scaleY/2))
		for row := first; row <= last; row++ {
			rows[row] |= word
		}
	}
}

// pixelsOf rounds an interval to at least one pixel of a normalised glyph's side.
func pixelsOf(from, to float64) (first, last uint) {
	first = uint(min(max(int(from+0.5), 0), Side-1))
	return first, uint(min(max(int(to-0.5), int(first)), Side-1))
}

// Embolden thickens the ink of a normalised glyph until it covers at least the
// given share of the square, so that a fine pen looks like a broad one. It
// leaves a bitmap of any other size alone.
func Embolden(glyph *bitmap.Bitmap, share float64) {
	if glyph.Width != Side || glyph.Height != Side {
		return
	}
	rows := glyph.Words
	for step := 0; step < Side && float64(glyph.Count()) < share*Side*Side; step++ {
		var above uint64
		for y, row := range rows {
			upright := above | row | rows[min(y+1, len(rows)-1)]
			rows[y], above = upright|row<<1|row>>1, row
		}
	}
}
