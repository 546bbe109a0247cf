package contour

import (
	"encoding/binary"
	"image"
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
	f.link(b)
	t.contours, t.codes = t.contours[:0], slices.Grow(t.codes[:0], 2*len(f.cracks))
	for first, y := f.nextBorder(); first > 0; first, y = f.nextBorder() {
		hole := first&1 == 1
		// The rule of Suzuki and Abe, "Topological Structural Analysis of Digitized Binary
		// Images by Border Following": the border to the left is the parent or a sibling.
		parent := f.borderLeftOf(first)
		if parent >= 0 && t.contours[parent].Hole == hole {
			parent = t.contours[parent].Parent
		}
		begin := len(t.codes)
		t.codes = appendBorderCodes(t.codes, f.cracks, first, len(t.contours))
		t.contours = append(t.contours, Contour{
			Start:  image.Pt(f.cracks[first].x()-first&1, y),
			Codes:  slices.Clip(t.codes[begin:]),
			Hole:   hole,
			Parent: parent,
		})
	}
	return t.contours
}

// appendBorderCodes walks the border that starts at crack first.
func appendBorderCodes(codes []byte, cracks []crack, first, border int) []byte {
	for i, x := first, cracks[first].x(); ; {
		next := leave(cracks, i, border)
		dx := cracks[next].x() - x
		if n := len(codes); uint(dx+shortHop) <= 2*shortHop && n+8 <= cap(codes) {
			hop := &shortHops[dx+shortHop][i&1][next&1]
			binary.LittleEndian.PutUint64(codes[n:n+8], hop.codes)
			codes = codes[:n+hop.count]
		} else {
			codes = appendHop(codes, i&1 == 1, next&1 == 1, dx)
		}
		if i, x = next, x+dx; i == first {
			return codes
		}
	}
}

// appendHop appends the moves from the ink pixel of one crack to that of the
// next, which lies dx to its right. Only a left turn changes the pixel.
func appendHop(codes []byte, fromDown, toDown bool, dx int) []byte {
	switch {
	case dx == 0 && fromDown:
		return append(codes, 2)
	case dx == 0:
		return append(codes, 6)
	}
	level, turnIn, turnOut := byte(0), fromDown, !toDown
	if dx < 0 {
		level, turnIn, turnOut, dx = 4, !fromDown, toDown, -dx
	}
	if turnIn {
		codes = append(codes, level+1)
	}
	for range dx - 1 {
		codes = append(codes, level)
	}
	if turnOut {
		codes = append(codes, (level+7)%8)
	}
	return codes
}

// shortHop is the longest hop whose codes always fit in a word.
const shortHop = 7

// shortHops holds the results of appendHop, by dx+shortHop, fromDown and toDown.
var shortHops = func() (table [2*shortHop + 1][2][2]struct {
	codes uint64
	count int
}) {
	for i := range table {
		for ends := range 4 {
			var codes [8]byte
			hop := &table[i][ends/2][ends%2]
			hop.count = len(appendHop(codes[:0], ends/2 == 1, ends%2 == 1, i-shortHop))
			hop.codes = binary.LittleEndian.Uint64(codes[:])
		}
	}
	return table
}()
