//go:build !purego

package trellis

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	single := inVectors(16, true, [...]loops{
		{forwardStriped8NEON, loopStriped8NEON, settleStriped8NEON},
		{forwardStriped16NEON, loopStriped16NEON, settleStriped16NEON},
		{forwardStriped32NEON, loopStriped32NEON, settleStriped32NEON},
	})
	batch := inVectors(16, false, [...]loops{
		{forwardBatch8NEON, loopBatch8NEON, settleBatch8NEON},
		{forwardBatch16NEON, loopBatch16NEON, settleBatch16NEON},
		{forwardBatch32NEON, loopBatch32NEON, settleBatch32NEON},
	})
	kernels.Add(kernel.NEON, kernelSet{batch, single})
}
