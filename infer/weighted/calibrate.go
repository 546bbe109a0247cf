package weighted

import "math"

// A trial is the scores that a member gave to an example it had not seen.
type trial struct {
	scores []float32
	class  int
}

// usualSharpness is about what trials give on MNIST and Omniglot, by the number of
// examples in a class. It stands in for them where a class has none to spare.
func usualSharpness(examplesPerClass int) float64 {
	return min(0.8, 0.25*math.Pow(float64(examplesPerClass), 0.25))
}

// fitSharpness returns the factor for all scores, the inverse of a temperature,
// that best makes the winner's probability its chance of being right.
func fitSharpness(trials []trial, classes int, usual float64) float64 {
	var probabilities []float64
	loss := func(logSharpness float64) float64 {
		// The prior keeps a few trials, all of them right, from implying certainty.
		const priorWeight = 2
		sum := priorWeight * math.Pow(logSharpness-math.Log(usual), 2)
		for _, t := range trials {
			best := winner(t.scores[:classes])
			if best < 0 {
				continue
			}
			probabilities = softmax(probabilities, t.scores, math.Exp(logSharpness))
			chance := probabilities[best]
			if best != t.class {
				chance = 1 - chance
			}
			// The floor bounds the harm of a wrong label.
			sum -= math.Log(chance + 1e-6)
		}
		return sum
	}
	// A ternary search.
	low, high := -5.0, 2.0
	for high-low > 0.02 {
		if third := (high - low) / 3; loss(low+third) < loss(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return math.Exp((low + high) / 2)
}
