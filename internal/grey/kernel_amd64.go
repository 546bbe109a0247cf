//go:build !purego

package grey

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

//go:generate go run -C ../../tools/kernelgen ./grey -out ../../internal/grey/avx2_amd64.s -stubs ../../internal/grey/avx2_amd64.go -pkg grey

func init() {
	lumaRow.Add(kernel.AVX2, lumaRowInBlocks)
	interpolate.Add(kernel.AVX2, interpolateInBlocks)
}

func lumaRowInBlocks(dst, rgba []uint8) (opaque bool) {
	const block = 32
	blocks, rest := len(dst)/block, len(dst)&^(block-1)
	return lumaRowPortable(dst[rest:], rgba[4*rest:4*len(dst)]) &&
		(blocks == 0 || lumaAVX2(&dst[0], &rgba[0], blocks, redWeight|greenWeight<<8|blueWeight<<16))
}

func interpolateInBlocks(dst []uint8, g *image.Gray, from, step image.Point) {
	const block = 8
	// The assembly checks no bounds, and has places and offsets of 32 bits.
	const far = math.MaxInt32
	safe := image.Rect(0, 0, min((g.Rect.Dx()-1)*Unit, far), min((g.Rect.Dy()-1)*Unit, far))
	whole := len(dst) &^ (block - 1)
	if whole > 0 && from.In(safe) && from.Add(step.Mul(whole-1)).In(safe) && len(g.Pix) < far {
		interpolateAVX2(&dst[0], &g.Pix[0], whole/block, int32(g.Stride), int32(from.X), int32(from.Y), int32(step.X), int32(step.Y))
		dst, from = dst[whole:], from.Add(step.Mul(whole))
	}
	if len(dst) > 0 {
		interpolatePortable(dst, g, from, step)
	}
}
