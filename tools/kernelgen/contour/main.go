// Command contour generates the kernels of package contour. Their vectors hold
// points as memory does, with x in the even lanes and y in the odd ones.
package main

import (
	"math"

	. "github.com/glyphgram/glyphgram/tools/kernelgen/simd"
)

// Constants of package contour.
const (
	pointSize    = 8
	rounder      = 3 << 22
	short        = 0.98
	tiny         = 1e-12
	vectorPoints = 4
)

func main() {
	var functions []*Func
	for _, set := range []*Set{AVX2, NEON} {
		functions = append(functions, crossEdges(set), mapPoints(set), sumEdges(set), offsetPoints(set))
	}
	Generate(functions...)
}

func float(f *Func, v float32) Vec { return f.Fill(4, f.Constant(int(math.Float32bits(v)))) }

// squares returns the square of each step's length, in both its lanes.
func squares(f *Func, steps Vec) Vec {
	parts := f.Apply(MulFloat, steps, steps)
	return f.Apply(AddFloat, parts, f.SwapPairs(parts))
}

// crossEdges does the arithmetic of crossingsPortable. Each lane deals with the grid
// line of its own coordinate, and the even one gathers the result.
func crossEdges(set *Set) *Func {
	f := set.Func("crossEdges", "firsts, seconds []piece, path []Point")
	pair := func(x, y int) Vec { return f.Fill(pointSize, f.Constant(x|y<<32)) }
	half, round, longest := float(f, 0.5), float(f, rounder), float(f, short*short)
	two, three, ownPlace, otherPlace := pair(2, 2), pair(3, 3), pair(1, 4), pair(4, 1)
	nearest := func(v Vec) Vec { return f.Apply(SubFloat, f.Apply(AddFloat, v, round), round) }
	tagBits := func(v, place Vec) Vec {
		return f.Apply(Mul32, f.Apply(And, f.Apply(AddFloat, f.Apply(AddFloat, v, half), round), three), place)
	}
	either := func(v Vec) Vec { return f.Apply(Or, v, f.SwapPairs(v)) }
	exceeds := func(step Vec) Vec { return f.Apply(GreaterFloat, f.Apply(MulFloat, step, step), longest) }
	piece := func(from, to Vec) Vec {
		step, cell, toCell := f.Apply(SubFloat, to, from), nearest(from), nearest(to)
		stays, line := f.Apply(Equal32, cell, toCell), f.Apply(MulFloat, f.Apply(AddFloat, cell, toCell), half)
		when := f.Apply(DivFloat, f.Apply(SubFloat, line, from), step)
		tag := tagBits(line, ownPlace)
		f.Update(tag, Or, tagBits(f.Apply(AddFloat, f.Apply(MulFloat, when, f.SwapPairs(step)), f.SwapPairs(from)), otherPlace))

		later, otherStays := f.Apply(Or, f.Apply(GreaterFloat, when, f.SwapPairs(when)), stays), f.SwapPairs(stays)
		otherFirst := f.Apply(Xor, f.Apply(Or, later, otherStays), otherStays)
		count, otherTag := f.Apply(Add32, f.Apply(Add32, stays, otherStays), two), f.SwapPairs(tag)
		exchange := f.Apply(And, f.Apply(Xor, tag, otherTag), otherFirst)
		f.Update(f.Update(tag, Xor, exchange), Or, f.ShiftLeft32(f.Apply(Xor, otherTag, exchange), 8))
		return f.Update(tag, Or, f.ShiftLeft32(count, 16))
	}
	firsts, seconds, path := f.Base("firsts"), f.Base("seconds"), f.Base("path")
	f.For(0, f.Scale(f.Len("firsts"), pointSize), f.Bytes, func(at Int) {
		from := f.Apply(SubFloat, f.Load(path.Element(at, 1)), half)
		to := f.Apply(SubFloat, f.Load(path.Element(at, 1).At(pointSize)), half)
		step := f.Apply(SubFloat, to, from)
		firstStep := f.Apply(And, f.Apply(MulFloat, step, half), either(exceeds(step)))
		middle := f.Apply(AddFloat, from, firstStep)
		long := either(f.Apply(Or, exceeds(firstStep), exceeds(f.Apply(SubFloat, to, middle))))
		f.Store(f.Apply(Or, piece(from, middle), f.ShiftLeft32(long, 24)), firsts.Element(at, 1))
		f.Store(piece(middle, to), seconds.Element(at, 1))
	})
	return f
}

func mapPoints(set *Set) *Func {
	f := set.Func("mapPoints", "to, from []Point, terms *[3]Point")
	to, from, terms := f.Base("to"), f.Base("from"), f.Param("terms")
	own, other, shift := f.Broadcast(pointSize, terms.At(0)), f.Broadcast(pointSize, terms.At(pointSize)), f.Broadcast(pointSize, terms.At(2*pointSize))
	f.For(0, f.Scale(f.Len("to"), pointSize), f.Bytes, func(at Int) {
		points := f.Load(from.Element(at, 1))
		linear := f.Apply(AddFloat, f.Apply(MulFloat, points, own), f.Apply(MulFloat, f.SwapPairs(points), other))
		f.Store(f.Apply(AddFloat, linear, shift), to.Element(at, 1))
	})
	return f
}

func sumEdges(set *Set) *Func {
	const rowSize = vectorPoints * pointSize
	f := set.Func("sumEdges", "sums *laneSums, path []Point, origin *Point")
	origin := f.Broadcast(pointSize, f.Param("origin").At(0))
	for part := 0; part < rowSize; part += f.Bytes {
		sums := []Vec{f.Zero(), f.Zero(), f.Zero(), f.Zero(), f.Zero()}
		path, edges := f.Base("path"), f.Address(f.Len("path").At(-1))
		f.Repeat(edges, vectorPoints, func() {
			from, to := f.Apply(SubFloat, f.Load(path.At(part)), origin), f.Apply(SubFloat, f.Load(path.At(part+pointSize)), origin)
			step, middle := f.Apply(SubFloat, to, from), f.Apply(AddFloat, to, from)
			weight := f.Sqrt(squares(f, step))
			first := f.Apply(MulFloat, weight, middle)
			area, second, mixed := f.Apply(MulFloat, middle, f.SwapPairs(step)), f.Apply(MulFloat, first, middle), f.Apply(MulFloat, first, f.SwapPairs(middle))
			for i, term := range []Vec{weight, area, first, second, mixed} {
				f.Update(sums[i], AddFloat, term)
			}
			f.Point(path, path.At(rowSize))
		})
		out := f.Param("sums")
		for i, sum := range sums {
			f.Store(sum, out.At(i*rowSize+part))
		}
	}
	return f
}

func offsetPoints(set *Set) *Func {
	f := set.Func("offsetPoints", "to, path []Point, distances *Point")
	to, path, distances, least := f.Base("to"), f.Base("path"), f.Broadcast(pointSize, f.Param("distances").At(0)), float(f, tiny)
	f.For(0, f.Scale(f.Len("to"), pointSize), f.Bytes, func(at Int) {
		before := path.Element(at, 1)
		chord := f.Apply(SubFloat, f.Load(before.At(2*pointSize)), before)
		scale := f.Apply(DivFloat, distances, f.Sqrt(f.Apply(AddFloat, squares(f, chord), least)))
		f.Store(f.Apply(AddFloat, f.Apply(MulFloat, scale, f.SwapPairs(chord)), before.At(pointSize)), to.Element(at, 1))
	})
	return f
}
