package glyphgram

import (
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/infer/line"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// suspect revises the probability that a line has writing of no known class, such as a letter in a
// number, which the line part tends to pass over or to take for the nearest class. An odd glyph
// tells much where all the others are plain, and little in a hand whose glyphs touch or are odd too.
func (s *secondLook) suspect(divider *strip.Divider, pieces []strip.Piece, text []line.Glyph, unknown float64) float64 {
	// These were chosen on the ORAND training cheques, and on lines of NIST's and EMNIST's training glyphs.
	const (
		worthAsking = 0.002
		inPlainHand = 9  // multiplies the odds,
		forEachOdd  = 30 // and each further odd glyph divides them
		floor       = 0.01
	)
	if unknown < worthAsking || len(text) < 2 {
		return unknown
	}
	// A glyph's oddness is the glyph part's probability that it is not what was read. One that cannot be
	// looked at counts as 1 among the others, and ink that was not read at all is the oddest.
	var oddest, others float64
	odds := func(oddness float64) float64 {
		return inPlainHand * unknown / (1 - unknown) * math.Sqrt((oddness+floor)/(1-oddness+floor)) / exact.Pow(forEachOdd, others)
	}
	if divider.HasUnread() {
		oddest = 1
	}
	for i, piece := range pieces {
		if !piece.Alone && s.classes[text[i].Class] >= 0 {
			others++
		}
	}
	// Most lines are cleared before any glyph is looked at.
	for i := 0; i < len(pieces) && odds(1) > unknown; i++ {
		class := s.classes[text[i].Class]
		if !pieces[i].Alone || class < 0 {
			continue
		}
		if glyph := divider.Ink(i); isFramed(glyph) {
			others++
		} else if scores := s.classify(glyph); scores != nil {
			oddest, others = max(oddest, 1-scores[class]), others+min(oddest, 1-scores[class])
		}
	}
	return max(unknown, 1-1/(1+odds(oddest)))
}

// isFramed reports whether a glyph's ink seems to include the box that it is written in.
func isFramed(glyph *bitmap.Bitmap) bool {
	const nearly = 0.85
	hasBar := func(top, bottom int) (found bool) {
		for y := top; y < bottom && !found; y++ {
			found = float64(glyph.CountRun(y, 0, glyph.Width)) >= nearly*float64(max(glyph.Width, glyph.Height))
		}
		return found
	}
	return hasBar(0, glyph.Height/4) && hasBar(glyph.Height*3/4, glyph.Height)
}
