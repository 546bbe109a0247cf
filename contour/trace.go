package contour

import (
	"cmp"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A Contour is a closed walk over the ink pixels along one border.
type Contour struct {
	// Start is the leftmost pixel in the top row of a component, or the pixel
	// to the left of that of a hole.
	Start image.Point
	// Codes holds the moves, 0 to 7, that lead from Start back to it. A lone
	// pixel has none.
	Codes []byte
	// Hole tells the border of a hole from the outer border of a component.
	Hole bool
	// Parent is the index of the contour next outside this one, or -1: for a
	// hole its component, and for an island the hole that it lies in.
	Parent int
}

// A Tracer finds borders. It keeps its buffers from one picture to the next, so
// it serves one goroutine at a time. The zero value is ready to use.
type Tracer struct {
	follower follower
	contours []Contour
	codes    []byte
}

// Trace returns the contours of b. They are valid until the next call of Trace.
func (t *Tracer) Trace(b *bitmap.Bitmap) []Contour {
	f := &t.follower
	f.followAll(b)
	t.contours = slices.Grow(t.contours[:0], len(f.borders))
	t.codes = slices.Grow(t.codes[:0], len(f.steps))
	free, begin := t.codes[:len(f.steps)], 0
	for _, border := range f.borders {
		start := f.place(border.corner)
		if border.hole {
			start.X--
		}
		n := freemanCodes(free, f.steps[begin:border.end])
		t.contours = append(t.contours, Contour{Start: start, Codes: free[:n:n], Hole: border.hole, Parent: -1})
		free, begin = free[n:], border.end
	}
	if len(t.contours) > 1 {
		t.nest()
	}
	return t.contours
}

// noMove stands for the code of a right turn, which stays on its pixel.
const noMove = 8

// codeOfTurn is the move between the ink pixels of two successive cracks,
// indexed by the first one's heading times 4 plus the second one's.
var codeOfTurn = [16]byte{
	east<<2 | east: 0, east<<2 | north: 7, east<<2 | south: noMove,
	south<<2 | south: 2, south<<2 | east: 1, south<<2 | west: noMove,
	west<<2 | west: 4, west<<2 | south: 3, west<<2 | north: noMove,
	north<<2 | north: 6, north<<2 | west: 5, north<<2 | east: noMove,
}

// freemanCodes writes the codes of a border to codes and returns their number.
func freemanCodes(codes []byte, steps []heading) int {
	n, last := 0, steps[0]
	put := func(h heading) {
		code := codeOfTurn[(last<<2|h)&15]
		codes[n] = code
		n, last = n+1-int(code/noMove), h
	}
	for _, h := range steps[1:] {
		put(h)
	}
	put(steps[0])
	return n
}

// nest sets each Parent by the rule of Suzuki and Abe ("Topological Structural
// Analysis of Digitized Binary Images by Border Following"): the border next to
// the left of a contour's start is its parent if one of the two is a hole, and
// otherwise has the same parent.
func (t *Tracer) nest() {
	t.findLeftNeighbours()
	for i := range t.contours {
		if c := &t.contours[i]; c.Parent >= 0 && t.contours[c.Parent].Hole == c.Hole {
			c.Parent = t.contours[c.Parent].Parent
		}
	}
}

// findLeftNeighbours sets each Parent to the border next to the left of the
// contour's start. It marks the cracks in question and walks the borders again
// to see whose they are, which spares a label for every pixel.
func (t *Tracer) findLeftNeighbours() {
	f := &t.follower
	marked := f.pending // all clear, now that every crack has been followed
	for _, border := range f.borders {
		if crack, ok := f.crackLeftOf(border.corner); ok {
			marked[crack>>3] |= 1 << (crack & 7)
		}
	}
	offsets, begin := f.offsets(), 0
	for i, owner := range f.borders {
		corner := owner.corner
		for _, h := range f.steps[begin:owner.end] {
			next := corner + offsets[h&3]
			if top := min(corner, next); marked[top>>3]>>(top&7)&h&1 != 0 {
				asker, _ := slices.BinarySearchFunc(f.borders, top+1, func(b border, corner int) int {
					return cmp.Compare(b.corner, corner)
				})
				t.contours[asker].Parent = i
			}
			corner = next
		}
		begin = owner.end
	}
}

// crackLeftOf returns the nearest upright crack to the left of the one below a
// corner, if its row has one.
func (f *follower) crackLeftOf(corner int) (crack int, ok bool) {
	var flip uint64
	if hasBit(f.ink, corner) {
		flip = ^flip
	}
	mask := uint64(1)<<(corner&63) - 1
	for at, rowStart := corner&^63, corner-corner%f.pitch; at >= rowStart; at -= 64 {
		if unlike := (binary.LittleEndian.Uint64(f.ink[at>>3:]) ^ flip) & mask; unlike != 0 {
			return at + bits.Len64(unlike) - 1, true
		}
		mask = ^uint64(0)
	}
	return 0, false
}
