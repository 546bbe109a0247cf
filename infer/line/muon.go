package line

import (
	"math"

	"github.com/glyphgram/glyphgram/internal/vector"
)

// An optimiser moves the weights of one layer by Muon (Jordan and others): along the
// orthogonal matrix nearest to their momentum. Every direction then learns at the same
// pace, so the network needs no normalising layers.
type optimiser struct {
	layer      *layer
	momentum   []float32
	step, next []float32
	gram, poly []float32
	transposed vector.Matrix // the weights, for the backward pass
}

const (
	momentumKept = 0.92
	weightDecay  = 0.03
	// maxBlock is the most columns made orthogonal together, which bounds the cost of many classes.
	maxBlock = 160
)

func newOptimiser(l *layer) *optimiser {
	buffer := func(size int) []float32 { return make([]float32, size) }
	return &optimiser{
		layer: l, momentum: buffer(l.size()), step: buffer(l.size()), next: buffer(l.size()),
		gram: buffer(maxBlock * maxBlock), poly: buffer(maxBlock * maxBlock),
		transposed: l.rowsOf(l.weights, 0, l.inputs()).Transposed().CopyTo(buffer(l.size())),
	}
}

// descend takes a step against a gradient, which it overwrites.
func (o *optimiser) descend(gradient []float32, rate float32) {
	l := o.layer
	for i, slope := range gradient {
		o.momentum[i] = flushed(float32(momentumKept*o.momentum[i]) + slope)
		gradient[i] = float32(momentumKept*o.momentum[i]) + slope // Nesterov's look ahead
	}
	kept := 1 - float32(rate*weightDecay)
	for first := 0; first < l.hiddenUnits; first += maxBlock {
		block := vector.Dense(gradient, l.hiddenUnits)
		block.Data, block.Columns = block.Data[first:], min(maxBlock, l.hiddenUnits-first)
		step := o.orthogonal(block.CopyTo(o.step))
		for i := range step.Rows {
			weights := l.weights[i*l.hiddenUnits+first:][:step.Columns]
			for j, change := range step.Data[i*step.Columns:][:step.Columns] {
				weights[j] = flushed(float32(kept*weights[j]) - float32(rate*change))
			}
		}
	}
	l.rowsOf(l.weights, 0, l.inputs()).Transposed().CopyTo(o.transposed.Data)
}

// flushed keeps what only decays, as a dead unit's numbers do, from the slow subnormal range.
func flushed(v float32) float32 {
	const tiny = 1e-8
	if float32(v*v) < tiny*tiny {
		return 0
	}
	return v
}

// orthogonal brings the singular values of x near 1, by Newton-Schulz iteration.
func (o *optimiser) orthogonal(x vector.Matrix) vector.Matrix {
	const rounds, linear, cubic, quintic = 5, 3.4445, -4.7750, 2.0315
	squares := 1e-12
	for _, v := range x.Data {
		squares += float64(v * v)
	}
	scaleTo(x.Data, x.Data, float32(1/math.Sqrt(squares)))
	n := x.Columns
	gram, poly, next := vector.Dense(o.gram[:n*n], n), vector.Dense(o.poly[:n*n], n), vector.Dense(o.next[:len(x.Data)], n)
	for range rounds {
		clear(gram.Data)
		vector.MatMul(gram, x.Transposed(), x)
		scaleTo(poly.Data, gram.Data, cubic/quintic)
		vector.MatMul(poly, gram, gram)
		scaleTo(poly.Data, poly.Data, quintic)
		for i := range n {
			poly.Data[i*n+i] += linear
		}
		clear(next.Data)
		vector.MatMul(next, x, poly)
		x, next = next, x
	}
	return x
}

func scaleTo(dst, src []float32, factor float32) {
	for i, v := range src {
		dst[i] = factor * v
	}
}
