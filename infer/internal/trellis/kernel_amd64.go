//go:build !purego

package trellis

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	single := inVectors(32, true, [...]loops{
		{forwardStriped8AVX2, loopStriped8AVX2, settleStriped8AVX2},
		{forwardStriped16AVX2, loopStriped16AVX2, settleStriped16AVX2},
		{forwardStriped32AVX2, loopStriped32AVX2, settleStriped32AVX2},
	})
	batch := inVectors(32, false, [...]loops{
		{forwardBatch8AVX2, loopBatch8AVX2, settleBatch8AVX2},
		{forwardBatch16AVX2, loopBatch16AVX2, settleBatch16AVX2},
		{forwardBatch32AVX2, loopBatch32AVX2, settleBatch32AVX2},
	})
	double := inVectors(64, false, [...]loops{
		{forwardBatch8AVX512, loopBatch8AVX512, settleBatch8AVX512},
		{forwardBatch16AVX512, loopBatch16AVX512, settleBatch16AVX512},
		{forwardBatch32AVX512, loopBatch32AVX512, settleBatch32AVX512},
	})
	for i := range double {
		double[i].half = batch[i]
	}
	kernels.Add(kernel.AVX2, kernelSet{batch, single})
	kernels.Add(kernel.AVX512, kernelSet{double, single})
}
