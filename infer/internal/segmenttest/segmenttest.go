// Package segmenttest draws random patterns for the tests of segments and of their weights.
package segmenttest

import (
	"math/rand/v2"

	"github.com/glyphgram/glyphgram/sample"
)

// Chain returns a chain code of a few contours, some of them very short.
func Chain(random *rand.Rand) sample.String {
	var s sample.String
	for i := range 1 + random.IntN(3) {
		if i > 0 {
			s.Text = append(s.Text, sample.Separator)
		}
		s.Starts = append(s.Starts, sample.Node{X: random.Int32N(20) - 10, Y: random.Int32N(20) - 10})
		for range 1 + random.IntN(1<<random.IntN(6)) {
			s.Text = append(s.Text, "00012347"[random.IntN(8)])
		}
	}
	return s
}

// Text returns a string of letters from an alphabet.
func Text(random *rand.Rand, alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}
