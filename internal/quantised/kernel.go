package quantised

import "github.com/glyphgram/glyphgram/internal/kernel"

//go:generate go run -C ../../tools/kernelgen ./quantised ../../internal/quantised

type loops struct {
	raise func(largest *float32, values []float32)
	round func(dst []uint8, values []float32, factor *float32)
	// arrange lays out a table of weights for multiply.
	arrange  func(table []int8, units int) []int64
	multiply func(l *Layer, dst []float32, in *Inputs, w Windows)
}

var kernels = kernel.New(loops{raise, round, inLanes, multiplyInLanes})

func raise(largest *float32, values []float32) {
	best := *largest
	for _, v := range values {
		if v > best {
			best = v
		}
	}
	*largest = best
}

func round(dst []uint8, values []float32, factor *float32) {
	dst, f := dst[:len(values)], *factor
	for i, v := range values {
		dst[i] = uint8(max(0, int64(float32(v*f)+0.5)))
	}
}
