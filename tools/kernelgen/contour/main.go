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
	functions := []*Func{shiftPoints(), crossEdges(AVX512)}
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
	f := set.Func("crossEdges"+set.Name, "found []edge, path []Point")
	pair := func(x, y int) Vec { return f.Fill(pointSize, f.Constant(x|y<<32)) }
	half, round, longest := float(f, 0.5), float(f, rounder), float(f, short*short)
	two, three, ownPlace, otherPlace := pair(2, 2), pair(3, 3), pair(1, 4), pair(4, 1)
	nearest := func(v Vec) Vec { return f.Apply(SubFloat, f.Apply(AddFloat, v, round), round) }
	tagBits := func(v, place Vec) Vec {
		return f.Apply(Mul32, f.Apply(And, f.Apply(AddFloat, f.Apply(AddFloat, v, half), round), three), place)
	}
	either := func(v Vec) Vec { return f.Apply(Or, v, f.SwapPairs(v)) }
	exceeds := func(step Vec) Vec { return f.Apply(GreaterFloat, f.Apply(MulFloat, step, step), longest) }
	// A piece has two tags, of which so many count.
	piece := func(from, to Vec) (tags, count Vec) {
		step, cell, toCell := f.Apply(SubFloat, to, from), nearest(from), nearest(to)
		stays, line := f.Apply(Equal32, cell, toCell), f.Apply(MulFloat, f.Apply(AddFloat, cell, toCell), half)
		when := f.Apply(DivFloat, f.Apply(SubFloat, line, from), step)
		tag := tagBits(line, ownPlace)
		f.Update(tag, Or, tagBits(f.Apply(AddFloat, f.Apply(MulFloat, when, f.SwapPairs(step)), f.SwapPairs(from)), otherPlace))

		later, otherStays := f.Apply(Or, f.Apply(GreaterFloat, when, f.SwapPairs(when)), stays), f.SwapPairs(stays)
		otherFirst := f.Apply(Xor, f.Apply(Or, later, otherStays), otherStays)
		count, otherTag := f.Apply(Add32, f.Apply(Add32, stays, otherStays), two), f.SwapPairs(tag)
		exchange := f.Apply(And, f.Apply(Xor, tag, otherTag), otherFirst)
		return f.Update(f.Update(tag, Xor, exchange), Or, f.ShiftLeft32(f.Apply(Xor, otherTag, exchange), 8)), count
	}
	found, path := f.Base("found"), f.Base("path")
	f.For(0, f.Scale(f.Len("found"), pointSize), f.Bytes, func(at Int) {
		from := f.Apply(SubFloat, f.Load(path.Element(at, 1)), half)
		to := f.Apply(SubFloat, f.Load(path.Element(at, 1).At(pointSize)), half)
		step := f.Apply(SubFloat, to, from)
		firstStep := f.Apply(And, f.Apply(MulFloat, step, half), either(exceeds(step)))
		middle := f.Apply(AddFloat, from, firstStep)
		long := either(f.Apply(Or, exceeds(firstStep), exceeds(f.Apply(SubFloat, to, middle))))
		tags, count := piece(from, middle)
		counts, shift := f.Apply(Or, f.ShiftLeft32(long, 16), count), f.ShiftLeft32(count, 3)
		f.Update(tags, Xor, f.Apply(And, tags, f.Apply(ShiftLeftBy32, f.Apply(Equal32, shift, shift), shift)))
		more, count := piece(middle, to)
		f.Update(tags, Or, f.Update(more, ShiftLeftBy32, shift))
		f.Store(f.Interleave(tags, f.Update(counts, Add32, count)), found.Element(at, 1))
	})
	return f
}

// shiftPoints does as shiftPortable does. Of each point's two pixels, the even lane
// takes the first and the odd lane the second.
func shiftPoints() *Func {
	f := AVX2.Func("shiftPoints", "points []Point, pixels []uint8, terms *shiftTerms")
	points, pixels, terms := f.Base("points"), f.Base("pixels"), f.Param("terms")
	term := func(i int) Vec { return f.Broadcast(pointSize, terms.At(i*pointSize)) }
	pair := func(x, y int) Vec { return f.Fill(pointSize, f.Constant(x&math.MaxUint32|y<<32)) }
	first, one, lowByte, twice := pair(1, 0), pair(1, 1), pair(255, 255), pair(2, -2)
	origin, size, steps, level := term(0), term(1), term(2), term(4)
	f.For(0, f.Scale(f.Len("points"), pointSize), f.Bytes, func(at Int) {
		places := f.Load(points.Element(at, 1))
		halves := f.Convert(Truncate, f.Apply(AddFloat, places, places))
		// part returns a coordinate's part of the offset, and whether it lies in the picture.
		part := func(back Vec) (offset, inside Vec) {
			pixel := f.Update(f.Update(f.Apply(Sub32, halves, back), ShiftRightBy32, one), Add32, origin)
			inside = f.Apply(Equal32, pixel, f.Apply(Min32, f.Apply(Max32, pixel, f.Zero()), f.Apply(Sub32, size, one)))
			return f.Update(pixel, Mul32, steps), inside
		}
		offset, inside := part(first)
		otherOffset, otherInside := part(f.SwapPairs(first))
		f.Update(offset, Add32, f.SwapPairs(otherOffset))
		f.Update(inside, And, f.SwapPairs(otherInside))
		word := f.Apply(Min32, offset, term(3))
		shade := f.Gather32(pixels, word, inside)
		f.Update(f.Update(shade, ShiftRightBy32, f.ShiftLeft32(f.Update(offset, Sub32, word), 3)), And, lowByte)

		below := f.Apply(Sub32, level, shade)
		other := f.SwapPairs(below)
		crosses := f.Apply(ShiftRightBy32, f.Apply(Xor, below, other), lowByte)
		moves := f.Update(f.Update(f.Update(halves, And, one), Sub32, one), And, crosses)
		excess := f.Convert(ToFloat, f.Update(f.Apply(Add32, below, other), Add32, one))
		shift := f.Update(excess, DivFloat, f.Convert(ToFloat, f.Update(f.Update(below, Sub32, other), Mul32, twice)))
		f.Store(f.Update(places, AddFloat, f.Update(shift, And, moves)), points.Element(at, 1))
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
