// Package quantised runs the layers of a network in whole numbers of 8 bits. Their
// sums are exact, so the results are the same bits on every processor.
package quantised

import (
	"math"
	"slices"
)

// The kernels work on tiles of so many rows and units, and on terms in groups.
const (
	TileRows  = 4
	TileUnits = 32
	Group     = 4
)

// top is the greatest input and the greatest weight. Two products then fit 16 bits, as AVX2 needs.
const top = math.MaxInt8

// leastRange keeps steps finite where all values are zero.
const leastRange = 1e-20

// Inputs are multiples of one step, from 0 to 127.
type Inputs struct {
	step         float32
	margin, size int
	// The assembly reads the levels, and the portable form the list.
	levels []uint8
	list   termList
}

// Set rounds values, of which there is a multiple of [TileUnits], and takes the negative
// ones as zero. It lays whole groups of zeros on either side, for runs that pass the ends.
func (in *Inputs) Set(values []float32, before, after int) {
	if len(values)%TileUnits != 0 {
		panic("quantised: the values do not fill whole tiles")
	}
	largest := kernels.Best.largest(values)
	in.step, in.margin, in.size = largest/top, before, before+len(values)+after
	kernels.Best.round(in, values, top/largest)
}

// A Layer holds weights as multiples of a step for each unit. It serves any number of goroutines.
type Layer struct {
	weights       []int64 // as the form arranges them
	steps, biases []float32
}

// NewLayer rounds a table of weights, which has a row for each term and a column for each bias.
func NewLayer(table, biases []float32) *Layer {
	units := len(biases)
	if units%TileUnits != 0 || len(table)%(Group*units) != 0 {
		panic("quantised: the weights do not fit the kernels")
	}
	ranges := slices.Repeat([]uint32{math.Float32bits(leastRange)}, units)
	for row := range slices.Chunk(table, units) {
		for unit, weight := range row {
			ranges[unit] = max(ranges[unit], math.Float32bits(weight)<<1>>1) // sizes are in the order of their bits
		}
	}
	steps, levels := make([]float32, units), make([]int8, len(table))
	for unit, bits := range ranges {
		steps[unit] = math.Float32frombits(bits) / top
	}
	for at := 0; at < len(table); at += units {
		for unit, step := range steps {
			levels[at+unit] = int8(int32(table[at+unit]/step+top+0.5) - top)
		}
	}
	return &Layer{kernels.Best.arrange(levels, units), steps, biases}
}

// A Run is Count inputs, from Offset on, that are the terms from First on. All three
// are multiples of [Group].
type Run struct{ Offset, First, Count int32 }

// Windows are the inputs of some rows of output, whose number is a multiple of [TileRows].
type Windows struct {
	// Runs are those of the first row. They are not checked.
	Runs []Run
	// Each further row has its inputs Down further on, and its output DstDown.
	Rows, Down, DstDown int
}

// Apply sets dst, for each window, to the biases plus the weighted sums.
func (l *Layer) Apply(dst []float32, in *Inputs, w Windows) {
	if w.Rows%TileRows != 0 {
		panic("quantised: the rows do not fill whole tiles")
	}
	if w.Rows > 0 {
		kernels.Best.apply(l, dst[:(w.Rows-1)*w.DstDown+len(l.biases)], in, w)
	}
}
