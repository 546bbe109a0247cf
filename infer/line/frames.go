package line

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/internal/vector"
)

// frames holds the probability of each output in each frame.
type frames struct {
	probabilities []float64
	outputs       int
}

func (f *frames) len() int { return len(f.probabilities) / f.outputs }

func (f *frames) at(t int) []float64 { return f.probabilities[t*f.outputs:][:f.outputs] }

// softmax sets the frames from the sums of the last layer, whose units fill whole tiles.
func (f *frames) softmax(sums []float32, outputs int) {
	units := roundUp(outputs, vector.TileColumns)
	size := len(sums) / units * outputs
	f.probabilities, f.outputs = slices.Grow(f.probabilities[:0], size)[:size], outputs
	for t := range f.len() {
		frame, logits := f.at(t), sums[t*units:][:outputs]
		best, sum := slices.Max(logits), 0.0
		for i, logit := range logits {
			const lowest = -40 // so that no path is quite impossible
			frame[i] = exact.Exp(max(float64(logit-best), lowest))
			sum += frame[i]
		}
		scale(frame, 1/sum)
	}
}

func scale(values []float64, factor float64) {
	for i := range values {
		values[i] *= factor
	}
}

func total(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum
}
