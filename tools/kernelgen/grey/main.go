// Grey generates the kernels of package internal/grey that are for AVX2 alone.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("amd64,!purego")
	luma()
	interpolate()
	Generate()
}

func luma() {
	order := GLOBL("lumaOrder", RODATA|NOPTR) // packing works within halves, and this undoes it
	for i, from := range []uint32{0, 4, 1, 5, 2, 6, 3, 7} {
		DATA(4*i, U32(from))
	}

	TEXT("lumaAVX2", NOSPLIT, "func(dst, rgba *uint8, blocks int, weights uint32) (opaque bool)")
	Doc("lumaAVX2 converts blocks of 32 pixels, with a weight in 128ths for each",
		"channel. It reports whether every alpha is 255.")
	Pragma("noescape")
	dst, rgba, blocks := Load(Param("dst"), GP64()), Load(Param("rgba"), GP64()), Load(Param("blocks"), GP64())
	weights, places, shared := broadcast("weights", VPBROADCASTD), YMM(), YMM()
	VMOVDQU(order, places)
	VPCMPEQB(shared, shared, shared)

	Label("block")
	var sums [4]VecVirtual
	for i := range sums {
		sums[i] = YMM()
		VMOVDQU(Mem{Base: rgba, Disp: 32 * i}, sums[i])
		VPAND(sums[i], shared, shared)
		VPMADDUBSW(weights, sums[i], sums[i])
	}
	for _, i := range []int{0, 2} {
		VPHADDW(sums[i+1], sums[i], sums[i])
		VPSRLW(U8(7), sums[i], sums[i])
	}
	VPACKUSWB(sums[2], sums[0], sums[0])
	VPERMD(sums[0], places, sums[0])
	VMOVDQU(sums[0], Mem{Base: dst})
	ADDQ(U8(32), dst)
	SUBQ(I8(-128), rgba)
	DECQ(blocks)
	JNZ(LabelRef("block"))

	topBits, opaque := GP32(), GP32()
	ones := YMM()
	VPCMPEQB(ones, ones, ones)
	VPCMPEQB(ones, shared, shared)
	VPMOVMSKB(shared, topBits)
	ORL(U32(0x77777777), topBits)
	CMPL(topBits, I8(-1))
	SETEQ(opaque.As8())
	Store(opaque.As8(), ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func broadcast(parameter string, spread func(...Op)) VecVirtual {
	v := YMM()
	VMOVD(Load(Param(parameter), GP32()), v.AsX())
	spread(v.AsX(), v)
	return v
}
