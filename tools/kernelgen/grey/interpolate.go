package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func interpolate() {
	counting := GLOBL("counting", RODATA|NOPTR)
	for i := range 8 {
		DATA(4*i, U32(i))
	}

	TEXT("interpolateAVX2", NOSPLIT, "func(dst, pix *uint8, blocks int, stride, x, y, stepX, stepY int32)")
	Doc("interpolateAVX2 sets blocks of 8 pixels in dst to the shades at even steps from a place.")
	Pragma("noescape")
	dst, pix, blocks := Load(Param("dst"), GP64()), Load(Param("pix"), GP64()), Load(Param("blocks"), GP64())
	axis := func(start, step string) (places, steps VecVirtual) {
		places, steps = broadcast(start, VPBROADCASTD), broadcast(step, VPBROADCASTD)
		VPADDD(apply(VPMULLD, counting, steps), places, places)
		return places, apply(VPSLLD, U8(3), steps)
	}
	x, stepsX := axis("x", "stepX")
	y, stepsY := axis("y", "stepY")
	strides, all := broadcast("stride", VPBROADCASTD), YMM()
	VPCMPEQD(strides, strides, all)
	lowBytes := apply(VPSRLD, U8(24), all)
	byteOf := func(v VecVirtual, n int) VecVirtual { return apply(VPAND, lowBytes, apply(VPSRLD, U8(8*n), v)) }
	// between returns a shade in 256ths.
	between := func(from, to, share VecVirtual) VecVirtual {
		return apply(VPADDD, apply(VPSLLD, U8(8), from), apply(VPMULLD, share, apply(VPSUBD, from, to)))
	}
	gather := func(places VecVirtual, shift int) VecVirtual {
		fours := apply(VPXOR, all, all)
		VPGATHERDD(apply(VPOR, all, all), Mem{Base: pix, Index: places, Scale: 1, Disp: shift}, fours)
		return fours
	}

	Label("block")
	at := apply(VPADDD, apply(VPMULLD, strides, apply(VPSRLD, U8(16), y)), apply(VPSRLD, U8(16), x))
	// The four bytes from the row below end with the two that count, so as not to pass the picture's end.
	above, below, across := gather(at, 0), gather(apply(VPADDD, strides, at), -2), byteOf(x, 1)
	upper, lower := between(byteOf(above, 0), byteOf(above, 1), across), between(byteOf(below, 2), byteOf(below, 3), across)
	shades, high := byteOf(between(upper, lower, byteOf(y, 1)), 2), XMM()
	VEXTRACTI128(U8(1), shades, high)
	VPACKUSDW(high, shades.AsX(), high)
	VPACKUSWB(high, high, high)
	VMOVQ(high, Mem{Base: dst})
	VPADDD(stepsX, x, x)
	VPADDD(stepsY, y, y)
	ADDQ(U8(8), dst)
	DECQ(blocks)
	JNZ(LabelRef("block"))
	VZEROUPPER()
	RET()
}

// apply returns the result of an instruction of two operands, which are in the assembler's order.
func apply(instruction any, a, b Op) VecVirtual {
	result := YMM()
	if fixed, ok := instruction.(func(a, b, result Op)); ok {
		fixed(a, b, result)
	} else {
		instruction.(func(...Op))(a, b, result)
	}
	return result
}
