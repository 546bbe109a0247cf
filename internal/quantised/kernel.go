package quantised

import "github.com/glyphgram/glyphgram/internal/kernel"

//go:generate go run -C ../../tools/kernelgen ./quantised ../../internal/quantised

// A form keeps inputs and weights in its own way.
type form interface {
	// largest returns the greatest value, or leastRange if that is more.
	largest(values []float32) float32
	// round keeps the whole numbers nearest to the values times a factor, or zero if that is more.
	round(in *Inputs, values []float32, factor float32)
	arrange(table []int8, units int) []int64
	apply(l *Layer, dst []float32, in *Inputs, w Windows)
}

var kernels = kernel.New[form](inLanes{})
