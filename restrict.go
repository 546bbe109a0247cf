package glyphgram

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
)

// roundingError is more than probabilities that make a whole can fall short of 1.
const roundingError = 1e-13

// restrict makes a verdict what it is once the excluded classes are known to be wrong.
func restrict(verdict *infer.Verdict, excluded []bool, scale infer.Scale) {
	var best, hopeless float64
	if scale == infer.Probability {
		hopeless = condition(verdict.Scores, excluded)
		best = max(slices.Max(verdict.Scores), hopeless)
	} else {
		hopeless = math.Inf(1)
		for class, out := range excluded {
			if out {
				verdict.Scores[class] = hopeless
			}
		}
		best = slices.Min(verdict.Scores)
	}
	stands := verdict.Class != infer.Tie && (verdict.Class < 0 || !excluded[verdict.Class])
	if stands {
		return
	}
	first := slices.Index(verdict.Scores, best)
	switch {
	case best == hopeless:
		verdict.Class = infer.NoClass
	case slices.Contains(verdict.Scores[first+1:], best):
		verdict.Class = infer.Tie
	default:
		verdict.Class = first
	}
}

// condition shares the probability of the excluded classes among the others and
// "no class", in proportion, and returns what "no class" then has.
func condition(probabilities []float64, excluded []bool) (noClass float64) {
	noClass, kept := 1.0, 0.0
	for class, p := range probabilities {
		noClass -= p
		if excluded[class] {
			probabilities[class] = 0
		}
		kept += probabilities[class]
	}
	if kept == 0 {
		return 1
	}
	if noClass < roundingError {
		noClass = 0
	}
	for class := range probabilities {
		probabilities[class] /= kept + noClass
	}
	return noClass / (kept + noClass)
}
