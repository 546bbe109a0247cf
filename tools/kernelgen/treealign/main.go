// Command treealign generates the AVX2 kernels of package treeautomaton. Each
// does for sixteen 16-bit lanes what the portable kernel of its name does.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Sizes in bytes of the package's types.
const (
	vectorShift = 5
	vectorSize  = 1 << vectorShift
	columnSize  = (1 + strip) * vectorSize
	stepSize    = 8
	endSize     = 12
)

const strip = 4

func main() {
	ConstraintExpr("!purego")
	align()
	reduce()
	spread()
	Generate()
}

func align() {
	TEXT("alignAVX2", NOSPLIT, "func(steps *int32, count int, gains0, gains1, gains2, gains3, columns, edge *uint16, carry uint16)")
	Pragma("noescape")
	steps, columns, edge := Load(Param("steps"), GP64()), Load(Param("columns"), GP64()), Load(Param("edge"), GP64())
	var gains []reg.Register
	for _, name := range []string{"gains0", "gains1", "gains2", "gains3"} {
		gains = append(gains, Load(Param(name), GP64()))
	}
	carry := broadcast("carry")

	repeat(func() {
		left, child := GP64(), index(Mem{Base: steps, Disp: 4})
		MOVLQSX(Mem{Base: steps}, left)
		IMUL3Q(U32(columnSize), left, left)
		ADDQ(columns, left)
		cell, diagonal := YMM(), YMM()
		VPAND(Mem{Base: edge}, carry, cell)
		VMOVDQU(Mem{Base: left}, diagonal)
		VMOVDQU(cell, Mem{Base: left, Disp: columnSize})
		for i, gain := range gains {
			beside, row := YMM(), (i+1)*vectorSize
			VMOVDQU(Mem{Base: left, Disp: row}, beside)
			VPADDW(Mem{Base: gain, Index: child, Scale: 1}, diagonal, diagonal)
			VPMAXUW(beside, diagonal, diagonal)
			VPMAXUW(diagonal, cell, cell)
			VMOVDQU(cell, Mem{Base: left, Disp: columnSize + row})
			diagonal = beside
		}
		VMOVDQU(cell, Mem{Base: edge})
		ADDQ(Imm(stepSize), steps)
		ADDQ(Imm(vectorSize), edge)
	})
}

func reduce() {
	TEXT("reduceAVX2", NOSPLIT, "func(ends *int32, count int, states, edge *uint16, slack *int32, bonus uint16)")
	Pragma("noescape")
	ends, states := Load(Param("ends"), GP64()), Load(Param("states"), GP64())
	edge, slacks := Load(Param("edge"), GP64()), Load(Param("slack"), GP64())
	bonus := broadcast("bonus")

	repeat(func() {
		children := Mem{Base: edge, Index: index(Mem{Base: ends}), Scale: 1}
		state := Mem{Base: states, Index: index(Mem{Base: ends, Disp: 8}), Scale: 1}
		rule, slack, gain := GP64(), YMM(), YMM()
		MOVLQSX(Mem{Base: ends, Disp: 4}, rule)
		VPBROADCASTD(Mem{Base: slacks, Index: rule, Scale: 4}, slack)
		VPACKUSDW(slack, slack, slack)
		VPADDW(children, bonus, gain)
		VPSUBUSW(slack, gain, gain)
		VPMAXUW(state, gain, gain)
		VMOVDQU(gain, state)
		ADDQ(Imm(endSize), ends)
	})
}

// A byte shuffle stays within its half of a register, so spread shuffles a copy
// of each half of the source.
func spread() {
	TEXT("spreadAVX2", NOSPLIT, "func(dst, src *uint16, count int, shuffles *[2][16]uint16, keep uint16)")
	Pragma("noescape")
	dst, src, shuffles := Load(Param("dst"), GP64()), Load(Param("src"), GP64()), Load(Param("shuffles"), GP64())
	keep, halves := broadcast("keep"), []reg.VecVirtual{YMM(), YMM()}
	for i, shuffle := range halves {
		VMOVDQU(Mem{Base: shuffles, Disp: i * vectorSize}, shuffle)
	}

	repeat(func() {
		result := YMM()
		VPAND(Mem{Base: dst}, keep, result)
		for i, shuffle := range halves {
			half := YMM()
			VBROADCASTI128(Mem{Base: src, Disp: i * vectorSize / 2}, half)
			VPSHUFB(shuffle, half, half)
			VPOR(half, result, result)
		}
		VMOVDQU(result, Mem{Base: dst})
		ADDQ(Imm(vectorSize), src)
		ADDQ(Imm(vectorSize), dst)
	})
}

// repeat ends a kernel with a loop that runs body count times, which is at least once.
func repeat(body func()) {
	count := Load(Param("count"), GP64())
	Label("loop")
	body()
	DECQ(count)
	JNZ(LabelRef("loop"))
	VZEROUPPER()
	RET()
}

// broadcast returns a 16-bit parameter in every lane.
func broadcast(name string) reg.VecVirtual {
	lanes := YMM()
	VMOVD(Load(Param(name), GP32()), lanes.AsX())
	VPBROADCASTW(lanes.AsX(), lanes)
	return lanes
}

// index returns the offset of the vector whose index is the int32 at an address.
func index(address Mem) reg.Register {
	offset := GP64()
	MOVLQSX(address, offset)
	SHLQ(Imm(vectorShift), offset)
	return offset
}
