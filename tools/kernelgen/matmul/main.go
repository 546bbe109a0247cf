// Command matmul generates the matrix product of package internal/vector.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A tile of sums that stays in registers has this many rows, each of two vectors.
const tileRows = 4

func main() {
	ConstraintExpr("!purego")
	product("matMulAVX2", YMM, 32)
	product("matMulAVX512", ZMM, 64)
	Generate()
}

func product(name string, vector func() reg.VecVirtual, size int) {
	TEXT(name, NOSPLIT, "func(dst, a, b []float32, rows, terms, columns, dstDown, aDown, aAcross, bDown int)")
	Pragma("noescape")
	inBytes := func(parameter string) reg.Register {
		r := Load(Param(parameter), GP64())
		SHLQ(Imm(2), r)
		return r
	}
	aDown, aAcross, bDown := inBytes("aDown"), inBytes("aAcross"), inBytes("bDown")
	aThree, column := GP64(), GP64()
	LEAQ(Mem{Base: aDown, Index: aDown, Scale: 2}, aThree)
	XORQ(column, column)

	Label("columns")
	dst, a, rows := Load(Param("dst").Base(), GP64()), Load(Param("a").Base(), GP64()), Load(Param("rows"), GP64())
	ADDQ(column, dst)

	Label("tile")
	var sums [tileRows][2]reg.VecVirtual
	eachSum := func(visit func(sum *reg.VecVirtual, place Mem)) reg.Register {
		row, down := GP64(), inBytes("dstDown")
		MOVQ(dst, row)
		for i := range sums {
			for j := range sums[i] {
				visit(&sums[i][j], Mem{Base: row, Disp: j * size})
			}
			ADDQ(down, row)
		}
		return row
	}
	eachSum(func(sum *reg.VecVirtual, place Mem) { *sum = vector(); VMOVUPS(place, *sum) })
	factors, b, terms := GP64(), Load(Param("b").Base(), GP64()), Load(Param("terms"), GP64())
	MOVQ(a, factors)
	ADDQ(column, b)

	Label("term")
	values := [2]reg.VecVirtual{vector(), vector()}
	for j, value := range values {
		VMOVUPS(Mem{Base: b, Disp: j * size}, value)
	}
	for i, place := range []Mem{{}, {Index: aDown, Scale: 1}, {Index: aDown, Scale: 2}, {Index: aThree, Scale: 1}} {
		factor := vector()
		place.Base = factors
		VBROADCASTSS(place, factor)
		for j, value := range values {
			term := vector()
			VMULPS(value, factor, term)
			VADDPS(term, sums[i][j], sums[i][j])
		}
	}
	ADDQ(aAcross, factors)
	ADDQ(bDown, b)
	DECQ(terms)
	JNZ(LabelRef("term"))

	MOVQ(eachSum(func(sum *reg.VecVirtual, place Mem) { VMOVUPS(*sum, place) }), dst)
	LEAQ(Mem{Base: a, Index: aDown, Scale: tileRows}, a)
	SUBQ(Imm(tileRows), rows)
	JNZ(LabelRef("tile"))

	ADDQ(U32(2*size), column)
	CMPQ(column, inBytes("columns"))
	JL(LabelRef("columns"))
	VZEROUPPER()
	RET()
}
