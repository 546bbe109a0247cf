// Command vector generates the kernels of package internal/vector. Each does what
// the portable function of the same name does.
package main

import . "github.com/glyphgram/glyphgram/tools/kernelgen/simd"

// Constants of package vector.
const (
	block                 = 128
	dotLanes              = 32
	tileRows, tileColumns = 4, 32
)

const floatSize = 4

func main() {
	var functions []*Func
	for _, set := range []*Set{AVX2, AVX512, NEON} {
		for _, describe := range []func(*Set) *Func{gather, scatter, dots, gate, addBytes, matMul} {
			functions = append(functions, describe(set))
		}
	}
	Generate(functions...)
}

// held returns how many vectors of a block, whose lanes have the given size, stay in registers.
func held(f *Func, size int) int { return min(f.Registers/2, block*size/f.Bytes) }

func gather(set *Set) *Func {
	f := set.Func("gather"+set.Name, "dst, table []float32, rows []int32, factors []float32")
	count := held(f, floatSize)
	eachBlock(f, "dst", count, func(dst, width, column Int) {
		sums, factors := f.Zeros(count), f.Base("factors")
		eachRow(f, width, column, floatSize, func(row Int) {
			factor := nextFactor(f, factors)
			for j, sum := range sums {
				f.Update(sum, AddFloat, f.Apply(MulFloat, factor, row.At(j*f.Bytes)))
			}
		})
		for j, sum := range sums {
			f.Store(sum, dst.At(j*f.Bytes))
		}
	})
	return f
}

func scatter(set *Set) *Func {
	f := set.Func("scatter"+set.Name, "src, table []float32, rows []int32, factors []float32")
	count := held(f, floatSize)
	eachBlock(f, "src", count, func(src, width, column Int) {
		values, factors := f.LoadAll(count, src), f.Base("factors")
		eachRow(f, width, column, floatSize, func(row Int) {
			factor := nextFactor(f, factors)
			for j, value := range values {
				weights := row.At(j * f.Bytes)
				f.Store(f.Apply(AddFloat, f.Apply(MulFloat, factor, value), weights), weights)
			}
		})
	})
	return f
}

func dots(set *Set) *Func {
	f := set.Func("dots"+set.Name, "dst, table, src []float32")
	row := f.Base("table")
	f.Each("dst", floatSize, func(dst Int) {
		sums, src := f.Zeros(dotLanes*floatSize/f.Bytes), f.Base("src")
		f.Repeat(f.Len("src"), dotLanes, func() {
			for j, sum := range sums {
				f.Update(sum, AddFloat, f.Apply(MulFloat, f.Load(src.At(j*f.Bytes)), row.At(j*f.Bytes)))
			}
			f.Point(src, src.At(dotLanes*floatSize))
			f.Point(row, row.At(dotLanes*floatSize))
		})
		for half := len(sums) / 2; half > 0; half /= 2 {
			for j := range half {
				f.Update(sums[j], AddFloat, sums[j+half])
			}
		}
		for half := f.Bytes / 2; half >= floatSize; half /= 2 {
			f.Update(sums[0], AddFloat, f.Second(half, sums[0]))
		}
		f.StoreFloat(sums[0], dst.At(0))
	})
	return f
}

// gate takes floats as integers, which have the same sign, and multiplies by 0 or 1.
func gate(set *Set) *Func {
	f := set.Func("gate"+set.Name, "v, open []float32")
	v, open, zero, one := f.Base("v"), f.Base("open"), f.Zero(), f.Fill(floatSize, f.Constant(1))
	f.For(0, f.Scale(f.Len("v"), floatSize), f.Bytes, func(at Int) {
		kept := f.Apply(Min32, f.Apply(Max32, zero, open.Element(at, 1)), one)
		f.Store(f.Apply(Mul32, kept, v.Element(at, 1)), v.Element(at, 1))
	})
	return f
}

func addBytes(set *Set) *Func {
	const sumSize = 2
	f := set.Func("addBytes"+set.Name, "dst []float32, table []int8, rows []int32")
	count := held(f, sumSize)
	eachBlock(f, "dst", 2*count, func(dst, width, column Int) {
		sums := f.Zeros(count)
		eachRow(f, width, column, 1, func(row Int) {
			for j := range count / 2 {
				f.AddBytes(sums[2*j], sums[2*j+1], row.At(j*f.Bytes))
			}
		})
		for j, sum := range sums {
			for half, part := range []Vec{sum, f.Second(f.Bytes/2, sum)} {
				out := dst.At((2*j + half) * f.Bytes)
				f.Store(f.Apply(AddFloat, f.Floats(part), out), out)
			}
		}
	})
	return f
}

// matMul keeps the sums of a tile, or of half its columns, in registers.
func matMul(set *Set) *Func {
	f := set.Func("matMul"+set.Name, "dst, a, b []float32, rows, terms, columns, dstDown, aDown, aAcross, bDown int")
	inBytes := func(name string) Int { return f.Scale(f.Param(name), floatSize) }
	count := min(f.Registers/2/tileRows, tileColumns*floatSize/f.Bytes)
	aDown, aAcross, bDown := inBytes("aDown"), inBytes("aAcross"), inBytes("bDown")
	aThreeDown := f.Address(aDown.Element(aDown, 2))
	f.For(0, inBytes("columns"), count*f.Bytes, func(column Int) {
		dst, a := f.Address(f.Base("dst").Element(column, 1)), f.Base("a")
		f.Repeat(f.Param("rows"), tileRows, func() {
			var sums [tileRows][]Vec
			row := f.Address(dst.At(0))
			for i := range sums {
				sums[i] = f.LoadAll(count, row)
				f.Point(row, row.Element(f.Param("dstDown"), floatSize))
			}
			factors, b := f.Address(a.At(0)), f.Address(f.Base("b").Element(column, 1))
			f.Repeat(f.Param("terms"), 1, func() {
				values := f.LoadAll(count, b)
				for i, place := range []Mem{factors.At(0), factors.Element(aDown, 1), factors.Element(aDown, 2), factors.Element(aThreeDown, 1)} {
					factor := f.Broadcast(floatSize, place)
					for j, value := range values {
						f.Update(sums[i][j], AddFloat, f.Apply(MulFloat, factor, value))
					}
				}
				f.Point(factors, factors.Element(aAcross, 1))
				f.Point(b, b.Element(bDown, 1))
			})
			for i := range sums {
				for j, sum := range sums[i] {
					f.Store(sum, dst.At(j*f.Bytes))
				}
				f.Point(dst, dst.Element(f.Param("dstDown"), floatSize))
			}
			f.Point(a, a.Element(aDown, tileRows))
		})
	})
	return f
}

// eachBlock runs body on each run of count vectors in a slice of floats.
func eachBlock(f *Func, slice string, count int, body func(start, width, column Int)) {
	width := f.Len(slice)
	f.For(0, width, count*f.Bytes/floatSize, func(column Int) {
		body(f.Address(f.Base(slice).Element(column, floatSize)), width, column)
	})
}

// eachRow runs body on the part, from a column on, of each row that the parameter
// rows names. The table's elements have the given size.
func eachRow(f *Func, width, column Int, size uint, body func(row Int)) {
	first := f.Address(f.Base("table").Element(column, size))
	f.Each("rows", 4, func(number Int) {
		body(f.Address(first.Element(f.Times(f.Int32(number.At(0)), width), size)))
	})
}

func nextFactor(f *Func, factors Int) Vec {
	factor := f.Broadcast(floatSize, factors.At(0))
	f.Point(factors, factors.At(floatSize))
	return factor
}
