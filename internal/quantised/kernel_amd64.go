//go:build !purego

package quantised

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	kernels.Add(kernel.AVX2, inVectors{raiseAVX2, toBytesAVX2, multiplyAVX2})
	kernels.Add(kernel.VNNI, inVectors{raiseAVX512, toBytesAVX512, multiplyVNNI})
}
