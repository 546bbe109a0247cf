package layout

import (
	"errors"
	"image"
	"slices"
)

// ErrCrowded is the error for glyphs on plain paper that cannot be told apart. [Options.Grid] divides them.
var ErrCrowded = errors.New("its glyphs run together, so state how many rows and columns they make")

// partCrowd cuts dense writing out again, nearer to the cores of its strokes, since blur joins their edges.
func (s *plainSheet) partCrowd(grain int, wanted func(*mark) bool) {
	const (
		mostCover  = 0.28 // of the writing's bounds
		edgeShare  = 0.6  // of the pen's strength
		leastCrowd = 50   // marks
	)
	var bounds image.Rectangle
	for _, m := range s.marks {
		if s.isStroke(m) {
			bounds = bounds.Union(s.toLevel.box(m.box))
		}
	}
	if float64(s.strokeArea(s.marks)) > mostCover*float64(bounds.Dx()*bounds.Dy()) {
		s.cut(max(grain, int(edgeShare*float64(s.pen))), s.strength.Rect, wanted)
		s.isCrowded = len(s.marks) >= leastCrowd
	}
}

// isMuddled reports whether a crowd has failed to fall into rows and columns that hold all its ink, and no glyphs in pairs.
func (s *plainSheet) isMuddled() bool {
	const leastKept = 0.95
	if !s.isCrowded {
		return false
	}
	return len(s.rows) == 0 || s.isRagged() || s.isPacked && s.hasDoubleColumn() ||
		float64(s.strokeArea(s.marksInRows())) < leastKept*float64(s.strokeArea(s.marks))
}

// hasDoubleColumn reports whether the items of some column are mostly far wider than those of the usual one.
func (s *plainSheet) hasDoubleColumn() bool {
	const mostWider = 1.7
	columns, items := make([]int, len(s.rows[0])), make([]int, len(s.rows))
	for column := range columns {
		for i, r := range s.rows {
			items[i] = r[column].box.Dx()
		}
		columns[column] = median(items)
	}
	return float64(slices.Max(columns)) > mostWider*float64(median(columns))
}

func (s *plainSheet) marksInRows() (marks []*mark) {
	for _, c := range slices.Concat(s.rows...) {
		marks = append(marks, c.marks...)
	}
	return marks
}

func (w *writing) strokeArea(marks []*mark) (area int) {
	for _, m := range marks {
		if w.isStroke(m) {
			area += m.area
		}
	}
	return area
}
