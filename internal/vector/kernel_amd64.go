//go:build !purego

package vector

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	kernels.Add(kernel.AVX2, loops{gatherAVX2, scatterAVX2, dotsAVX2, gateAVX2, addBytesAVX2, matMulAVX2})
	kernels.Add(kernel.AVX512, loops{gatherAVX512, scatterAVX512, dotsAVX512, gateAVX512, addBytesAVX512, matMulAVX512})
}
