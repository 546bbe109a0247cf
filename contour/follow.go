package contour

import (
	"math"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A crack is the upright side of a pixel where a run of ink begins or ends.
// Cracks are listed in reading order, so those with an even index begin a run,
// and their border goes up them; those with an odd index end one, and it goes
// down. From one crack to the next a border runs level, if at all.
type crack struct {
	// key is 2x, plus 1 at the end of a run. Thus runs in adjacent rows that meet
	// only at a corner overlap, which makes ink 8-connected.
	key int32
	// next is the index of the crack that follows along the border. Once the
	// border has been walked it is the complement of the border's number.
	next int32
}

func (c crack) x() int { return int(c.key >> 1) }

// endOfRow stands twice after each row's cracks, which keeps their parity.
var endOfRow = crack{key: math.MaxInt32, next: -1}

// A follower links all the cracks of a bitmap into borders in one sweep down the
// rows. Unlike a walk from pixel to pixel, this has few branches that depend on
// the shape, and no step waits for the pixels of the last.
type follower struct {
	cracks []crack
	// The search for borders yet to be walked has reached this crack and row.
	searched, row int
}

// link lists and links the cracks of b.
func (f *follower) link(b *bitmap.Bitmap) {
	f.cracks = append(f.cracks[:0], endOfRow, endOfRow) // the paper above the picture
	cracks, above := f.cracks, 0
	for y := range b.Height {
		below := len(cracks)
		cracks = appendCracks(cracks, b.Row(y))
		linkRows(cracks, above, below)
		above = below
	}
	linkRows(cracks, above, 0)
	*f = follower{cracks: cracks, row: -1}
}

func appendCracks(cracks []crack, row []uint64) []crack {
	n := len(cracks)
	if most := 64*len(row) + 3; cap(cracks)-n < most {
		cracks = slices.Grow(cracks, n+most)
	}
	cracks = cracks[:cap(cracks)]
	var carry uint64
	for i, word := range row {
		for changes := word ^ (word<<1 | carry); changes != 0; changes &= changes - 1 {
			cracks[n].key = int32(2*(64*i+bits.TrailingZeros64(changes)) + n&1)
			n++
		}
		carry = word >> 63
	}
	cracks[n].key = int32(2*64*len(row) + 1) // ends a run that fills the last word
	n += n & 1
	cracks[n], cracks[n+1] = endOfRow, endOfRow
	return cracks[:n+2]
}

// linkRows joins the cracks of two adjacent rows, which begin at a and b. Taken
// from left to right, their ends on the line between the rows join in pairs.
func linkRows(cracks []crack, a, b int) {
	for {
		above, below := cracks[a:a+2], cracks[b:b+2]
		switch down := a & 1; {
		case above[1].key < below[0].key: // ∪
			above[1-down].next = int32(a + down)
			a += 2
		case below[1].key < above[0].key: // ∩
			below[down].next = int32(b + 1 - down)
			b += 2
		case above[0].key == endOfRow.key:
			return
		case down == 1:
			above[0].next = int32(b)
			a, b = a+1, b+1
		default:
			below[0].next = int32(a)
			a, b = a+1, b+1
		}
	}
}

// nextBorder returns the first crack of the first border that has not been
// walked, and its row. The index is odd for a hole, and 0 after the last border.
func (f *follower) nextBorder() (first, y int) {
	cracks, y := f.cracks, f.row
	for i := f.searched; i+1 < len(cracks); i += 2 {
		if begin, end := cracks[i], cracks[i+1]; begin.next&end.next >= 0 {
			f.searched, f.row = i, y
			if begin.next < 0 {
				return i + 1, y
			}
			return i, y
		} else if begin.key == endOfRow.key {
			y++
		}
	}
	return 0, y
}

// leave marks crack i as part of the given border, and returns the next one.
func leave(cracks []crack, i, border int) int {
	next := cracks[i].next
	cracks[i].next = ^int32(border)
	return int(next)
}

// borderLeftOf returns the number of the walked border that passes next to the
// left of crack i, or -1.
func (f *follower) borderLeftOf(i int) int {
	if left := f.cracks[i-1]; left.key != endOfRow.key {
		return int(^left.next)
	}
	return -1
}
