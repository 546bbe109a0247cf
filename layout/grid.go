package layout

import (
	"image"
	"sort"
)

// A grid is the rules of one table for each direction, from the top and from the left,
// its borders among them. A band is the space between two neighbours: a row or a column.
type grid [2][]*rule

// corner returns where two rules cross.
func (g grid) corner(row, column int) point {
	x := g[horizontal][row].meets(g[vertical][column])
	return point{x, g[horizontal][row].at(x)}
}

func (g grid) cell(row, column int) quad {
	return quad{g.corner(row, column), g.corner(row, column+1), g.corner(row+1, column+1), g.corner(row+1, column)}
}

func (g grid) size() Size { return Size{len(g[horizontal]) - 1, len(g[vertical]) - 1} }

func (g grid) outline() quad {
	size := g.size()
	return quad{g.corner(0, 0), g.corner(0, size.Columns), g.corner(size.Rows, size.Columns), g.corner(size.Rows, 0)}
}

// band returns the index of the band that holds p: -1 before the first rule, and
// the number of bands after the last.
func (g grid) band(d direction, p point) int {
	along, across := d.split(p)
	return sort.Search(len(g[d]), func(i int) bool { return g[d][i].at(along) > across }) - 1
}

// span returns the stretch of a rule of the given direction that lies within the grid.
func (g grid) span(d direction, r *rule) (from, to float64) {
	crossing := g[d.other()]
	return r.meets(crossing[0]), r.meets(crossing[len(crossing)-1])
}

// breadths returns those of the bands between the rules of a direction, half way along them.
func (g grid) breadths(d direction) []float64 {
	middle := g[d.other()][len(g[d.other()])/2]
	breadths := make([]float64, len(g[d])-1)
	for i := range breadths {
		breadths[i] = middle.meets(g[d][i+1]) - middle.meets(g[d][i])
	}
	return breadths
}

// place returns the row and column that hold p, as Y and X.
func (g grid) place(p point) image.Point { return image.Pt(g.band(vertical, p), g.band(horizontal, p)) }

// divided returns the grid with the same borders, and even bands in place of its own.
func (g grid) divided(d direction, bands int) grid {
	first, last := g[d][0], g[d][len(g[d])-1]
	// In perspective the bands shrink with the distance.
	unit, outline := cornersOf(image.Rect(0, 0, 1, 1)), g.outline()
	toPage := homographyOf(unit, outline)
	across := func(share float64) float64 {
		_, across := d.split(toPage.apply(d.point(0.5, share)))
		return across
	}
	rules := []*rule{first}
	for i := 1; i < bands; i++ {
		rules = append(rules, between(first, last, (across(float64(i)/float64(bands))-across(0))/(across(1)-across(0))))
	}
	g[d] = append(rules, last)
	return g
}
