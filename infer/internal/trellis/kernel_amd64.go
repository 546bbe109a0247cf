//go:build amd64 && !purego

package trellis

import (
	"math"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../../../tools/kernelgen ./trellis -out ../../infer/internal/trellis/avx2_amd64.s

var kernels = chooseKernels()

func chooseKernels() kernelSet {
	if !cpu.X86.HasAVX2 {
		return portable
	}
	return kernelSet{
		batch: []*kernel{
			{8, 32, false, math.MaxUint8, forwardBatch8, loopBatch8, settleBatch8},
			{16, 16, false, math.MaxUint16, forwardBatch16, loopBatch16, settleBatch16},
		},
		single: []*kernel{
			{8, 32, true, math.MaxUint8, forwardStriped8, loopStriped8, settleStriped8},
			{16, 16, true, math.MaxUint16, forwardStriped16, loopStriped16, settleStriped16},
			{32, 8, true, wideCeiling, forwardStriped32, loopStriped32, settleStriped32},
		},
	}
}

//go:noescape
func forwardBatch8(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func loopBatch8(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func settleBatch8(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func forwardBatch16(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func loopBatch16(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func settleBatch16(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func forwardStriped8(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func loopStriped8(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func settleStriped8(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func forwardStriped16(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func loopStriped16(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func settleStriped16(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func forwardStriped32(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func loopStriped32(cells, gains []uint32, stride int, rules []rule, steps []step)

//go:noescape
func settleStriped32(cells, gains []uint32, stride int, rules []rule, steps []step)
