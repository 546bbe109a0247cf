package layout

import (
	"cmp"
	"math"
	"slices"
)

// restoreRules adds the rules that have faded away, where the writing shows them:
// a band is parted by clear lanes with writing on both sides all along.
func (t *ruledTable) restoreRules() {
	const (
		// A lane this many glyphs wide parts a band by itself. A narrower one does
		// if the parts are as broad as another band, within the given share.
		wideLane, likeness = 2.5, 0.15
	)
	for d := horizontal; d <= vertical; d++ {
		breadths, rules := t.breadths(d), t.grid[d][:1:1]
		for band, marks := range t.stretches(d) {
			lanes, narrowest := t.lanes(marks, breadths[band])
			part := breadths[band] / float64(len(lanes)+1)
			isLike := func(other float64) bool { return math.Abs(other-part) < likeness*part }
			if narrowest >= wideLane*t.glyphSize || slices.ContainsFunc(breadths, isLike) {
				for _, lane := range lanes {
					rules = append(rules, between(t.grid[d][band], t.grid[d][band+1], lane))
				}
			}
			rules = append(rules, t.grid[d][band+1])
		}
		if len(rules) > len(t.grid[d]) {
			t.grid[d] = rules
			t.fill()
		}
	}
}

// A stretch is the part of a band's breadth, from 0 to 1, that a mark covers in one of its cells.
type stretch struct {
	from, to float64
	cell     int
	isGlyph  bool
}

// stretches returns those of the strokes in each band, in order.
func (t *ruledTable) stretches(d direction) [][]stretch {
	const leastGlyph = 0.6 // of the usual one
	bands := make([][]stretch, len(t.grid[d])-1)
	for cell, marks := range t.cells {
		band, index := d.index(cell)
		for _, m := range marks {
			if !t.isStroke(m) {
				continue
			}
			along, _ := d.split(m.centre)
			first, last := t.grid[d][band].at(along), t.grid[d][band+1].at(along)
			_, across := d.extents(m.box)
			share := func(place int) float64 { return (float64(place) - first) / (last - first) }
			bands[band] = append(bands[band], stretch{share(across.start), share(across.end), index, m.size() > leastGlyph*t.glyphSize})
		}
	}
	for _, band := range bands {
		slices.SortFunc(band, func(a, b stretch) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	}
	return bands
}

// lanes returns the middle of each clear lane through a band, and the width of the narrowest.
func (t *ruledTable) lanes(stretches []stretch, breadth float64) (middles []float64, narrowest float64) {
	const (
		leastLane  = 0.6 // glyphs
		leastCells = 3
	)
	first, last := map[int]int{}, map[int]int{}
	for i, s := range stretches {
		if _, seen := first[s.cell]; s.isGlyph && !seen {
			first[s.cell] = i
		}
		if s.isGlyph {
			last[s.cell] = i
		}
	}
	var covered float64
	for i, s := range stretches {
		if width := (s.from - covered) * breadth; i > 0 && width >= leastLane*t.glyphSize {
			parted := 0
			for cell := range first {
				if first[cell] < i && i <= last[cell] {
					parted++
				}
			}
			if parted >= max(leastCells, len(first)/2) {
				middles, narrowest = append(middles, mix(covered, s.from, 0.5)), min(cmp.Or(narrowest, width), width)
			}
		}
		covered = max(covered, s.to)
	}
	return middles, narrowest
}
