// Package report makes a self-contained HTML page of an evaluation.
package report

import (
	"cmp"
	"slices"

	"github.com/glyphgram/glyphgram"
)

// What a page shows at most. With pictureBytes, these keep it under 5 MB, and
// bound the memory for collecting it.
const (
	perCell       = 24
	perRightCell  = 8
	mostKept      = 8000
	mostConfident = 48
)

// A Gallery keeps the predictions worth showing. The zero value is empty.
type Gallery struct {
	cells     map[glyphgram.Outcome][]glyphgram.Prediction
	kept      int
	confident []glyphgram.Prediction // mistakes, surest first
}

// Observe offers the gallery a prediction.
func (g *Gallery) Observe(p glyphgram.Prediction) {
	if g.cells == nil {
		g.cells = map[glyphgram.Outcome][]glyphgram.Prediction{}
	}
	outcome, room := glyphgram.Outcome{Actual: p.Item.Label, Predicted: p.Label}, perCell
	if p.Right() {
		room = perRightCell
	}
	// Past mostKept there is still room for a cell's first, lest late classes show nothing.
	if held := len(g.cells[outcome]); held < room && (g.kept < mostKept || held == 0 && g.kept < 2*mostKept) {
		g.cells[outcome] = append(g.cells[outcome], p)
		g.kept++
	}
	if !p.Right() && p.Undecided == "" {
		place, _ := slices.BinarySearchFunc(g.confident, p.Sureness(), func(kept glyphgram.Prediction, sureness float64) int {
			return cmp.Or(cmp.Compare(sureness, kept.Sureness()), -1)
		})
		g.confident = slices.Insert(g.confident, place, p)
		g.confident = g.confident[:min(len(g.confident), mostConfident)]
	}
}
