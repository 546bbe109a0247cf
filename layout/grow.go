package layout

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// grow finds the columns that cross the rows so far, then the rows that cross those, until nothing changes.
func (u *ruling) grow(g grid) (grown grid, ok bool) {
	const mostRounds = 6
	seed := g
	g[horizontal], _ = u.crossers(seed, horizontal, seed[horizontal][0]) // the seed is among them
	var beyond [2][2]*rule
	for range mostRounds {
		before := g
		for d := vertical; d >= horizontal; d-- {
			if g[d], beyond[d] = u.crossers(g, d, seed[d][0]); len(g[d]) == 0 {
				return g, false
			}
		}
		if slices.Equal(g[horizontal], before[horizontal]) && slices.Equal(g[vertical], before[vertical]) {
			break
		}
	}
	grown = grid{u.withBorders(g, horizontal, beyond[horizontal]), u.withBorders(g, vertical, beyond[vertical])}
	return grown, len(grown[horizontal]) > 1 && len(grown[vertical]) > 1
}

// crossers returns the rules of a direction that cross g's others, as far to each side of
// the seed as those others run on. It also returns the next on each side, which belong to something else.
func (u *ruling) crossers(g grid, d direction, seed *rule) (rules []*rule, beyond [2]*rule) {
	others := g[d.other()]
	middle := others[len(others)/2]
	for _, r := range u.rules[d] {
		if len(others) == 1 {
			if 3*r.seen() >= seed.seen() && cross(r, middle) {
				rules = append(rules, r)
			}
		} else if r.presence(g.span(d, r)) >= leastPresence && !r.isWriting(&u.views[d], others) {
			rules = append(rules, r)
		}
	}
	rules = distinct(rules, middle)
	if len(others) > 1 {
		rules = g.withoutGhosts(d, rules)
	}
	if len(rules) == 0 {
		return nil, beyond
	}
	start := middle.meets(seed) - widestDouble
	first := min(sort.Search(len(rules), func(i int) bool { return middle.meets(rules[i]) > start }), len(rules)-1)
	last := first
	// Print beside a table of solid rules may look like broken ones.
	least := leastPresence
	if len(g[d]) > 1 {
		presences := make([]float64, len(others))
		for i, r := range others {
			presences[i] = r.presence(g.span(d.other(), r))
		}
		least = leastBridge * median(presences)
	}
	// A fold or a scanner's streak may wipe the rules from one band, whose breadth then shows that it belongs.
	const likeness = 0.1
	breadth := func(band int) float64 { return middle.meets(rules[band+1]) - middle.meets(rules[band]) }
	isBridged := func(band int) bool { return bridged(&u.views[d.other()], rules[band], rules[band+1], others, least) }
	belongs := func(band int) bool {
		isLike := func(other int) bool {
			return math.Abs(breadth(other)-breadth(band)) < likeness*breadth(band) && isBridged(other)
		}
		return isBridged(band) || band > 0 && band+2 < len(rules) && isLike(band-1) && isLike(band+1)
	}
	for first > 0 && belongs(first-1) {
		first--
	}
	for last+1 < len(rules) && belongs(last) {
		last++
	}
	if first > 0 {
		beyond[0] = rules[first-1]
	}
	if last+1 < len(rules) {
		beyond[1] = rules[last+1]
	}
	return rules[first : last+1], beyond
}

// distinct puts rules in the order in which they cross another, and keeps the plainer of any two that run together.
func distinct(rules []*rule, other *rule) (kept []*rule) {
	slices.SortStableFunc(rules, func(a, b *rule) int { return cmp.Compare(other.meets(a), other.meets(b)) })
	var gaps []float64
	for i := 1; i < len(rules); i++ {
		if gap := other.meets(rules[i]) - other.meets(rules[i-1]); gap >= narrowestBand {
			gaps = append(gaps, gap)
		}
	}
	least := min(max(doubleShare*median(gaps), narrowestBand), widestDouble)
	for _, r := range rules {
		switch last := len(kept) - 1; {
		case last < 0 || other.meets(r)-other.meets(kept[last]) >= least:
			kept = append(kept, r)
		case r.seen()*r.strength > kept[last].seen()*kept[last].strength:
			kept[last] = r
		}
	}
	return kept
}

// withoutGhosts drops the rules that are much fainter or more broken than the rest, and
// crowd them too: creases, and what shows through from the back.
func (g grid) withoutGhosts(d direction, rules []*rule) []*rule {
	const leastStrength, leastSeen, leastBand = 0.3, 0.75, 0.75 // of the usual
	if g[d] = rules; len(rules) < 3 {
		return rules
	}
	strengths, presences, breadths := make([]int, len(rules)), make([]float64, len(rules)), g.breadths(d)
	for i, r := range rules {
		strengths[i], presences[i] = r.strength, r.presence(g.span(d, r))
	}
	strength, presence, band := median(strengths), median(presences), median(slices.Clone(breadths))
	var kept []*rule
	for i, r := range rules {
		isDoubtful := float64(r.strength) < leastStrength*float64(strength) || r.presence(g.span(d, r)) < leastSeen*presence
		if !isDoubtful || slices.Min(breadths[max(i-1, 0):min(i+1, len(breadths))]) >= leastBand*band {
			kept = append(kept, r)
		}
	}
	return kept
}

// bridged reports whether the band between a and b is crossed by a share of the
// other rules, or by both of the outermost, as a heading across a table is.
func bridged(v *view, a, b *rule, others []*rule, least float64) bool {
	const (
		fringe = 0.3 // of a narrow band, in which a and b themselves may show
		solid  = 0.9
	)
	presence := func(r *rule) float64 {
		from, to := r.meets(a), r.meets(b)
		if to-from > 2*leastStrips*stripWidth {
			return r.presence(from+2*stripWidth, to-2*stripWidth)
		}
		// The strips are too coarse to tell.
		if r.shows(v, floor(mix(from, to, fringe)), floor(mix(to, from, fringe))) {
			return 1
		}
		return 0
	}
	var sum float64
	for _, r := range others {
		sum += presence(r)
	}
	return sum >= least*float64(len(others)) || min(presence(others[0]), presence(others[len(others)-1])) >= solid
}

// isWriting reports whether r is only strokes that line up from cell to cell, such
// as a column of ones. Those stop short of the rules that they seem to cross.
func (r *rule) isWriting(v *view, others []*rule) bool {
	const (
		leastEnds    = 0.35 // of the ink in the middles
		tightBand    = 8 * stripWidth
		tallestGlyph = 12 // times in the page
	)
	// The least ink in a stretch tells a narrow gap, and the mean a wide one.
	var ends, middles struct{ least, mean float64 }
	look := func(from, length float64) (least, mean float64) {
		lowest, sum, n := 255, 0, max(int(length), 1)
		for i := range n {
			ink := r.inkAt(v, floor(from)+i)
			lowest, sum = min(lowest, ink), sum+min(ink, 2*r.strength)
		}
		return float64(lowest), float64(sum) / float64(n)
	}
	for i := range len(others) - 1 {
		from, to := r.meets(others[i]), r.meets(others[i+1])
		if float64(r.unbroken) > 2*(to-from) && r.unbroken > v.length/tallestGlyph {
			return false
		}
		from, to = from+float64(others[i].width*2/3+1), to-float64(others[i+1].width*2/3+1)
		length := max((to-from)/6, 3)
		for _, start := range []float64{from, to - length} {
			least, mean := look(start, length)
			ends.least, ends.mean = ends.least+least, ends.mean+mean
		}
		for _, start := range []float64{mix(from, to, 0.5) - length, mix(from, to, 0.5)} {
			least, mean := look(start, length)
			middles.least, middles.mean = middles.least+least, middles.mean+mean
		}
	}
	isDashed := 2*middles.least < middles.mean
	isTight := r.meets(others[len(others)-1])-r.meets(others[0]) < tightBand*float64(len(others)-1)
	return ends.mean < leastEnds*middles.mean || isTight && !isDashed && ends.least < leastEnds*middles.least
}
