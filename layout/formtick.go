package layout

import (
	"image"

	"github.com/glyphgram/glyphgram/internal/exact"
)

// ticked returns how sure it is that a tick box is marked. A tick, a cross and a filling all
// span the middle of the box. A dot, a ring round the box and a line that passes through it leave doubt.
func (c *clipping) ticked(index int, box image.Rectangle) float64 {
	const (
		// The odds are even for ink that spans evenSpan of the middle, and grow e-fold with each spanPerOdds more.
		evenSpan, spanPerOdds = 0.4, 0.07
		surest, doubtful      = 0.998, 0.5
		// A mark that keeps to its box has at least leastNear of its ink within half a side of it.
		leastNear = 0.5
	)
	side := min(box.Dx(), box.Dy())
	middle, near, nearest := box.Inset(side/5), box.Inset(-side/2), c.nearestField()
	var own, passing image.Rectangle
	least := 1 - surest
	for _, m := range c.writing.marks {
		if m.peak < c.writing.firm {
			continue
		}
		_, inside := m.partIn(middle)
		isOwn := nearest(m.centre).X == index
		switch {
		case isOwn && inside.Empty() && m.shareIn(near) >= leastNear && 3*longer(m.box) > 2*side:
			least = doubtful
		case isOwn && m.shareIn(near) >= leastNear && !c.runsThrough(m):
			own = own.Union(inside)
		default:
			passing = passing.Union(inside)
		}
	}
	sureness := func(inked image.Rectangle) float64 {
		span := max(float64(inked.Dx())/float64(max(middle.Dx(), 1)), float64(inked.Dy())/float64(max(middle.Dy(), 1)))
		return 1 / (1 + exact.Exp((evenSpan-span)/spanPerOdds))
	}
	return min(max(sureness(own), min(sureness(passing), doubtful), least), surest)
}

// runsThrough reports whether a mark leaves the window on opposite sides.
func (c *clipping) runsThrough(m *mark) bool {
	return m.box.Dx() == c.window.Dx() || m.box.Dy() == c.window.Dy()
}
