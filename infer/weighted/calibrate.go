package weighted

import "github.com/glyphgram/glyphgram/internal/exact"

// A trial is the scores that the network gave to an example it had not seen.
type trial struct {
	scores        []float32
	sample, class int
}

// usualTemperature is about what trials give on MNIST, EMNIST and Omniglot, by the
// number of examples in a class. It stands in for them where a class has none to spare.
func usualTemperature(examplesPerClass int) float64 {
	return max(1.25, 7/exact.Pow(float64(max(1, examplesPerClass)), 0.25))
}

// fitTemperature returns the divisor of all scores that best makes the winner's
// probability its chance of being right.
func fitTemperature(trials []trial, classes int, usual float64) float64 {
	var probabilities []float64
	loss := func(logTemperature float64) float64 {
		// The prior keeps a few trials, all of them right, from implying certainty.
		const priorWeight = 2
		away := logTemperature - exact.Log(usual)
		sum := float64(priorWeight * away * away)
		for _, t := range trials {
			best := winner(t.scores[:classes])
			if best < 0 {
				continue
			}
			probabilities = softmax(probabilities, t.scores, exact.Exp(-logTemperature))
			chance := probabilities[best]
			if best != t.class {
				chance = 1 - chance
			}
			// The floor bounds the harm of a wrong label.
			sum -= exact.Log(chance + 1e-6)
		}
		return sum
	}
	// A ternary search.
	low, high := -2.0, 5.0
	for high-low > 0.02 {
		if third := (high - low) / 3; loss(low+third) < loss(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return exact.Exp((low + high) / 2)
}
