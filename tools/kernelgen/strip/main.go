// Command strip generates the kernels of package extract/strip. Each does what the
// portable function of its name does.
package main

import . "github.com/glyphgram/glyphgram/tools/kernelgen/simd"

// windowUnit is that of package strip.
const windowUnit = 32

const floatSize = 4

func main() { Generate(roots(AVX2), sumWindows(AVX2), roots(NEON), sumWindows(NEON)) }

func roots(set *Set) *Func {
	f := set.Func("rootsInVectors", "values []float32, factor *float32")
	values, factor := f.Base("values"), f.Broadcast(floatSize, f.Param("factor").At(0))
	f.Repeat(f.Len("values"), f.Bytes/floatSize, func() {
		f.Store(f.Sqrt(f.Apply(MulFloat, factor, values.At(0))), values.At(0))
		f.Point(values, values.At(f.Bytes))
	})
	return f
}

func sumWindows(set *Set) *Func {
	f := set.Func("sumWindowsInVectors", "dst, table []float32, starts []int32")
	dst, table := f.Base("dst"), f.Base("table")
	f.Repeat(f.Len("dst"), windowUnit, func() {
		sums := f.Zeros(windowUnit * floatSize / f.Bytes)
		f.Each("starts", 4, func(start Int) {
			window := f.Address(table.Element(f.Int32(start.At(0)), floatSize))
			for j, sum := range sums {
				f.Update(sum, AddFloat, window.At(j*f.Bytes))
			}
		})
		for j, sum := range sums {
			f.Store(sum, dst.At(j*f.Bytes))
		}
		f.Point(dst, dst.At(windowUnit*floatSize))
		f.Point(table, table.At(windowUnit*floatSize))
	})
	return f
}
