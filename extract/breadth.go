package extract

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A surveyor measures how far ink spreads sideways.
type surveyor struct {
	columns    bitmap.Bitmap // one row, inked where any row of the picture is
	components bitmap.Components
	tall       []image.Rectangle
}

const (
	// A part is tall if it has this share of the tallest one's height, and so many
	// times the width of its own stroke, which a dot or a dash has not.
	tallShare   = 0.6
	tallStrokes = 2
)

// breadth is as sample.Pose.Breadth says.
func (s *surveyor) breadth(b *bitmap.Bitmap) float32 {
	if !s.hasBlankColumns(b) {
		return 0
	}
	s.components.MaxRuns, s.tall = maxRuns, s.tall[:0]
	parts, tallest := s.components.Find(b), 0
	for _, part := range parts {
		tallest = max(tallest, part.Box.Dy())
	}
	for _, part := range parts {
		if float64(part.Box.Dy()) >= max(tallShare*float64(tallest), tallStrokes*part.StrokeWidth()) {
			s.tall = append(s.tall, part.Box)
		}
	}
	slices.SortFunc(s.tall, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	var all image.Rectangle
	gap := 0
	for _, box := range s.tall {
		if !all.Empty() {
			gap = max(gap, box.Min.X-all.Max.X)
		}
		all = all.Union(box)
	}
	if gap == 0 {
		return 0
	}
	return float32(all.Dx()+gap) / float32(b.InkBounds().Dy())
}

// hasBlankColumns spares most glyphs the search for their parts.
func (s *surveyor) hasBlankColumns(b *bitmap.Bitmap) bool {
	s.columns.Reset(b.Width, 1)
	columns := s.columns.Words
	for y := range b.Height {
		for i, word := range b.Row(y) {
			columns[i] |= word
		}
	}
	runs := 0
	for range s.columns.Runs(0) {
		runs++
	}
	return runs > 1
}
