// Command treealign generates the kernels of package treeautomaton. Each does for
// sixteen 16-bit lanes what the portable kernel of its name does.
package main

import . "github.com/glyphgram/glyphgram/tools/kernelgen/simd"

const strip = 4

// The layouts of the package's types, in bytes.
const (
	gainSize, vectorSize, columnSize = 2, 32, (1 + strip) * vectorSize
	stepPrefix, stepChild, stepSize  = 0, 4, 8
	endStep, endRule, endTo, endSize = 0, 4, 8, 12
)

func main() {
	Generate(align(AVX2), reduce(AVX2), spread(AVX2), align(NEON), reduce(NEON), spread(NEON))
}

func align(set *Set) *Func {
	f := set.Func("alignLanes", "steps []step, gains0, gains1, gains2, gains3, edge *vector[uint16], columns []column[uint16], carry int")
	gains := [strip]Int{f.Param("gains0"), f.Param("gains1"), f.Param("gains2"), f.Param("gains3")}
	columns, edge, carry := f.Base("columns"), f.Param("edge"), f.Fill(gainSize, f.Param("carry"))
	f.Each("steps", stepSize, func(step Int) {
		left := f.Address(columns.Element(f.Scale(f.Int32(step.At(stepPrefix)), columnSize), 1))
		child := f.Scale(f.Int32(step.At(stepChild)), vectorSize)
		for part := 0; part < vectorSize; part += f.Bytes {
			cell, diagonal := f.Apply(And, carry, edge.At(part)), f.Load(left.At(part))
			f.Store(cell, left.At(columnSize+part))
			for i, gain := range gains {
				row := left.At((i+1)*vectorSize + part)
				beside := f.Load(row)
				f.Update(diagonal, AddU16Wrap, gain.Element(child, 1).At(part))
				f.Store(f.Update(cell, MaxU16, f.Apply(MaxU16, diagonal, beside)), row.At(columnSize))
				diagonal = beside
			}
			f.Store(cell, edge.At(part))
		}
		f.Point(edge, edge.At(vectorSize))
	})
	return f
}

func reduce(set *Set) *Func {
	f := set.Func("reduceLanes", "states, edge []vector[uint16], ends []end, slack []int32, bonus, used int")
	states, edge, slacks := f.Base("states"), f.Base("edge"), f.Base("slack")
	bonus, most := f.Fill(gainSize, f.Param("bonus")), f.Fill(4, f.Constant(1<<(8*gainSize)-1))
	f.Each("ends", endSize, func(end Int) {
		children := edge.Element(f.Scale(f.Int32(end.At(endStep)), vectorSize), 1)
		state := states.Element(f.Scale(f.Int32(end.At(endTo)), vectorSize), 1)
		slack := f.Apply(Min32, f.Broadcast(4, slacks.Element(f.Int32(end.At(endRule)), 4)), most)
		f.Update(slack, Narrow, slack)
		for part := 0; part < vectorSize; part += f.Bytes {
			gain := f.Apply(SubU16, f.Apply(AddU16Wrap, bonus, children.At(part)), slack)
			f.Store(f.Apply(MaxU16, gain, state.At(part)), state.At(part))
		}
	})
	return f
}

// A shuffle reaches only 16 bytes, so spread has one for each half of the source.
func spread(set *Set) *Func {
	const half = vectorSize / 2
	f := set.Func("spreadLanes", "dst, src []vector[uint16], shuffles *[2]vector[uint16], keep int")
	dst, shuffles, keep := f.Base("dst"), f.Param("shuffles"), f.Fill(gainSize, f.Param("keep"))
	orders := map[int]Vec{}
	for at := 0; at < 2*vectorSize; at += f.Bytes {
		orders[at] = f.Load(shuffles.At(at))
	}
	f.Each("src", vectorSize, func(src Int) {
		halves := []Vec{f.Broadcast(half, src.At(0)), f.Broadcast(half, src.At(half))}
		for part := 0; part < vectorSize; part += f.Bytes {
			result := f.Apply(And, keep, dst.At(part))
			for i, source := range halves {
				f.Update(result, Or, f.Apply(Shuffle, source, orders[i*vectorSize+part]))
			}
			f.Store(result, dst.At(part))
		}
		f.Point(dst, dst.At(vectorSize))
	})
	return f
}
