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
	lighten.Add(kernel.AVX2, lightenInBlocks)
	subtract.Add(kernel.AVX2, subtractInBlocks)
	interpolate.Add(kernel.AVX2, interpolateInBlocks)
}

// wholeBlocks returns how many blocks of 32 pixels there are in n, and where the rest begins.
func wholeBlocks(n int) (blocks, rest int) { return n / 32, n &^ 31 }

func lumaRowInBlocks(dst, rgba []uint8) (opaque bool) {
	blocks, rest := wholeBlocks(len(dst))
	return lumaRowPortable(dst[rest:], rgba[4*rest:4*len(dst)]) &&
		(blocks == 0 || lumaAVX2(&dst[0], &rgba[0], blocks, redWeight|greenWeight<<8|blueWeight<<16))
}

func lightenInBlocks(dst, src []uint8) {
	dst = dst[:len(src)]
	blocks, rest := wholeBlocks(len(src))
	if blocks > 0 {
		lightenAVX2(&dst[0], &src[0], blocks)
	}
	lightenPortable(dst[rest:], src[rest:])
}

func subtractInBlocks(dst, src []uint8, flip, floor uint8) {
	dst = dst[:len(src)]
	blocks, rest := wholeBlocks(len(src))
	if blocks > 0 {
		subtractAVX2(&dst[0], &src[0], blocks, flip, floor)
	}
	subtractPortable(dst[rest:], src[rest:], flip, floor)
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
