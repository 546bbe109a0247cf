package trellis

import (
	"math"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

//go:generate go run -C ../../../tools/kernelgen ./trellis ../../infer/internal/trellis

// A rule holds what the arcs with one symbol share. The assembly kernels know
// this layout.
type rule struct {
	gains              int32 // a column of the gains
	substitute, insert uint32
}

// A format lays out columns of stride words, whose rows are vectors of cells.
// Either each lane has a word of its own, or the format is striped: one
// word is cut into a piece for each lane, and a lane's first row repeats the
// last row of the lane before. That row is known last, so it is not passed on to
// the rows below: a cell stands for the lesser of itself and its lane's first.
type format struct {
	bits, lanes int
	striped     bool
	// ceiling stands for every cost that is too great for a cell.
	ceiling uint32
	// room, unless it is zero, is above the cost of any arc that the format can take.
	room uint32
	// half, unless it is nil, has half the lanes, for a batch that would leave the rest idle.
	half *format
	loops
}

// Of a format's loops, forward takes each step once, and settle takes the steps of
// cycles until nothing changes. Loop does as settle does, for cycles of one arc.
type loops struct {
	forward, loop, settle func(cells, gains []uint32, stride int, rules []rule, steps []step)
}

// wideCeiling leaves room to add to a 32-bit cell without overflow.
const wideCeiling = 1 << 30

// A kernelSet lists formats from the fastest to the widest.
type kernelSet struct {
	// batch formats give each lane a word.
	batch []*format
	// single formats take one word.
	single []*format
}

var kernels = kernel.New(portable)

// inVectors returns the formats for vectors of a size, given the loops for cells of
// 8, 16 and 32 bits.
func inVectors(size int, striped bool, byWidth [3]loops) (formats []*format) {
	ceilings := [...]uint32{math.MaxUint8, math.MaxUint16, wideCeiling}
	for i, l := range byWidth {
		bits := 8 << i
		formats = append(formats, &format{bits: bits, lanes: 8 * size / bits, striped: striped, ceiling: ceilings[i], loops: l})
	}
	return formats
}

// suits reports whether cells leave fair room above the margin of [table.cost].
func (k *format) suits(origin, dearest uint32) bool {
	return origin+dearest < k.ceiling/3*2 && (k.room == 0 || dearest < k.room)
}

func (k *format) rowWords() int { return k.lanes * k.bits / 32 }
