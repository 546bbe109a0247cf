//go:build !purego

package vector

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	kernels.Add(kernel.NEON, loops{gatherNEON, scatterNEON, dotsNEON, gateNEON, addBytesNEON, matMulNEON})
}
