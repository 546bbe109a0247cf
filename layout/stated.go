package layout

import (
	"fmt"
	"image"
	"math"
	"slices"
)

// sized returns the table at a stated size, or as it is if that is 0. Rules that cannot be
// seen are taken to be evenly spaced, and those that can must agree.
func (t *ruledTable) sized(size Size, toPicture homography) (*Table, error) {
	const tolerance = 0.25 // of a band
	if size == (Size{}) {
		return t.table(toPicture), nil
	}
	g := t.grid
	for d, bands := range []int{size.Rows, size.Columns} {
		if len(g[d]) == bands+1 {
			continue
		}
		even := t.divided(direction(d), bands)
		middle, band := g[1-d][len(g[1-d])/2], median(even.breadths(direction(d)))
		for _, seen := range g[d] {
			i := slices.IndexFunc(even[d], func(r *rule) bool { return math.Abs(middle.meets(r)-middle.meets(seen)) < tolerance*band })
			if i < 0 || len(g[d]) > bands+1 || band < smallestGlyph {
				return nil, fmt.Errorf("the table's rules make it %v, which does not fit a grid of %v", t.size(), size)
			}
			even[d][i] = seen
		}
		g[d] = even[d]
	}
	t.grid = g
	t.fill()
	return t.table(toPicture), nil
}

// divide cuts plain paper into a stated number of even rows and columns.
func (s *plainSheet) divide(size Size, toPicture homography) (*Table, error) {
	// Glyphs that touch may have passed for larger ones.
	const fullest = 0.8 // of a row
	s.glyphSize = min(s.glyphSize, fullest*float64(s.strength.Rect.Dy())/float64(size.Rows))
	var strokes []image.Rectangle
	for _, m := range s.marks {
		if s.isStroke(m) {
			strokes = append(strokes, s.clumpOf(m).box)
		}
	}
	if len(strokes) == 0 {
		return nil, ErrNoTable
	}
	var g grid
	toPage, whole := s.toLevel.inverse(), s.toLevel.box(s.strength.Rect)
	for d, bands := range []int{size.Rows, size.Columns} {
		d := direction(d)
		start, pitch := evenBands(d, bands, strokes, whole)
		if pitch < smallestGlyph {
			return nil, fmt.Errorf("the writing has no room for a grid of %v", size)
		}
		for i := range bands + 1 {
			across := start + float64(pitch*float64(i))
			g[d] = append(g[d], through(d, toPage.apply(d.point(0, across)), toPage.apply(d.point(1, across))))
		}
	}
	t := &ruledTable{grid: g, writing: s.writing}
	t.fill()
	table := t.table(toPicture)
	table.Ruled = false
	return table, nil
}

// evenBands returns the bands whose edges cut least into the strokes. They divide either
// the whole page, as in a sheet of tiles, or the writing with some margin.
func evenBands(d direction, bands int, strokes []image.Rectangle, whole image.Rectangle) (start, pitch float64) {
	const margins = 8 // steps up to half a band
	extent := func(box image.Rectangle) (from, to float64) {
		_, across := d.extents(box)
		return float64(across.start), float64(across.end)
	}
	least := math.Inf(1)
	try := func(from, to float64) {
		breadth, cost := (to-from)/float64(bands), 0.0
		for _, stroke := range strokes {
			first, last := extent(stroke)
			first, last = (first-from)/breadth, (last-from)/breadth
			edge := math.Round(mix(first, last, 0.5))
			cost += float64(breadth * max(min(edge-first, last-edge), 0))
		}
		if cost < least {
			start, pitch, least = from, breadth, cost
		}
	}
	try(extent(whole))
	var inked image.Rectangle
	for _, stroke := range strokes {
		inked = inked.Union(stroke)
	}
	from, to := extent(inked)
	step := (to - from) / float64(2*margins*bands)
	for i := range margins * margins {
		try(from-float64(step*float64(i/margins)), to+float64(step*float64(i%margins)))
	}
	return start, pitch
}

// through returns the straight rule through two points.
func through(d direction, a, b point) *rule {
	along, across := d.split(a)
	nextAlong, nextAcross := d.split(b)
	at := func(place float64) float64 { return mix(across, nextAcross, (place-along)/(nextAlong-along)) }
	return &rule{path: []float64{at(0.5), at(1.5)}, step: 1, end: 2}
}
