// Package vector holds the loops over rows of weights in which the networks spend
// their time. They give the same bits on every processor.
//
// A table is a slice of rows, each as wide as the vector that goes with it. That
// width is a positive multiple of [Block]. Row numbers are not checked.
package vector

import "math"

// Block is the most columns that a kernel keeps in registers.
const Block = 128

// Gather sets dst to the sum of the given rows, each times its factor.
func Gather(dst, table []float32, rows []int32, factors []float32) {
	kernels.Best.gather(dst, table, rows, factors[:len(rows)])
}

// Scatter adds src, times the row's factor, to each of the given rows.
func Scatter(src, table []float32, rows []int32, factors []float32) {
	kernels.Best.scatter(src, table, rows, factors[:len(rows)])
}

// Dots sets dst[i] to the dot product of src and row i.
func Dots(dst, table, src []float32) { kernels.Best.dots(dst, table[:len(dst)*len(src)], src) }

// Gate sets each element of v to zero unless that of open is above zero.
func Gate(v, open []float32) { kernels.Best.gate(v, open[:len(v)]) }

// SumBytes sets dst to the sum of the given rows of small whole numbers.
func SumBytes(dst []float32, table []int8, rows []int32) {
	const chunk = math.MaxInt16 / 128 // rows whose sum fits 16 bits
	clear(dst)
	for ; len(rows) > 0; rows = rows[min(chunk, len(rows)):] {
		kernels.Best.addBytes(dst, table, rows[:min(chunk, len(rows))])
	}
}
