package shape

import (
	"iter"
	"math/bits"

	"github.com/glyphgram/glyphgram/bitmap"
)

// runs yields the start and the end of each run of ink in a row.
func runs(row []uint64) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start, carry := 0, uint64(0)
		for i, word := range row {
			for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
				if x := 64*i + bits.TrailingZeros64(edges); word&edges&-edges != 0 {
					start = x
				} else if !yield(start, x) {
					return
				}
			}
			carry = word >> 63
		}
		if carry != 0 {
			yield(start, 64*len(row))
		}
	}
}

// paint inks the part of a run that lies within b.
func paint(b *bitmap.Bitmap, y, start, end int) {
	row := b.Row(y)
	for x, end := max(start, 0), min(end, b.Width); x < end; x = x&^63 + 64 {
		row[x>>6] |= (1<<uint(end-x) - 1) << (x & 63)
	}
}

// moments holds the ink's area, its centre, and its covariance about the centre.
type moments struct{ area, x, y, xx, xy, yy float64 }

// measure returns the moments of b, in which a pixel is a unit square. Only the
// area is a number if b is blank.
func measure(b *bitmap.Bitmap) moments {
	var m moments
	for row := range b.Height {
		var length, squares, cubes float64
		for start, end := range runs(b.Row(row)) {
			x0, x1 := float64(start), float64(end)
			length, squares, cubes = length+x1-x0, squares+x1*x1-x0*x0, cubes+x1*x1*x1-x0*x0*x0
		}
		y := float64(row) + 0.5
		m.area, m.x, m.y = m.area+length, m.x+squares/2, m.y+length*y
		m.xx, m.xy, m.yy = m.xx+cubes/3, m.xy+squares/2*y, m.yy+length*(y*y+1.0/12)
	}
	x, y := m.x/m.area, m.y/m.area
	return moments{m.area, x, y, m.xx/m.area - x*x, m.xy/m.area - x*y, m.yy/m.area - y*y}
}

// maxSlant is 45 degrees. Ink that leans further is lying rather than slanting.
const maxSlant = 1

// slant returns how far the ink moves to the right from one row to the next.
func (m moments) slant() float64 { return max(-maxSlant, min(m.xy/m.yy, maxSlant)) }
