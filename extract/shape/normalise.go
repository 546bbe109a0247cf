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

// Normalise draws the ink of src on dst, which it makes [Side] pixels square, so
// that place, size, slant and resolution no longer show. It goes by the ink's
// moments, which a stray tail or speck hardly moves.
//
// The body of the glyph keeps the given margin from the sides, and whatever would
// pass a side is drawn along it. Any pixel that ink touches is inked, so no stroke breaks.
func Normalise(dst, src *bitmap.Bitmap, margin int) {
	dst.Reset(Side, Side)
	m := measure(src)
	if m.area == 0 {
		return
	}
	slant := m.slant()
	xx := m.xx - 2*slant*m.xy + slant*slant*m.yy // once upright
	extra := slack * slack * max(xx, m.yy)
	radius := float64(max(Side/2-margin, 1))
	f := frame{scaleX: radius / reach / math.Sqrt(xx+extra), scaleY: radius / reach / math.Sqrt(m.yy+extra)}
	f.shear = -slant * f.scaleX
	x, y := f.apply(m.x, m.y)
	f.x, f.y = Side/2-x, Side/2-y
	f.cover(dst.Words, src)
}

// cover inks each pixel of a normalised glyph that the image of src's ink touches.
func (f frame) cover(rows []uint64, src *bitmap.Bitmap) {
	cell := func(v float64) uint { return uint(min(max(int(v), 0), Side-1)) }
	for y := range src.Height {
		x0, top := f.apply(0, float64(y))
		x1, bottom := f.apply(0, float64(y+1))
		if x1 < x0 {
			x0, x1 = x1, x0
		}
		var word uint64
		for start, end := range runs(src.Row(y)) {
			word |= 2<<cell(x1+f.scaleX*float64(end)) - 1<<cell(x0+f.scaleX*float64(start))
		}
		for row := cell(top); word != 0 && row <= cell(bottom); row++ {
			rows[row] |= word
		}
	}
}

// Embolden thickens the ink of a normalised glyph until it covers at least the
// given share of the square, so that a fine pen looks like a broad one.
func Embolden(glyph *bitmap.Bitmap, share float64) {
	rows := glyph.Words
	for step := 0; step < Side && float64(glyph.Count()) < share*Side*Side; step++ {
		var above uint64
		for y, row := range rows {
			upright := above | row | rows[min(y+1, len(rows)-1)]
			rows[y], above = upright|row<<1|row>>1, row
		}
	}
}
