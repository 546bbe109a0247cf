//go:build (amd64 || arm64) && !purego

package quantised

import "slices"

// inVectors is the form in assembly.
type inVectors struct {
	raise    func(largest *float32, values []float32)
	toBytes  func(dst []uint8, values []float32, factor *float32)
	multiply func(dst []float32, inputs *uint8, weights []int64, runs []Run, steps, biases []float32, step *float32, rows, dstDown, down int)
}

func (v inVectors) largest(values []float32) float32 {
	largest := float32(leastRange)
	v.raise(&largest, values)
	return largest
}

func (v inVectors) round(in *Inputs, values []float32, factor float32) {
	in.levels = slices.Grow(in.levels[:0], in.size)[:in.size]
	clear(in.levels)
	v.toBytes(in.levels[in.margin:], values, &factor)
}

// arrange puts each unit's weights for a group of terms side by side, two units to a word.
func (inVectors) arrange(table []int8, units int) []int64 {
	words := make([]int64, len(table)/(2*Group))
	for term := range len(table) / units {
		row, shift := table[term*units:][:units], term%Group*8
		for i, pairs := 0, words[term/Group*units/2:][:units/2]; i < len(pairs); i++ {
			pairs[i] |= (int64(uint8(row[2*i])) | int64(uint8(row[2*i+1]))<<32) << shift
		}
	}
	return words
}

func (v inVectors) apply(l *Layer, dst []float32, in *Inputs, w Windows) {
	v.multiply(dst, &in.levels[in.margin], l.weights, w.Runs, l.steps, l.biases, &in.step, w.Rows, w.DstDown, w.Down)
}
