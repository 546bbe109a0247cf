package layout

import (
	"cmp"
	"image"
	"slices"
	"sort"
)

// Gaps in a row, in glyphs.
const (
	// A gap below narrowestSpace seldom parts two items, and one above widestJoin always does.
	narrowestSpace, widestJoin = 0.3, 1.3
	// If the gaps are all of one kind, they part items if the usual one is at least this wide.
	leastEvenSpace = 0.45
	// In rows that are too long to be numbers, all gaps do if it is this wide.
	leastPackedSpace = 0.2
)

// joinItems makes each clump of the rows an item: a symbol in all its parts, or a whole number.
func (s *plainSheet) joinItems() {
	var gaps []float64
	for i, r := range s.rows {
		// Points and commas fill the gaps in a number, but a speck must not bridge one between items.
		strokes := slices.DeleteFunc(slices.Clone(r), func(c *clump) bool { return !s.isStroke(c.marks[0]) })
		r = slices.DeleteFunc(r, func(c *clump) bool { return !s.isStroke(c.marks[0]) && !s.isDot(c, strokes) })
		s.rows[i] = join(r, 0)
		for j, c := range s.rows[i][min(1, len(r)):] {
			gaps = append(gaps, float64(c.box.Min.X-s.rows[i][j].box.Max.X)/s.glyphSize)
		}
	}
	space := spaceAmong(gaps) * s.glyphSize
	s.isPacked = (median(gaps) >= leastPackedSpace || s.isCrowded) && s.runsLong(space)
	if s.isPacked {
		space = 0
	}
	for i, r := range s.rows {
		s.rows[i] = s.adoptDots(join(r, space))
	}
	s.rows = slices.DeleteFunc(s.rows, func(r row) bool { return len(r) == 0 })
}

// runsLong reports whether a space would leave many glyphs in items that are too long to be numbers.
func (s *plainSheet) runsLong(space float64) bool {
	const longestNumber, leastPercent = 16, 10
	all, packed := 0, 0
	for _, r := range s.rows {
		run := 0
		for i, c := range r {
			if run++; i+1 < len(r) && float64(r[i+1].box.Min.X-c.box.Max.X) < space {
				continue
			}
			if run > longestNumber {
				packed += run
			}
			all, run = all+run, 0
		}
	}
	return 100*packed >= leastPercent*all
}

// isDot reports whether a small clump belongs to one of the strokes of its row.
func (s *plainSheet) isDot(c *clump, strokes row) bool {
	next := sort.Search(len(strokes), func(i int) bool { return strokes[i].box.Min.X > c.box.Min.X })
	var near []*mark
	for _, stroke := range strokes[max(next-3, 0):min(next+2, len(strokes))] {
		near = append(near, stroke.marks...)
	}
	return len(s.withDots(near, c.marks)) > len(near)
}

// adoptDots gives each item that has no stroke to the nearer of its neighbours.
func (s *plainSheet) adoptDots(items row) (kept row) {
	for i, c := range items {
		switch last := len(kept) - 1; {
		case slices.ContainsFunc(c.marks, s.isStroke):
			kept = append(kept, c)
		case i+1 < len(items) && (last < 0 || items[i+1].box.Min.X-c.box.Max.X < c.box.Min.X-kept[last].box.Max.X):
			items[i+1].add(c)
		case last >= 0:
			kept[last].add(c)
		}
	}
	return kept
}

// join merges the neighbours in a row that are less than a space apart.
func join(r row, space float64) (joined row) {
	for _, c := range r {
		if last := len(joined) - 1; last >= 0 && float64(c.box.Min.X-joined[last].box.Max.X) < space {
			joined[last].add(c)
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

// spaceAmong returns the least gap that parts two items. Where gaps are of two kinds, within
// items and between them, it is the split with the greatest variance between the kinds, as in Otsu's method.
func spaceAmong(gaps []float64) float64 {
	const (
		widest     = 2   // all wider gaps are alike
		leastRatio = 2.6 // of the means of the two kinds
	)
	slices.Sort(gaps)
	var total, below, bestVariance, space, ratio float64
	for _, gap := range gaps {
		total += min(gap, widest)
	}
	for i := 1; i < len(gaps); i++ {
		below += min(gaps[i-1], widest)
		narrow, wide := below/float64(i), (total-below)/float64(len(gaps)-i)
		if variance := float64(i*(len(gaps)-i)) * (wide - narrow) * (wide - narrow); variance > bestVariance {
			bestVariance, space, ratio = variance, mix(narrow, wide, 0.5), wide/max(narrow, narrowestSpace/2)
		}
	}
	switch usual := median(gaps); {
	case ratio >= leastRatio && space >= leastEvenSpace:
		return min(space, widestJoin)
	case usual >= leastEvenSpace:
		return min(max(usual/3, narrowestSpace), widestJoin)
	}
	return widestJoin
}

// arrange finds the items, and puts them in columns unless every row has as many.
func (s *plainSheet) arrange() {
	s.joinItems()
	if !s.isRagged() {
		return
	}
	var fewest []interval
	var best lean
	for _, l := range []lean{{}, s.lean()} {
		if columns := s.columns(l); s.standIn(columns, l) && (fewest == nil || len(columns) < len(fewest)) {
			fewest, best = columns, l
		}
	}
	if fewest != nil {
		s.align(fewest, best)
	}
}

func (s *plainSheet) isRagged() bool {
	return slices.ContainsFunc(s.rows, func(r row) bool { return len(r) != len(s.rows[0]) })
}

func byLength(a, b row) int { return cmp.Compare(len(a), len(b)) }

func (s *plainSheet) table(toPicture homography) *Table {
	table, toPage := &Table{Rows: make([][]Cell, len(s.rows))}, s.toLevel.inverse()
	half := int(s.glyphSize / 2)
	for i, r := range s.rows {
		for _, c := range r {
			// A frame of a glyph's size on the row's middle keeps the item's size and place.
			middle := image.Pt(c.middle().X, r.at(c.middle().X))
			corners := cornersOf(c.box.Union(image.Rectangle{middle, middle}.Inset(-half))).mapped(toPage.apply)
			table.Rows[i] = append(table.Rows[i], s.cell(corners, c.marks, toPicture))
		}
	}
	return table
}
