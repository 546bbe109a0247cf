package strip

import (
	"math"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

var (
	roots      = kernel.New(rootsPortable)
	sumWindows = kernel.New(sumWindowsPortable)
)

// rootsPortable sets values, which come in eights, to the square roots of their products with a factor.
func rootsPortable(values []float32, factor *float32) {
	for i := 0; i+8 <= len(values); i += 8 {
		if v := (*[8]float32)(values[i:]); v[0]+v[1]+v[2]+v[3]+v[4]+v[5]+v[6]+v[7] > 0 {
			for j, value := range v {
				v[j] = float32(math.Sqrt(float64(value * *factor)))
			}
		}
	}
}

// windowUnit divides the length of a window.
const windowUnit = 32

// sumWindowsPortable sets dst to the sum of the parts of a table, as long as dst, that begin at starts.
func sumWindowsPortable(dst, table []float32, starts []int32) {
	for at := 0; at < len(dst); at += 8 {
		var a, b, c, d, e, f, g, h float32
		for _, start := range starts {
			first := at + int(start)
			w := table[first : first+8 : first+8]
			a, b, c, d, e, f, g, h = a+w[0], b+w[1], c+w[2], d+w[3], e+w[4], f+w[5], g+w[6], h+w[7]
		}
		*(*[8]float32)(dst[at:]) = [8]float32{a, b, c, d, e, f, g, h}
	}
}
