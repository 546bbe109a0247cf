package strip

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// measureSteps finds the change between the blocks of 2×2 pixels on either side of each place.
func (e *edges) measureSteps(g *image.Gray) {
	size := g.Rect.Size()
	width := (size.X + 7) &^ 7
	grey.Reshape(&e.steps, image.Pt(width, size.Y)).Rect.Max.X = size.X
	e.padded = slices.Grow(e.padded[:0], 2*(width+4))[:2*(width+4)]
	upper, lower := e.padded[:width+4], e.padded[width+4:]
	padRow(upper, grey.Row(g, 0))
	for y := range size.Y {
		padRow(lower, grey.Row(g, min(y+1, size.Y-1)))
		measureRow(e.steps.Pix[y*width:][:width], upper, lower)
		upper, lower = lower, upper
	}
}

// padRow repeats a row's first pixel once, and its last twice.
func padRow(dst, row []uint8) {
	n := copy(dst[1:], row)
	dst[0], dst[n+1], dst[n+2] = row[0], row[n-1], row[n-1]
}

// measureRow works on the even and the odd ones of eight places, in lanes of 16 bits.
func measureRow(steps, upper, lower []uint8) {
	const evens = 0x00ff00ff00ff00ff
	for x := 0; x+8 <= len(steps); x += 8 {
		u, l := upper[x:x+12:x+12], lower[x:x+12:x+12]
		pairs := func(at int) uint64 {
			return binary.LittleEndian.Uint64(u[at:])&evens + binary.LittleEndian.Uint64(l[at:])&evens
		}
		a, b, c, d, e := pairs(0), pairs(1), pairs(2), pairs(3), pairs(4)
		binary.LittleEndian.PutUint64(steps[x:x+8:x+8], distances(a+b, c+d)>>2&evens|distances(b+c, d+e)>>2&evens<<8)
	}
}

// distances returns how far apart the numbers in each lane of 16 bits are.
func distances(a, b uint64) uint64 {
	const tops = 0x8000800080008000
	change := ((a | tops) - b) ^ tops
	negative := change & tops >> 15
	return (change ^ negative*0xffff) + negative
}
