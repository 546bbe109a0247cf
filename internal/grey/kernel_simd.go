//go:build (amd64 || arm64) && !purego

package grey

import "github.com/glyphgram/glyphgram/internal/kernel"

//go:generate go run -C ../../tools/kernelgen ./greyrows ../../internal/grey

// The assembly has the same names on both architectures.
func init() {
	for _, set := range []kernel.Set{kernel.AVX2, kernel.NEON} {
		lighten.Add(set, lightenInVectors)
		subtract.Add(set, subtractInVectors)
	}
}

// vectorPixels fill one vector of AVX2, or two of NEON.
const vectorPixels = 32

func lightenInVectors(dst, src []uint8) {
	whole := len(src) &^ (vectorPixels - 1)
	lightenVectors(dst[:whole], src[:whole])
	lightenPortable(dst[whole:], src[whole:])
}

func subtractInVectors(dst, src []uint8, flip, floor uint8) {
	whole := len(src) &^ (vectorPixels - 1)
	subtractVectors(dst[:whole], src[:whole], int(flip), int(floor))
	subtractPortable(dst[whole:], src[whole:], flip, floor)
}
