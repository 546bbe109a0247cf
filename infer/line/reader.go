package line

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/quantised"
	"github.com/glyphgram/glyphgram/sample"
)

// A Reader holds the frames of one line, and serves one goroutine at a time.
type Reader struct {
	model       *Model
	activations activations
	frames      frames
	search      search
}

// NewReader returns a reader that has no line yet.
func (m *Model) NewReader() *Reader { return &Reader{model: m} }

// blankOdds makes up for a network's habit of passing over a glyph that is stranger than
// those that it learned. It was chosen on the ORAND training cheques.
const blankOdds = 0.5

// Scan runs the network along a line. The other methods speak of the last line scanned,
// and take it to be of known classes. Scan returns the probability that it is not, and
// otherwise that it is empty.
//
// If allowed is not nil, only those classes count as known. What the others have goes
// to the allowed ones that look like them, where any do.
func (r *Reader) Scan(line sample.Line, allowed []bool) (unknown, empty float64) {
	// The network takes whole tiles, and the last may have nothing but margin in it.
	const tile = frameColumns * quantised.TileRows * sample.LineColumn
	if whole := len(line) / tile * tile; whole > tile && slices.Max(line[whole-sample.LineColumn:]) == 0 {
		line = line[:whole]
	}
	r.frames.softmax(r.activations.run(r.model.rounded(), line), r.model.outputs())
	empty = 1
	for t := range r.frames.len() {
		frame := r.frames.at(t)
		if allowed != nil {
			restrict(frame, allowed)
		}
		// Writing of no class shows in a run of frames, which are far from independent.
		unknown, frame[noClass] = max(unknown, frame[noClass]), 0
		empty *= frame[blank] / total(frame)
		frame[blank] *= blankOdds
		scale(frame, 1/total(frame))
	}
	return unknown, empty
}

// Rivals returns, in the memory of dst, the probability of each class for glyph i of a text.
func (r *Reader) Rivals(dst []float64, text []Glyph, i int) []float64 {
	dst = append(dst[:0], make([]float64, len(r.model.classes))...)
	first, last := r.reach(text, i)
	for t := first; t <= last; t++ {
		for class, p := range r.frames.at(t)[firstClass:] {
			dst[class] += p
		}
	}
	scale(dst, 1/max(1, total(dst)))
	return dst
}

// reach returns the frames that speak of glyph i alone.
func (r *Reader) reach(text []Glyph, i int) (first, last int) {
	first, last = max(text[i].frame-1, 0), min(text[i].frame+1, r.frames.len()-1)
	if i > 0 {
		first = max(first, min(text[i].frame, text[i-1].frame+2))
	}
	if i+1 < len(text) {
		last = min(last, max(text[i].frame, text[i+1].frame-2))
	}
	return first, last
}

// Surprise is the prior odds that writing breaks the rule that it is said to keep.
const Surprise = 0.05

func restrict(frame []float64, allowed []bool) {
	classes, all := frame[firstClass:], total(frame[firstClass:])
	for class := range classes {
		if !allowed[class] {
			classes[class] = 0
		}
	}
	kept := total(classes)
	scale(classes, all/(kept+float64(Surprise*(all-kept))))
	frame[noClass] += max(0, all-total(classes))
}
