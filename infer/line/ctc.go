package line

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/sample"
)

// A state is a place in a text with a blank before, between and after its glyphs.
type state struct {
	output      int
	first, last int // the frames that may be in it
}

// An aligner sums over all the ways to lay a text on the frames, by the
// forward-backward algorithm.
type aligner struct {
	states []state
	// forward holds a row of states for each frame, scaled to add up to 1.
	forward, backward []float64
}

// setText lists the states of a text.
func (a *aligner) setText(text []sample.Target, classes []string, frameCount int) {
	a.states = append(a.states[:0], state{blank, 0, frameCount})
	for _, target := range text {
		glyph := state{noClass, 0, frameCount}
		if target.Right > target.Left {
			glyph.first, glyph.last = int(max(0, target.Left)/frameColumns), int(max(0, target.Right)/frameColumns)
		}
		if class, known := slices.BinarySearch(classes, target.Label); known {
			glyph.output = firstClass + class
		}
		a.states = append(a.states, glyph, a.states[0])
	}
}

// follows reports whether state s can come straight after the glyph before it.
func (a *aligner) follows(s int) bool {
	return s >= 2 && s < len(a.states) && a.states[s].output != a.states[s-2].output
}

func (a *aligner) emission(frame []float64, t, s int) float64 {
	if state := a.states[s]; t >= state.first && t <= state.last {
		return frame[state.output]
	}
	return 0
}

// sumForward returns the logarithm of the text's probability, unless the frames have no room for it.
func (a *aligner) sumForward(f *frames) (logProbability float64, fits bool) {
	n := len(a.states)
	a.forward = slices.Grow(a.forward[:0], (f.len()+1)*n)[:(f.len()+1)*n]
	before := a.forward[:n]
	clear(before)
	before[0] = 1
	for t := range f.len() {
		row := a.forward[(t+1)*n:][:n]
		for s := range row {
			ways := before[s]
			if s > 0 {
				ways += before[s-1]
			}
			if a.follows(s) {
				ways += before[s-2]
			}
			row[s] = ways * a.emission(f.at(t), t, s)
		}
		if t == f.len()-1 {
			clear(row[:max(0, n-2)])
		}
		sum := total(row)
		if sum < leastShare {
			return 0, false
		}
		scale(row, 1/sum)
		logProbability, before = logProbability+exact.Log(sum), row
	}
	return logProbability, true
}

// leastShare is near the least number that can be divided by.
const leastShare = 1e-290

// gradient follows sumForward, and sets the slope of the loss, times a weight, for each output of each frame.
func (a *aligner) gradient(dst *plane, f *frames, weight float64) {
	n := len(a.states)
	a.backward = slices.Grow(a.backward[:0], n+1)[:n+1]
	ahead := a.backward
	clear(ahead)
	ahead[n-1], ahead[max(0, n-2)] = 1, 1
	for t := f.len() - 1; t >= 0; t-- {
		shares, slopes := a.forward[(t+1)*n:][:n], dst.values()[t*dst.columnSize:]
		for s := range shares {
			shares[s] *= ahead[s]
			ahead[s] *= a.emission(f.at(t), t, s)
		}
		if sum := total(shares); sum >= leastShare {
			for output, p := range f.at(t) {
				slopes[output] = float32(weight * p)
			}
			for s, share := range shares {
				slopes[a.states[s].output] -= float32(weight * share / sum)
			}
		}
		for s := range n {
			if ahead[s] += ahead[s+1]; a.follows(s + 2) {
				ahead[s] += ahead[s+2]
			}
		}
		scale(ahead, 1/max(total(ahead), leastShare))
	}
	// Slopes this small teach nothing, and would slow the processor once they underflow.
	const negligible = 1e-6
	for i, slope := range dst.values() {
		if slope > -negligible && slope < negligible {
			dst.values()[i] = 0
		}
	}
}
