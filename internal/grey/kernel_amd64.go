//go:build !purego

package grey

import "github.com/glyphgram/glyphgram/internal/kernel"

//go:generate go run -C ../../tools/kernelgen ./grey -out ../../internal/grey/avx2_amd64.s -stubs ../../internal/grey/avx2_amd64.go -pkg grey

func init() {
	lumaRow.Add(kernel.AVX2, lumaRowInBlocks)
	lighten.Add(kernel.AVX2, lightenInBlocks)
	subtract.Add(kernel.AVX2, subtractInBlocks)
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
