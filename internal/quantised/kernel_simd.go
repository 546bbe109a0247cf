//go:build (amd64 || arm64) && !purego

package quantised

// inGroups puts each unit's weights for a group of terms side by side, two units to a word.
func inGroups(table []int8, units int) []int64 {
	words := make([]int64, len(table)/(2*Group))
	for term := range len(table) / units {
		row, shift := table[term*units:][:units], term%Group*8
		for i, pairs := 0, words[term/Group*units/2:][:units/2]; i < len(pairs); i++ {
			pairs[i] |= (int64(uint8(row[2*i])) | int64(uint8(row[2*i+1]))<<32) << shift
		}
	}
	return words
}

type assembly func(dst []float32, inputs *uint8, weights []int64, runs []Run, steps, biases []float32, step *float32, rows, dstDown, down int)

func inVectors(multiply assembly) func(*Layer, []float32, *Inputs, Windows) {
	return func(l *Layer, dst []float32, in *Inputs, w Windows) {
		multiply(dst, &in.levels[in.margin], l.weights, w.Runs, l.steps, l.biases, &in.step, w.Rows, w.DstDown, w.Down)
	}
}
