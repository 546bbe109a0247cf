// Package vector holds the loops over rows of weights in which the weighted
// learner spends its time. Each has a portable form and one in AVX2, which give
// the same bits.
//
// A table is a slice of rows, each as wide as the vector that goes with it. That
// width is a multiple of [Block]. Row numbers are not checked.
package vector

import "math"

//go:generate go run -C ../../tools/kernelgen ./vector -out ../../internal/vector/vector_amd64.s -stubs ../../internal/vector/stubs_amd64.go -pkg vector

// Block is the most columns that a kernel keeps in registers.
const Block = 128

// The kernels in use.
var (
	gather   = gatherPortable
	scatter  = scatterPortable
	dots     = dotsPortable
	gate     = gatePortable
	addBytes = addBytesPortable
)

// Gather sets dst to the sum of the given rows, each times its factor.
func Gather(dst, table []float32, rows []int32, factors []float32) {
	gather(dst, table, rows, factors[:len(rows)])
}

// Scatter adds src, times the row's factor, to each of the given rows.
func Scatter(src, table []float32, rows []int32, factors []float32) {
	scatter(src, table, rows, factors[:len(rows)])
}

// Dots sets dst[i] to the dot product of src and row i.
func Dots(dst, table, src []float32) { dots(dst, table[:len(dst)*len(src)], src) }

// Gate sets each element of v to zero unless that of open is above zero.
func Gate(v, open []float32) { gate(v, open[:len(v)]) }

// SumBytes sets dst to the sum of the given rows of small whole numbers.
func SumBytes(dst []float32, table []int8, rows []int32) {
	const chunk = math.MaxInt16 / 128 // rows whose sum fits 16 bits
	clear(dst)
	for ; len(rows) > 0; rows = rows[min(chunk, len(rows)):] {
		addBytes(dst, table, rows[:min(chunk, len(rows))])
	}
}

// The conversions to float32 below keep the compiler from fusing a
// multiplication with an addition, which would round differently.

func gatherPortable(dst, table []float32, rows []int32, factors []float32) {
	clear(dst)
	for i, row := range rows {
		for j, weight := range table[int(row)*len(dst):][:len(dst)] {
			dst[j] += float32(factors[i] * weight)
		}
	}
}

func scatterPortable(src, table []float32, rows []int32, factors []float32) {
	for i, row := range rows {
		weights := table[int(row)*len(src):][:len(src)]
		for j, v := range src {
			weights[j] += float32(factors[i] * v)
		}
	}
}

func dotsPortable(dst, table, src []float32) {
	for i := range dst {
		var lanes [32]float32
		for j, weight := range table[i*len(src):][:len(src)] {
			lanes[j%len(lanes)] += float32(weight * src[j])
		}
		for half := len(lanes) / 2; half > 0; half /= 2 {
			for j := range half {
				lanes[j] += lanes[j+half]
			}
		}
		dst[i] = lanes[0]
	}
}

func gatePortable(v, open []float32) {
	for i := range v {
		if open[i] <= 0 {
			v[i] = 0
		}
	}
}

func addBytesPortable(dst []float32, table []int8, rows []int32) {
	for at := 0; at < len(dst); at += Block {
		var sums [Block]int16
		for _, row := range rows {
			for j, weight := range (*[Block]int8)(table[int(row)*len(dst)+at:]) {
				sums[j] += int16(weight)
			}
		}
		for j, sum := range sums {
			dst[at+j] += float32(sum)
		}
	}
}
