// Trellis generates the AVX2 kernels of package trellis, whose portable kernel
// defines what they do. That package declares them itself, with its own types.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layouts of a step and a rule, in bytes.
const (
	stepSrc, stepOld, stepDst, stepRule, stepWeight, stepSize = 0, 4, 8, 12, 16, 20
	ruleGains, ruleSubstitute, ruleInsert, ruleSize           = 0, 4, 8, 12
)

const rowSize = 32

// A width is the arithmetic on cells of one size. Narrow cells saturate.
type width struct {
	bytes                    int
	add, sub, min, broadcast func(...Op)
}

var (
	bytes  = width{1, VPADDUSB, VPSUBUSB, VPMINUB, VPBROADCASTB}
	words  = width{2, VPADDUSW, VPSUBUSW, VPMINUW, VPBROADCASTW}
	dwords = width{4, VPADDD, VPSUBD, VPMINUD, VPBROADCASTD}
)

func main() {
	ConstraintExpr("amd64,!purego")
	for _, k := range []kernel{
		{width: bytes}, {width: words},
		{width: bytes, striped: true}, {width: words, striped: true}, {width: dwords, striped: true},
	} {
		k.forward()
		k.loop()
		k.settle()
	}
	Generate()
}

// A kernel is three functions, with the registers of the one being written.
type kernel struct {
	width
	striped                     bool
	cells, gains, stride, rules Register
	ones                        VecVirtual
}

func (k *kernel) begin(verb string) {
	layout := "Batch"
	if k.striped {
		layout = "Striped"
	}
	TEXT(fmt.Sprint(verb, layout, 8*k.bytes), NOSPLIT, "func(cells, gains []uint32, stride int, rules, steps []struct{})")
	Pragma("noescape")
	k.cells, k.gains = Load(Param("cells").Base(), GP64()), Load(Param("gains").Base(), GP64())
	k.stride, k.rules = Load(Param("stride"), GP64()), Load(Param("rules").Base(), GP64())
	SHLQ(U8(2), k.stride)
	if k.striped {
		k.ones = YMM()
		VPCMPEQB(k.ones, k.ones, k.ones)
	}
}

func (k *kernel) forward() {
	k.begin("forward")
	eachStep("forward", func(step Mem) {
		src, old, dst := k.column(k.cells, step.Offset(stepSrc)), k.column(k.cells, step.Offset(stepOld)), k.column(k.cells, step.Offset(stepDst))
		rule := k.rule(step)
		substitute, insert := k.cost(step, rule.Offset(ruleSubstitute)), k.cost(step, rule.Offset(ruleInsert))
		gain := k.column(k.gains, rule.Offset(ruleGains))

		srcTop, dstTop, above, least, inserted, read := YMM(), YMM(), YMM(), YMM(), YMM(), YMM()
		VMOVDQU(src, srcTop)
		k.add(srcTop, insert, dstTop)
		k.min(old, dstTop, dstTop)
		VMOVDQA(srcTop, above)
		VMOVDQA(dstTop, least)
		k.eachRow("fill", rowSize, func(row Register) {
			k.add(above, substitute, read)
			k.sub(gain.Idx(row, 1), read, read)
			if k.striped {
				k.min(src.Idx(row, 1), srcTop, above)
			} else {
				VMOVDQU(src.Idx(row, 1), above)
			}
			k.add(above, insert, inserted)
			k.min(old.Idx(row, 1), inserted, inserted)
			k.min(read, inserted, inserted)
			k.min(inserted, least, least)
			VMOVDQU(least, dst.Idx(row, 1))
		})
		if k.striped {
			k.min(k.carry(least, nil), dstTop, dstTop)
		}
		VMOVDQU(dstTop, dst)
	})
	VZEROUPPER()
	RET()
}

// loop lets each row fall from the one above by what the loop gains there. A
// striped kernel first goes through the rows to find what each lane passes on.
func (k *kernel) loop() {
	k.begin("loop")
	eachStep("loop", func(step Mem) {
		dst, rule := k.column(k.cells, step.Offset(stepDst)), k.rule(step)
		substitute, gain := k.cost(step, rule.Offset(ruleSubstitute)), k.column(k.gains, rule.Offset(ruleGains))
		least, fall := YMM(), YMM()
		descend := func(row Register) {
			gained := YMM()
			VMOVDQU(gain.Idx(row, 1), gained)
			k.min(gained, substitute, fall)
			k.sub(fall, gained, fall)
			k.sub(fall, least, least)
			k.min(dst.Idx(row, 1), least, least)
		}
		VMOVDQU(dst, least)
		if k.striped {
			falls := YMM()
			VPXOR(falls, falls, falls)
			k.eachRow("survey", rowSize, func(row Register) {
				descend(row)
				k.add(fall, falls, falls)
			})
			k.min(dst, k.carry(least, falls), least)
			VMOVDQU(least, dst)
		}
		k.eachRow("fill", rowSize, func(row Register) {
			descend(row)
			VMOVDQU(least, dst.Idx(row, 1))
		})
	})
	VZEROUPPER()
	RET()
}

// settle goes row by row. A striped kernel starts again as long as one lane's last
// row lowers another's first, which is at most once a lane.
func (k *kernel) settle() {
	k.begin("settle")
	Label("again")
	k.eachRow("row", 0, func(row Register) {
		TESTQ(row, row)
		JZ(LabelRef("close"))
		eachStep("read", func(step Mem) { k.read(step, row) })
		Label("close")
		untilSettled("close", func(changed VecVirtual) {
			eachStep("link", func(step Mem) {
				cost := k.cost(step, k.rule(step).Offset(ruleInsert))
				k.add(k.column(k.cells, step.Offset(stepSrc)).Idx(row, 1), cost, cost)
				k.lower(k.column(k.cells, step.Offset(stepDst)).Idx(row, 1), cost, changed)
			})
		})
	})
	if k.striped {
		untilSettled("again", func(changed VecVirtual) {
			eachStep("wrap", func(step Mem) {
				dst, last := k.column(k.cells, step.Offset(stepDst)), YMM()
				VMOVDQU(dst.Idx(k.stride, 1).Offset(-rowSize), last)
				k.lower(dst, k.carry(last, nil), changed)
			})
		})
	}
	VZEROUPPER()
	RET()
}

// read takes a step into one row from the row above.
func (k *kernel) read(step Mem, row Register) {
	src, dst := k.column(k.cells, step.Offset(stepSrc)).Idx(row, 1), k.column(k.cells, step.Offset(stepDst)).Idx(row, 1)
	rule := k.rule(step)
	cost := k.cost(step, rule.Offset(ruleSubstitute))
	k.add(src.Offset(-rowSize), cost, cost)
	k.sub(k.column(k.gains, rule.Offset(ruleGains)).Idx(row, 1), cost, cost)
	k.min(dst.Offset(-rowSize), cost, cost)
	k.min(dst, cost, cost)
	VMOVDQU(cost, dst)
}

// lower stores the lesser of a row and cost, and notes the bits that changed.
func (k *kernel) lower(row Mem, cost, changed VecVirtual) {
	before := YMM()
	VMOVDQU(row, before)
	k.min(before, cost, cost)
	VMOVDQU(cost, row)
	VPXOR(cost, before, before)
	VPOR(before, changed, changed)
}

// carry returns, in each lane, the least last row of the lanes before it. If falls
// is not nil, a value drops by that much in each lane that it passes through. Both
// vectors are overwritten.
func (k *kernel) carry(last, falls VecVirtual) VecVirtual {
	shifted, low, zero := YMM(), YMM(), YMM()
	if falls != nil {
		VPXOR(zero, zero, zero)
	}
	for n := k.bytes; n < 16; n *= 2 {
		VPALIGNR(U8(16-n), k.ones, last, shifted)
		if falls != nil {
			k.sub(falls, shifted, shifted)
			VPALIGNR(U8(16-n), zero, falls, low)
			k.add(low, falls, falls)
		}
		k.min(shifted, last, last)
	}
	// Those shifts stay within the halves of a vector, so the low one's result is
	// still to reach the high one.
	across := YMM()
	VINSERTI128(U8(1), last.AsX(), k.ones, low)
	VMOVDQA(low, across)
	if k.bytes == 1 {
		VPUNPCKHBW(across, across, across)
	}
	if k.bytes <= 2 {
		VPSHUFHW(U8(0xff), across, across)
	}
	VPSHUFD(U8(0xff), across, across)
	if falls != nil {
		k.sub(falls, across, across)
	}
	k.min(across, last, last)
	VPALIGNR(U8(16-k.bytes), low, last, last)
	return last
}

// column returns the first row of the column whose number is at index.
func (k *kernel) column(base Register, index Mem) Mem {
	address := GP64()
	MOVL(index, address.As32())
	IMULQ(k.stride, address)
	ADDQ(base, address)
	return Mem{Base: address}
}

func (k *kernel) rule(step Mem) Mem {
	index := GP64()
	MOVL(step.Offset(stepRule), index.As32())
	LEAQ(Mem{Base: index, Index: index, Scale: 2}, index)
	return Mem{Base: k.rules, Index: index, Scale: ruleSize / 3}
}

// cost returns the cost of an edit plus the weight of a step, in every lane.
func (k *kernel) cost(step, edit Mem) VecVirtual {
	cost, weight := YMM(), YMM()
	k.broadcast(edit, cost)
	k.broadcast(step.Offset(stepWeight), weight)
	k.add(weight, cost, cost)
	return cost
}

// eachRow runs body with the offset of each row from the given one on.
func (k *kernel) eachRow(label string, offset int, body func(row Register)) {
	row := GP64()
	MOVQ(U32(offset), row)
	Label(label)
	body(row)
	ADDQ(U8(rowSize), row)
	CMPQ(row, k.stride)
	JB(LabelRef(label))
}

func eachStep(label string, body func(step Mem)) {
	step, left := Load(Param("steps").Base(), GP64()), Load(Param("steps").Len(), GP64())
	TESTQ(left, left)
	JZ(LabelRef(label + "_done"))
	Label(label)
	body(Mem{Base: step})
	ADDQ(U8(stepSize), step)
	DECQ(left)
	JNZ(LabelRef(label))
	Label(label + "_done")
}

// untilSettled runs body, and jumps to a label if it changed anything.
func untilSettled(label string, body func(changed VecVirtual)) {
	changed := YMM()
	VPXOR(changed, changed, changed)
	body(changed)
	VPTEST(changed, changed)
	JNZ(LabelRef(label))
}
