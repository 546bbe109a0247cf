// Command trellis generates the kernels of package trellis, whose scalar kernel
// defines what they do.
package main

import (
	"fmt"

	. "github.com/glyphgram/glyphgram/tools/kernelgen/simd"
)

// The layouts of a step and a rule, in bytes.
const (
	stepSrc, stepOld, stepDst, stepRule, stepWeight, stepSize = 0, 4, 8, 12, 16, 20
	ruleGains, ruleSubstitute, ruleInsert, ruleSize           = 0, 4, 8, 12
)

// A width is the arithmetic on cells of one size. Narrow cells saturate.
type width struct {
	size          int
	add, sub, min Op
}

func main() {
	var functions []*Func
	for _, set := range []*Set{AVX2, AVX512, NEON} {
		for _, w := range []width{{1, AddU8, SubU8, MinU8}, {2, AddU16, SubU16, MinU16}, {4, Add32, Sub32, Min32}} {
			for _, striped := range []bool{false, true} {
				// One word is too short to gain from the lanes of AVX-512.
				if k := (kernel{width: w, striped: striped}); !striped || set != AVX512 {
					functions = append(functions, k.forward(set), k.loop(set), k.settle(set))
				}
			}
		}
	}
	Generate(functions...)
}

// A kernel is three functions, with the registers of the one being written.
type kernel struct {
	*Func
	width
	striped                     bool
	cells, gains, stride, rules Int
	// ceiling is above every cost, and lastLane shuffles that lane into all.
	ceiling, lastLane Vec
}

func (k *kernel) begin(set *Set, verb string) {
	layout := "Batch"
	if k.striped {
		layout = "Striped"
	}
	k.Func = set.Func(fmt.Sprint(verb, layout, 8*k.size, set.Name), "cells, gains []uint32, stride int, rules []rule, steps []step")
	k.cells, k.gains, k.rules, k.stride = k.Base("cells"), k.Base("gains"), k.Base("rules"), k.Scale(k.Param("stride"), 4)
	if k.striped {
		k.ceiling = k.Fill(k.size, k.Constant(min(1<<(8*k.size), 1<<31)-1))
	}
	if k.striped && set == AVX2 {
		k.lastLane = k.Fill(4, k.Constant(map[int]int{1: 0x0f0f0f0f, 2: 0x0f0e0f0e, 4: 0x0f0e0d0c}[k.size]))
	}
}

func (k *kernel) forward(set *Set) *Func {
	k.begin(set, "forward")
	k.eachStep(func(step Int) {
		src, old, dst := k.column(k.cells, step.At(stepSrc)), k.column(k.cells, step.At(stepOld)), k.column(k.cells, step.At(stepDst))
		rule := k.rule(step)
		substitute, insert := k.cost(step, rule.At(ruleSubstitute)), k.cost(step, rule.At(ruleInsert))
		gain := k.column(k.gains, rule.At(ruleGains))

		srcTop := k.Load(src.At(0))
		dstTop := k.Apply(k.min, k.Apply(k.add, srcTop, insert), old.At(0))
		above, least := k.Copy(srcTop), k.Copy(dstTop)
		k.eachRow(1, func(row Int) {
			read := k.Apply(k.sub, k.Apply(k.add, above, substitute), gain.Element(row, 1))
			if k.striped {
				k.Assign(above, k.min, srcTop, src.Element(row, 1))
			} else {
				k.Reload(above, src.Element(row, 1))
			}
			inserted := k.Apply(k.min, k.Apply(k.add, above, insert), old.Element(row, 1))
			k.Store(k.Update(least, k.min, k.Apply(k.min, inserted, read)), dst.Element(row, 1))
		})
		if k.striped {
			k.Update(dstTop, k.min, k.carry(least, nil))
		}
		k.Store(dstTop, dst.At(0))
	})
	return k.Func
}

// loop lets each row fall from the one above by what the loop gains there. A
// striped kernel first goes through the rows to find what each lane passes on.
func (k *kernel) loop(set *Set) *Func {
	k.begin(set, "loop")
	k.eachStep(func(step Int) {
		dst, rule := k.column(k.cells, step.At(stepDst)), k.rule(step)
		substitute, gain := k.cost(step, rule.At(ruleSubstitute)), k.column(k.gains, rule.At(ruleGains))
		least := k.Load(dst.At(0))
		descend := func(row Int) (fall Vec) {
			gained := k.Load(gain.Element(row, 1))
			fall = k.Apply(k.sub, gained, k.Apply(k.min, gained, substitute))
			k.Update(k.Update(least, k.sub, fall), k.min, dst.Element(row, 1))
			return fall
		}
		if k.striped {
			falls := k.Zero()
			k.eachRow(1, func(row Int) { k.Update(falls, k.add, descend(row)) })
			k.Store(k.Assign(least, k.min, k.carry(least, &falls), dst.At(0)), dst.At(0))
		}
		k.eachRow(1, func(row Int) {
			descend(row)
			k.Store(least, dst.Element(row, 1))
		})
	})
	return k.Func
}

// settle goes row by row. A striped kernel starts again as long as one lane's last
// row lowers another's first, which is at most once a lane.
func (k *kernel) settle(set *Set) *Func {
	k.begin(set, "settle")
	again := k.Label()
	k.eachRow(0, func(row Int) {
		k.If(row, func() { k.eachStep(func(step Int) { k.read(step, row) }) })
		k.lowerEach(k.Label(), func(step Int) (Mem, Vec) {
			cost := k.Apply(k.add, k.cost(step, k.rule(step).At(ruleInsert)), k.column(k.cells, step.At(stepSrc)).Element(row, 1))
			return k.column(k.cells, step.At(stepDst)).Element(row, 1), cost
		})
	})
	if k.striped {
		k.lowerEach(again, func(step Int) (Mem, Vec) {
			dst := k.column(k.cells, step.At(stepDst))
			return dst.At(0), k.carry(k.Load(dst.Element(k.stride, 1).At(-k.Bytes)), nil)
		})
	}
	return k.Func
}

// read takes a step into one row from the row above.
func (k *kernel) read(step, row Int) {
	src, dst := k.column(k.cells, step.At(stepSrc)).Element(row, 1), k.column(k.cells, step.At(stepDst)).Element(row, 1)
	rule := k.rule(step)
	cost := k.Apply(k.add, k.cost(step, rule.At(ruleSubstitute)), src.At(-k.Bytes))
	k.Update(cost, k.sub, k.column(k.gains, rule.At(ruleGains)).Element(row, 1))
	k.Store(k.Update(k.Update(cost, k.min, dst.At(-k.Bytes)), k.min, dst), dst)
}

// lowerEach lowers a row to a cost for each step, and goes back to a label if any changed.
func (k *kernel) lowerEach(again Label, offer func(step Int) (row Mem, cost Vec)) {
	changed := k.Zero()
	k.eachStep(func(step Int) {
		row, cost := offer(step)
		before := k.Load(row)
		k.Store(k.Update(cost, k.min, before), row)
		k.Update(changed, Or, k.Apply(Xor, before, cost))
	})
	k.LoopIfAny(changed, again)
}

// carry returns, in each lane, the least last row of the lanes before it. If falls
// is not nil, a value drops by that much in each lane that it passes through. Both
// vectors are overwritten.
func (k *kernel) carry(last Vec, falls *Vec) Vec {
	pass := func(earlier Vec) {
		if falls != nil {
			earlier = k.Apply(k.sub, earlier, *falls)
		}
		k.Update(last, k.min, earlier)
	}
	for size := k.size; size < 16; size *= 2 {
		if pass(k.ShiftUp(size, last, k.ceiling)); falls != nil {
			k.Update(*falls, k.add, k.ShiftUp(size, *falls, k.Zero()))
		}
	}
	below := k.ceiling
	if k.Set == AVX2 {
		// Those shifts stay within the halves of a vector, so the last lane of the low
		// one is still to reach the high one.
		below = k.NewVec()
		k.Emit("VINSERTI128 $1, X%d, %v, %v", last, k.ceiling, below)
		pass(k.Apply(Shuffle, below, k.lastLane))
	}
	return k.ShiftUp(k.size, last, below)
}

// column returns the first row of the column whose number is at index.
func (k *kernel) column(base Int, index Mem) Int {
	return k.Address(base.Element(k.Times(k.Int32(index), k.stride), 1))
}

func (k *kernel) rule(step Int) Int {
	index := k.Int32(step.At(stepRule))
	return k.Address(k.rules.Element(k.Address(index.Element(index, 2)), ruleSize/3))
}

// cost returns the cost of an edit plus the weight of a step, in every lane.
func (k *kernel) cost(step Int, edit Mem) Vec {
	return k.Apply(k.add, k.Broadcast(k.size, edit), k.Broadcast(k.size, step.At(stepWeight)))
}

// eachRow runs body with the offset of each row from the given one on.
func (k *kernel) eachRow(first int, body func(row Int)) {
	k.For(first*k.Bytes, k.stride, k.Bytes, body)
}

func (k *kernel) eachStep(body func(step Int)) { k.Each("steps", stepSize, body) }
