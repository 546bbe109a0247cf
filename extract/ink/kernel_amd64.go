//go:build amd64 && !purego

package ink

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../internal/kernelgen ./ink -out ../../extract/ink/avx2_amd64.s -stubs ../../extract/ink/avx2_amd64.go -pkg ink

const blockSize = 32

func lumaRow(dst, rgba []uint8) (opaque bool) {
	blocks := len(dst) / blockSize
	if !cpu.X86.HasAVX2 || blocks == 0 {
		return lumaRowPortable(dst, rgba)
	}
	rest := rgba[4*blocks*blockSize : 4*len(dst)]
	return lumaAVX2(&dst[0], &rgba[0], blocks, redWeight|greenWeight<<8|blueWeight<<16) &&
		lumaRowPortable(dst[blocks*blockSize:], rest)
}

func lighten(dst, src []uint8) {
	dst, done := dst[:len(src)], 0
	if blocks := len(src) / blockSize; cpu.X86.HasAVX2 && blocks > 0 {
		lightenAVX2(&dst[0], &src[0], blocks)
		done = blocks * blockSize
	}
	lightenPortable(dst[done:], src[done:])
}
