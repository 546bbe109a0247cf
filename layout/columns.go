package layout

import (
	"image"
	"math"
	"slices"
	"sort"
)

// A lean says how far the columns run to the right for each pixel down: by shear at x = 0, and
// by fan more for each pixel to the right, as in perspective.
type lean struct{ shear, fan float64 }

func (l lean) offset(p image.Point) int {
	return int(math.Round((l.shear + float64(l.fan*float64(p.X))) * float64(p.Y)))
}

// spanOf returns the stretch that an item would cover from left to right if the columns were upright.
func (l lean) spanOf(c *clump) interval {
	offset := l.offset(c.middle())
	return interval{c.box.Min.X - offset, c.box.Max.X - offset}
}

// lean fits the steps from each item to the one just below it, by least squares.
func (s *plainSheet) lean() (l lean) {
	var steps []point // the place along the row, and the slope
	var sum point
	for i, r := range s.rows[1:] {
		above := s.rows[i]
		for _, c := range r {
			first := sort.Search(len(above), func(j int) bool { return above[j].box.Max.X > c.box.Min.X })
			end := sort.Search(len(above), func(j int) bool { return above[j].box.Min.X >= c.box.Max.X })
			if end != first+1 {
				continue
			}
			// A step that goes further aside than down is between items of unlike lengths.
			if step := c.middle().Sub(above[first].middle()); max(step.X, -step.X) < step.Y {
				steps = append(steps, point{float64(c.middle().X), float64(step.X) / float64(step.Y)})
				sum = sum.plus(steps[len(steps)-1])
			}
		}
	}
	n := float64(len(steps))
	var xx, xy float64
	for _, p := range steps {
		x, y := p.x-sum.x/n, p.y-sum.y/n
		xx, xy = xx+float64(x*x), xy+float64(x*y)
	}
	if xx > s.glyphSize*s.glyphSize*n {
		l.fan = xy / xx
	}
	l.shear = (sum.y - float64(l.fan*sum.x)) / max(n, 1)
	return l
}

// valley is the share of its peak to which the cover of the items falls at a column's edge.
const valley = 0.34

// columns returns the spans that the items of many rows cover.
func (s *plainSheet) columns(l lean) (columns []interval) {
	var spans []interval
	first, end := math.MaxInt, math.MinInt
	for _, c := range slices.Concat(s.rows...) {
		item := l.spanOf(c)
		spans, first, end = append(spans, item), min(first, item.start), max(end, item.end)
	}
	cover := make([]float64, end-first+1)
	for _, item := range spans {
		for x := item.start; x < item.end; x++ {
			cover[x-first]++
		}
	}
	for x, low, peak := 0, 0, 0; x < len(cover); x++ {
		if cover[x] > cover[peak] {
			peak = x
		}
		if cover[x] >= valley*cover[peak] {
			continue
		}
		left := peak
		for left > low && cover[left-1] >= valley*cover[peak] {
			left--
		}
		columns = append(columns, interval{first + left, first + x})
		// The next begins where the cover has risen as steeply.
		for low = x; x+1 < len(cover) && valley*cover[x+1] <= cover[low]; x++ {
			if cover[x+1] < cover[low] {
				low = x + 1
			}
		}
		peak = min(x+1, len(cover)-1)
	}
	return columns
}

// among returns the first and the last column whose middle third an item overlaps, or else that it overlaps at all.
func (item interval) among(columns []interval) (first, last int) {
	for _, thirds := range []int{1, 0} {
		fringe := func(i int) int { return thirds * columns[i].size() / 3 }
		first = sort.Search(len(columns), func(i int) bool { return columns[i].end-fringe(i) > item.start })
		last = sort.Search(len(columns), func(i int) bool { return columns[i].start+fringe(i) >= item.end }) - 1
		if first <= last {
			break
		}
	}
	return first, last
}

// standIn reports whether nearly every item has one of the columns to itself, and they are not mostly empty.
func (s *plainSheet) standIn(columns []interval, l lean) bool {
	const mostStrays, mostSpanning = 0.03, 0.15 // of the items
	var items, strays, spanning float64
	for _, r := range s.rows {
		previous := -1
		for _, c := range r {
			first, last := l.spanOf(c).among(columns)
			if items++; first > last || first == previous {
				strays++
			}
			if previous = last; first < last {
				spanning++
			}
		}
	}
	// In a few rows, items that stand anyhow may each seem to have a column.
	const leastPerColumn = 1.5
	return strays <= mostStrays*items && spanning <= mostSpanning*items && items >= leastPerColumn*float64(len(columns))
}

// align gives each row a clump for each column, with no marks where it has no item. It parts the
// items that have run together.
func (s *plainSheet) align(columns []interval, l lean) {
	columnAt := func(p image.Point) int {
		return sort.Search(len(columns)-1, func(i int) bool { return columns[i].end+columns[i+1].start > 2*(p.X-l.offset(p)) })
	}
	cellAt := func(p point) image.Point {
		p = s.toLevel.apply(p)
		return image.Pt(columnAt(image.Pt(floor(p.x), floor(p.y))), 0)
	}
	for i, r := range s.rows {
		aligned := make(row, len(columns))
		for j := range aligned {
			aligned[j] = &clump{}
		}
		for _, c := range r {
			if first, last := l.spanOf(c).among(columns); first == last {
				aligned[first].add(c)
				continue
			}
			for _, m := range c.marks {
				for _, part := range s.share(m, cellAt) {
					aligned[part.cell.X].add(s.clumpOf(part.mark))
				}
			}
		}
		for j, c := range aligned {
			if len(c.marks) == 0 {
				at := image.Pt(columns[j].start, r.at(columns[j].start))
				c.box = image.Rect(at.X, at.Y, columns[j].end, at.Y+1).Add(image.Pt(l.offset(at), 0))
			}
		}
		s.rows[i] = aligned
	}
}
