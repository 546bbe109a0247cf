//go:build amd64 && !purego

package grey

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../tools/kernelgen ./grey -out ../../internal/grey/avx2_amd64.s -stubs ../../internal/grey/avx2_amd64.go -pkg grey

// wholeBlocks returns how many blocks of 32 pixels the vector kernels can take
// from n, and where the rest begins.
func wholeBlocks(n int) (blocks, rest int) {
	if !cpu.X86.HasAVX2 {
		return 0, 0
	}
	return n / 32, n &^ 31
}

func lumaRow(dst, rgba []uint8) (opaque bool) {
	blocks, rest := wholeBlocks(len(dst))
	return lumaRowPortable(dst[rest:], rgba[4*rest:4*len(dst)]) &&
		(blocks == 0 || lumaAVX2(&dst[0], &rgba[0], blocks, redWeight|greenWeight<<8|blueWeight<<16))
}

func lighten(dst, src []uint8) {
	dst = dst[:len(src)]
	blocks, rest := wholeBlocks(len(src))
	if blocks > 0 {
		lightenAVX2(&dst[0], &src[0], blocks)
	}
	lightenPortable(dst[rest:], src[rest:])
}

func subtract(dst, src []uint8, flip, floor uint8) {
	dst = dst[:len(src)]
	blocks, rest := wholeBlocks(len(src))
	if blocks > 0 {
		subtractAVX2(&dst[0], &src[0], blocks, flip, floor)
	}
	subtractPortable(dst[rest:], src[rest:], flip, floor)
}
