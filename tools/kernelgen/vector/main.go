// Command vector generates the AVX2 kernels of package internal/vector. Each
// does what the portable function of the same name does.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The columns that fit eight registers, as floats and as 16-bit sums.
const (
	block     = 64
	wordBlock = 128
)

func main() {
	ConstraintExpr("!purego")
	gather()
	scatter()
	dots()
	gate()
	addBytes()
	Generate()
}

func gather() {
	function("gatherAVX2", "dst, table []float32, rows []int32, factors []float32")
	dst, table, factors, width := base("dst"), base("table"), base("factors"), length("dst")
	loop("block", width, block, func(column reg.Register) {
		sums := zeros(block / 8)
		eachRow(table, width, column, 4, func(i reg.Register, row Mem) {
			factor := YMM()
			VBROADCASTSS(floats(factors, i), factor)
			for j, sum := range sums {
				product := YMM()
				VMULPS(row.Offset(32*j), factor, product)
				VADDPS(product, sum, sum)
			}
		})
		for j, sum := range sums {
			VMOVUPS(sum, floats(dst, column).Offset(32*j))
		}
	})
	finish()
}

func scatter() {
	function("scatterAVX2", "src, table []float32, rows []int32, factors []float32")
	src, table, factors, width := base("src"), base("table"), base("factors"), length("src")
	loop("block", width, block, func(column reg.Register) {
		values := zeros(block / 8)
		for j, value := range values {
			VMOVUPS(floats(src, column).Offset(32*j), value)
		}
		eachRow(table, width, column, 4, func(i reg.Register, row Mem) {
			factor := YMM()
			VBROADCASTSS(floats(factors, i), factor)
			for j, value := range values {
				sum := YMM()
				VMULPS(value, factor, sum)
				VADDPS(row.Offset(32*j), sum, sum)
				VMOVUPS(sum, row.Offset(32*j))
			}
		})
	})
	finish()
}

func dots() {
	function("dotsAVX2", "dst, table, src []float32")
	dst, row, src, width := base("dst"), base("table"), base("src"), length("src")
	loop("row", length("dst"), 1, func(i reg.Register) {
		sums := zeros(4)
		loop("column", width, 32, func(column reg.Register) {
			for j, sum := range sums {
				product := YMM()
				VMOVUPS(floats(src, column).Offset(32*j), product)
				VMULPS(floats(row, column).Offset(32*j), product, product)
				VADDPS(product, sum, sum)
			}
		})
		VADDPS(sums[2], sums[0], sums[0])
		VADDPS(sums[3], sums[1], sums[1])
		VADDPS(sums[1], sums[0], sums[0])
		low, high := sums[0].AsX(), XMM()
		VEXTRACTF128(Imm(1), sums[0], high)
		VADDPS(high, low, low)
		VMOVHLPS(low, low, high)
		VADDPS(high, low, low)
		VMOVSHDUP(low, high)
		VADDSS(high, low, low)
		VMOVSS(low, floats(dst, i))
		LEAQ(floats(row, width), row)
	})
	finish()
}

func gate() {
	const lessThan = 1 // a predicate of VCMPPS
	function("gateAVX2", "v, open []float32")
	v, open, zero := base("v"), base("open"), zeros(1)[0]
	loop("column", length("v"), 8, func(column reg.Register) {
		kept := YMM()
		VCMPPS(Imm(lessThan), floats(open, column), zero, kept)
		VANDPS(floats(v, column), kept, kept)
		VMOVUPS(kept, floats(v, column))
	})
	finish()
}

func addBytes() {
	function("addBytesAVX2", "dst []float32, table []int8, rows []int32")
	dst, table, width := base("dst"), base("table"), length("dst")
	loop("block", width, wordBlock, func(column reg.Register) {
		sums := zeros(wordBlock / 16)
		eachRow(table, width, column, 1, func(_ reg.Register, row Mem) {
			for j, sum := range sums {
				words := YMM()
				VPMOVSXBW(row.Offset(16*j), words)
				VPADDW(words, sum, sum)
			}
		})
		for j := range wordBlock / 8 {
			wide, out := YMM(), floats(dst, column).Offset(32*j)
			VEXTRACTI128(Imm(uint64(j%2)), sums[j/2], wide.AsX())
			VPMOVSXWD(wide.AsX(), wide)
			VCVTDQ2PS(wide, wide)
			VADDPS(out, wide, wide)
			VMOVUPS(wide, out)
		}
	})
	finish()
}

// eachRow runs body on the block, from the given column on, of each row that
// the parameter rows names. The table's elements are size bytes long.
func eachRow(table, width, column reg.Register, size uint8, body func(i reg.Register, row Mem)) {
	rows, first := base("rows"), GP64()
	LEAQ(Mem{Base: table, Index: column, Scale: size}, first)
	loop("row", length("rows"), 1, func(i reg.Register) {
		row := GP64()
		MOVLQSX(Mem{Base: rows, Index: i, Scale: 4}, row)
		IMULQ(width, row)
		LEAQ(Mem{Base: first, Index: row, Scale: size}, row)
		body(i, Mem{Base: row})
	})
}

// loop runs body with a counter that goes from 0 to below limit.
func loop(name string, limit reg.Register, step uint32, body func(counter reg.Register)) {
	counter := GP64()
	XORQ(counter, counter)
	JMP(LabelRef(name + "Test"))
	Label(name)
	body(counter)
	ADDQ(U32(step), counter)
	Label(name + "Test")
	CMPQ(counter, limit)
	JL(LabelRef(name))
}

func function(name, parameters string) {
	TEXT(name, NOSPLIT, "func("+parameters+")")
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func base(slice string) reg.Register { return Load(Param(slice).Base(), GP64()) }

func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }

func floats(base, index reg.Register) Mem { return Mem{Base: base, Index: index, Scale: 4} }

func zeros(count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = YMM()
		VXORPS(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}
