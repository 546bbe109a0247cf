//go:build !purego

package vector

import "github.com/glyphgram/glyphgram/internal/kernel"

func init() {
	matMul.Add(kernel.AVX2, matMulAVX2)
	matMul.Add(kernel.AVX512, matMulAVX512)
}
