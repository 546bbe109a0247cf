//go:build (amd64 || arm64) && !purego

package strip

import "github.com/glyphgram/glyphgram/internal/kernel"

//go:generate go run -C ../../tools/kernelgen ./strip ../../extract/strip

// The assembly has the same names on both architectures.
func init() {
	for _, set := range []kernel.Set{kernel.AVX2, kernel.NEON} {
		roots.Add(set, rootsInVectors)
		sumWindows.Add(set, sumWindowsInVectors)
	}
}
