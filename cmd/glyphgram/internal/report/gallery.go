package report

import (
	"cmp"
	"slices"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// What a gallery keeps at most, which bounds its memory.
const (
	perCell      = 24
	perRightCell = 8
	mostKept     = 8000
	mostSuspect  = 48
)

// A Gallery keeps the predictions worth showing. The zero value is empty.
type Gallery struct {
	cells    map[glyphgram.Outcome][]exhibit
	kept     int
	suspects []exhibit // most suspect first
}

// An exhibit is what a card needs of a prediction, whose ranking may be long.
type exhibit struct {
	item                source.Item
	outcome             glyphgram.Outcome
	sureness, suspicion float64
}

// Observe offers the gallery a prediction, which should rank every class.
func (g *Gallery) Observe(p glyphgram.Prediction) {
	if g.cells == nil {
		g.cells = map[glyphgram.Outcome][]exhibit{}
	}
	x, room := exhibit{p.Item, p.Outcome(), p.Sureness(), p.Suspicion()}, perRightCell
	if !p.Right() {
		g.suspects, room = keepSuspect(g.suspects, x, mostSuspect), perCell
	}
	// Past mostKept there is still room for a cell's first, lest late classes show nothing.
	held := g.cells[x.outcome]
	if g.kept < mostKept || len(held) == 0 && g.kept < 2*mostKept {
		g.cells[x.outcome] = keepSuspect(held, x, room)
		g.kept += len(g.cells[x.outcome]) - len(held)
	}
}

// bySuspicion puts the most suspect first, and among equals the surest.
func bySuspicion(a, b exhibit) int {
	return cmp.Or(cmp.Compare(b.suspicion, a.suspicion), cmp.Compare(b.sureness, a.sureness))
}

// keepSuspect adds x to a list of at most room exhibits, the most suspect first.
func keepSuspect(list []exhibit, x exhibit, room int) []exhibit {
	place, _ := slices.BinarySearchFunc(list, x, func(kept, x exhibit) int {
		return cmp.Or(bySuspicion(kept, x), -1)
	})
	list = slices.Insert(list, place, x)
	return list[:min(len(list), room)]
}
