// Threshold generates the AVX2 kernels of package bitmap.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("amd64,!purego")
	threshold()
	survey()
	Generate()
}

func threshold() {
	TEXT("thresholdAVX2", NOSPLIT, "func(words *uint64, pixels *uint8, stride, rows, rowWords int, lastMask uint64, level uint8)")
	Doc("thresholdAVX2 sets a bit for each pixel above level. It reads 64 pixels for each",
		"word, and keeps the bits of lastMask in the last word of a row.")
	Pragma("noescape")
	words, pixels := Load(Param("words"), GP64()), Load(Param("pixels"), GP64())
	stride, rows := Load(Param("stride"), GP64()), Load(Param("rows"), GP64())
	rowWords, lastMask := Load(Param("rowWords"), GP64()), Load(Param("lastMask"), GP64())
	level, sign := Load(Param("level"), GP32()), GP32()

	Comment("Bytes compare only with a sign, so both sides have their top bit flipped.")
	MOVL(U32(0x80), sign)
	XORL(sign, level)
	levels, signs := broadcast(level), broadcast(sign)

	at, left, word := GP64(), GP64(), GP64()
	Label("row")
	MOVQ(pixels, at)
	MOVQ(rowWords, left)
	Label("word")
	upper := GP64()
	for i, half := range []GPVirtual{word, upper} {
		above := YMM()
		VPXOR(Mem{Base: at, Disp: 32 * i}, signs, above)
		VPCMPGTB(levels, above, above)
		VPMOVMSKB(above, half.As32())
	}
	SHLQ(U8(32), upper)
	ORQ(upper, word)
	MOVQ(word, Mem{Base: words})
	ADDQ(U8(64), at)
	ADDQ(U8(8), words)
	DECQ(left)
	JNZ(LabelRef("word"))
	ANDQ(lastMask, word)
	MOVQ(word, Mem{Base: words, Disp: -8})
	ADDQ(stride, pixels)
	DECQ(rows)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	RET()
}

func survey() {
	TEXT("surveyAVX2", NOSPLIT, "func(pixels *uint8, blocks int) (darkest, lightest uint8, atDarkest, atLightest int)")
	Doc("surveyAVX2 finds and counts the extremes in 1 to 127 blocks of 64 pixels.")
	Pragma("noescape")
	pixels, blocks := Load(Param("pixels"), GP64()), Load(Param("blocks"), GP64())
	eachBlock := func(label string, do func(first, second VecVirtual)) {
		at, left, first, second := GP64(), GP64(), YMM(), YMM()
		MOVQ(pixels, at)
		MOVQ(blocks, left)
		Label(label)
		VMOVDQU(Mem{Base: at}, first)
		VMOVDQU(Mem{Base: at, Disp: 32}, second)
		do(first, second)
		ADDQ(U8(64), at)
		DECQ(left)
		JNZ(LabelRef(label))
	}

	darkest, lightest := YMM(), YMM()
	VMOVDQU(Mem{Base: pixels}, darkest)
	VMOVDQU(darkest, lightest)
	eachBlock("extremes", func(first, second VecVirtual) {
		lesser := YMM()
		VPMINUB(first, second, lesser)
		VPMAXUB(first, second, second)
		VPMINUB(lesser, darkest, darkest)
		VPMAXUB(second, lightest, lightest)
	})
	Store(fold(darkest, VPMINUB, 1).As8(), Return("darkest"))
	Store(fold(lightest, VPMAXUB, 1).As8(), Return("lightest"))
	VPBROADCASTB(darkest.AsX(), darkest)
	VPBROADCASTB(lightest.AsX(), lightest)

	atDarkest, atLightest, zero := zeroed(), zeroed(), zeroed()
	eachBlock("counts", func(first, second VecVirtual) {
		count := func(shade, total VecVirtual) {
			a, b := YMM(), YMM()
			VPCMPEQB(first, shade, a)
			VPCMPEQB(second, shade, b)
			VPADDB(a, b, a)
			VPSUBB(a, total, total)
		}
		count(darkest, atDarkest)
		count(lightest, atLightest)
	})
	VPSADBW(zero, atDarkest, atDarkest)
	VPSADBW(zero, atLightest, atLightest)
	Store(fold(atDarkest, VPADDQ, 8), Return("atDarkest"))
	Store(fold(atLightest, VPADDQ, 8), Return("atLightest"))
	VZEROUPPER()
	RET()
}

// fold combines the lanes of v, each of the given bytes, into the first, and
// returns the low word of the result.
func fold(v VecVirtual, combine func(...Op), laneBytes int) GPVirtual {
	other, result := XMM(), GP64()
	VEXTRACTI128(U8(1), v, other)
	combine(other, v.AsX(), v.AsX())
	for shift := 8; shift >= laneBytes; shift /= 2 {
		VPSRLDQ(U8(shift), v.AsX(), other)
		combine(other, v.AsX(), v.AsX())
	}
	VMOVQ(v.AsX(), result)
	return result
}

func broadcast(lowByte Register) VecVirtual {
	v := YMM()
	VMOVD(lowByte, v.AsX())
	VPBROADCASTB(v.AsX(), v)
	return v
}

func zeroed() VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}
