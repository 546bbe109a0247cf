// Command quantised generates the kernels of package internal/quantised. They are the
// fields of its type inVectors.
package main

import (
	"math"

	. "github.com/glyphgram/glyphgram/tools/kernelgen/simd"
)

// Constants of package quantised.
const tileRows, tileUnits, group = 4, 32, 4

// Sizes in bytes. A lane holds a float, a sum, or a unit's weights for a group.
const laneSize, runSize = 4, 12

func main() {
	Generate(
		raise(AVX2), toBytes(AVX2), multiply(AVX2, "AVX2", (*Func).Dots),
		raise(AVX512), toBytes(AVX512), multiply(AVX512, "VNNI", (*Func).NativeDots),
		raise(NEON), toBytes(NEON), multiply(NEON, "NEON", (*Func).Dots), multiply(NEON, "DotProd", (*Func).NativeDots),
	)
}

// raise and toBytes compare floats as integers, which have the same sign, and the same order if they are positive.
func raise(set *Set) *Func {
	f := set.Func("raise"+set.Name, "largest *float32, values []float32")
	largest, values := f.Param("largest").At(0), f.Base("values")
	best := f.Broadcast(laneSize, largest)
	f.Repeat(f.Len("values"), tileUnits, func() {
		tile := f.Load(values.At(0))
		for at := f.Bytes; at < tileUnits*laneSize; at += f.Bytes {
			f.Update(tile, Max32, values.At(at))
		}
		f.Update(best, Max32, tile)
		f.Point(values, values.At(tileUnits*laneSize))
	})
	for half := f.Bytes / 2; half >= laneSize; half /= 2 {
		f.Update(best, Max32, f.Second(half, best))
	}
	f.StoreFloat(best, largest)
	return f
}

func toBytes(set *Set) *Func {
	f := set.Func("toBytes"+set.Name, "dst []uint8, values []float32, factor *float32")
	dst, values, factor := f.Base("dst"), f.Base("values"), f.Broadcast(laneSize, f.Param("factor").At(0))
	zero, half := f.Zero(), f.Fill(laneSize, f.Constant(int(math.Float32bits(0.5))))
	f.Repeat(f.Len("values"), f.Bytes/laneSize, func() {
		v := f.Apply(Max32, zero, values.At(0))
		f.StoreBytes(f.Convert(Truncate, f.Update(f.Update(v, MulFloat, factor), AddFloat, half)), dst.At(0))
		f.Point(dst, dst.At(f.Bytes/laneSize))
		f.Point(values, values.At(f.Bytes))
	})
	return f
}

// multiply keeps the sums of a tile, or of half its units, in registers.
func multiply(set *Set, name string, dots func(*Func) DotAdder) *Func {
	f := set.Func("multiply"+name,
		"dst []float32, inputs *uint8, weights []int64, runs []Run, steps, biases []float32, step *float32, rows, dstDown, down int")
	addDots, count := dots(f), min(f.Registers/2/tileRows, tileUnits*laneSize/f.Bytes)
	units, down := f.Len("biases"), f.Param("down")
	threeDown := f.Address(down.Element(down, 2))
	f.For(0, units, count*f.Bytes/laneSize, func(unit Int) {
		atUnit := func(slice string) Int { return f.Address(f.Base(slice).Element(unit, laneSize)) }
		dst, first := atUnit("dst"), f.Param("inputs")
		f.Repeat(f.Param("rows"), tileRows, func() {
			var sums [tileRows][]Vec
			for i := range sums {
				sums[i] = f.Zeros(count)
			}
			f.Each("runs", runSize, func(run Int) {
				inputs := f.Address(first.Element(f.Int32(run.At(0)), 1))
				weights := atUnit("weights")
				f.Point(weights, weights.Element(f.Times(f.Int32(run.At(4)), units), 1))
				f.Repeat(f.Int32(run.At(8)), group, func() {
					vectors := f.LoadAll(count, weights)
					for i, place := range []Mem{inputs.At(0), inputs.Element(down, 1), inputs.Element(down, 2), inputs.Element(threeDown, 1)} {
						four := f.Broadcast(group, place)
						for j, vector := range vectors {
							addDots(sums[i][j], four, vector)
						}
					}
					f.Point(inputs, inputs.At(group))
					f.Point(weights, weights.Element(units, laneSize))
				})
			})
			step, steps, biases := f.Broadcast(laneSize, f.Param("step").At(0)), atUnit("steps"), atUnit("biases")
			for i := range sums {
				for j, sum := range sums[i] {
					v := f.Update(f.Convert(ToFloat, sum), MulFloat, f.Apply(MulFloat, step, steps.At(j*f.Bytes)))
					f.Store(f.Update(v, AddFloat, biases.At(j*f.Bytes)), dst.At(j*f.Bytes))
				}
				f.Point(dst, dst.Element(f.Param("dstDown"), laneSize))
			}
			f.Point(first, first.Element(down, tileRows))
		})
	})
	return f
}
