//go:build !purego

package quantised

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	kernels.Add(kernel.AVX2, loops{raiseAVX2, roundAVX2, inGroups, inVectors(multiplyAVX2)})
	kernels.Add(kernel.VNNI, loops{raiseAVX512, roundAVX512, inGroups, inVectors(multiplyVNNI)})
}
