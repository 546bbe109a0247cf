//go:build !purego

package quantised

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	kernels.Add(kernel.NEON, loops{raiseNEON, roundNEON, inGroups, inVectors(multiplyNEON)})
	kernels.Add(kernel.DotProd, loops{raiseNEON, roundNEON, inGroups, inVectors(multiplyDotProd)})
}
