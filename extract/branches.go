package extract

import (
	"slices"

	"github.com/glyphgram/glyphgram/thin"
)

const noStroke = -1

// branches lists the strokes that leave each node of a graph.
type branches struct {
	nodes    []branching
	previous []int // for each stroke, the one that leaves its node before it
}

type branching struct {
	last, longest int // strokes
	pixels        int // in all that lies beyond the node
	mostPixels    int // in and beyond the longest
}

func (b *branches) index(g *thin.Graph) {
	b.nodes, b.previous = b.nodes[:0], b.previous[:0]
	for range g.Nodes {
		b.nodes = append(b.nodes, branching{last: noStroke, longest: noStroke})
	}
	for i, stroke := range g.Strokes {
		from := &b.nodes[stroke.From]
		b.previous, from.last = append(b.previous, from.last), i
	}
	// Backwards, all that lies beyond a stroke is summed before it.
	for i, stroke := range slices.Backward(g.Strokes) {
		from, pixels := &b.nodes[stroke.From], len(stroke.Points)
		if !stroke.ClosesLoop {
			pixels += b.nodes[stroke.To].pixels
		}
		from.pixels += pixels
		if pixels >= from.mostPixels {
			from.longest, from.mostPixels = i, pixels
		}
	}
}
