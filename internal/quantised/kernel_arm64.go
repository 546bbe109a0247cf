//go:build !purego

package quantised

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	kernels.Add(kernel.NEON, inVectors{raiseNEON, toBytesNEON, multiplyNEON})
	kernels.Add(kernel.DotProd, inVectors{raiseNEON, toBytesNEON, multiplyDotProd})
}
