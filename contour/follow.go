package contour

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A heading is the direction of a step along a crack: the side that an ink
// pixel shares with a paper pixel. Adding 1 turns right.
type heading = uint8

const (
	east heading = iota
	south
	west
	north
)

// A border is a closed walk along cracks.
type border struct {
	corner int // where it starts: the top left corner of what it encloses
	end    int // its steps end here in follower.steps, where the next one's begin
	hole   bool
}

// A follower finds all the borders in a bitmap. It numbers the corners between
// pixels row by row, so that a step is one addition. Of the four pixels round
// corner c, the lower two are bits c and c+1 of ink, and the upper two lie one
// pitch before them.
type follower struct {
	borders []border
	steps   []heading

	pitch   int    // corners in a row: a multiple of 64
	ink     []byte // the bitmap with paper all round it
	pending []byte // bit c: the crack below corner c is yet to be followed
	// moves is what the step that turns chooses adds to a corner. A table of its
	// own lets both be loaded at once.
	moves [len(turns)]int
}

// turns gives the next heading, indexed by the last one times 16 plus the
// pixels round the corner:
//
//	1 2
//	4 8
var turns = func() (table [64]heading) {
	clockwise := [4]int{2, 8, 4, 1} // starting ahead and to the left of east
	for i := range table {
		h := heading(i >> 4)
		switch aheadLeft, aheadRight := clockwise[h], clockwise[(h+1)&3]; {
		case i&aheadLeft != 0:
			table[i] = (h + 3) & 3
		case i&aheadRight != 0:
			table[i] = h
		default:
			table[i] = (h + 1) & 3
		}
	}
	return table
}()

// followAll fills f.borders and f.steps.
func (f *follower) followAll(b *bitmap.Bitmap) {
	f.load(b)
	f.borders, f.steps = f.borders[:0], f.steps[:0]
	pending := f.pending
	for i := 0; i+8 <= len(pending); i += 8 {
		for word := pending[i : i+8]; binary.LittleEndian.Uint64(word) != 0; {
			corner := 8*i + bits.TrailingZeros64(binary.LittleEndian.Uint64(word))
			hole := hasBit(f.ink, corner)
			if hole {
				f.follow(corner, west)
			} else {
				f.follow(corner, north)
			}
			f.borders = append(f.borders, border{corner, len(f.steps), hole})
		}
	}
}

// load copies b into f.ink, and marks all its upright cracks as pending.
func (f *follower) load(b *bitmap.Bitmap) {
	if pitch := (b.Width/64 + 1) * 64; pitch != f.pitch {
		f.pitch = pitch
		offsets := f.offsets()
		for i, h := range turns {
			f.moves[i] = offsets[h]
		}
	}
	rowBytes := f.pitch / 8
	size := (b.Height+2)*rowBytes + 8 // a row above, a row below, and room for a wide load
	f.ink, f.pending = slices.Grow(f.ink[:0], size)[:size], slices.Grow(f.pending[:0], size)[:size]
	ink, pending := f.ink, f.pending
	clear(ink)
	clear(pending)
	for y := range b.Height {
		at := (y + 1) * rowBytes
		var carry uint64
		for _, word := range b.Row(y) {
			shifted := word<<1 | carry
			binary.LittleEndian.PutUint64(ink[at:at+8], shifted)
			binary.LittleEndian.PutUint64(pending[at:at+8], shifted^word)
			carry, at = word>>63, at+8
		}
		if carry != 0 {
			ink[at], pending[at] = 1, 1
		}
	}
}

// follow walks once round the border that starts at a corner. No border passes
// its own top left corner twice. The loop has no branch that depends on the
// shape, since a processor would guess half of them wrong.
func (f *follower) follow(start int, arrival heading) {
	above, below, pending, steps := f.ink, f.ink[f.pitch/8:], f.pending, f.steps
	corner, h := start, arrival
	for {
		at, shift := (corner-f.pitch)>>3, corner&7
		upper := uint(binary.LittleEndian.Uint16(above[at:at+2])) >> shift & 3
		lower := uint(binary.LittleEndian.Uint16(below[at:at+2])) >> shift & 3
		state := (uint(h)<<4 + upper + lower<<2) & 63
		h = turns[state]
		next := corner + f.moves[state]
		top := min(corner, next)
		pending[top>>3] &^= h & 1 << (top & 7)
		steps = append(steps, h)
		if corner = next; corner == start {
			f.steps = steps
			return
		}
	}
}

// offsets returns what a step in each heading adds to a corner.
func (f *follower) offsets() [4]int {
	return [4]int{east: 1, south: f.pitch, west: -1, north: -f.pitch}
}

// place returns the pixel that has the given corner at its top left.
func (f *follower) place(corner int) image.Point {
	return image.Pt(corner%f.pitch, corner/f.pitch-1)
}

func hasBit(set []byte, i int) bool {
	return set[i>>3]>>(i&7)&1 != 0
}
