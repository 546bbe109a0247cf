package layout

import (
	"cmp"
	"slices"
)

// A ruling is all that may be a rule on a page, with the ink in which it was traced.
type ruling struct {
	rules [2][]*rule
	views [2]view
	// tilt is the slope of the page's rows.
	tilt float64
	// takesFrames lets a grid have a single cell.
	takesFrames bool
}

func (u *ruling) trace(faintest int) {
	u.rules = [2][]*rule{traceRules(u.views[horizontal], u.tilt, faintest), traceRules(u.views[vertical], -u.tilt, faintest)}
}

const (
	// leastPresence is the share of a table that a rule must be seen to cross.
	leastPresence = 0.4
	// leastBridge is how well the rules must be seen to cross a band, as a share of how well they are in general.
	leastBridge = 0.6
	// Two rules are one double rule if they are closer than narrowestBand pixels, or than
	// both widestDouble pixels and doubleShare of the usual band.
	narrowestBand, widestDouble, doubleShare = 9, 18, 0.28
	// leastTableSide is a share of the picture's longer side. Anything smaller may be a symbol.
	leastTableSide = 0.2
	// Up to countedBands rows and columns make a table count for more, so that
	// the frames on a page do not win over the table within them.
	countedBands = 6
	// mostSeeds bounds the search on a page of many lines.
	mostSeeds = 24
)

// grids returns the tables on the page, the one that covers most of it first. Each is
// grown from a crossing of two long rules.
func (u *ruling) grids() (grids []grid) {
	used, seeds := map[*rule]bool{}, 0
	for _, row := range u.rules[horizontal] {
		i := slices.IndexFunc(u.rules[vertical], func(column *rule) bool {
			// A much shorter line would only find again the table that the longer is part of.
			isNew := !used[column] && (!used[row] || 4*column.seen() >= row.seen()) || !used[row] && 2*row.seen() >= column.seen()
			return isNew && cross(row, column)
		})
		if i < 0 {
			continue
		}
		column := u.rules[vertical][i]
		if g, ok := u.grow(grid{{row}, {column}}); ok {
			for _, r := range slices.Concat(g[:]...) {
				used[r] = true
			}
			if u.isTable(g) {
				grids = append(grids, g)
			}
		}
		if seeds++; seeds == mostSeeds {
			break
		}
	}
	slices.SortStableFunc(grids, func(a, b grid) int { return cmp.Compare(b.worth(), a.worth()) })
	const leastWorth = 0.08 // of the best. Less may be a heading's frame, or blurred print.
	if i := slices.IndexFunc(grids, func(g grid) bool { return g.worth() < leastWorth*grids[0].worth() }); i >= 0 {
		grids = grids[:i]
	}
	return grids
}

// isTable reports whether a grid is more than a symbol, a frame, or lines that meet by chance.
func (u *ruling) isTable(g grid) bool {
	// Rules that are all in short pieces must be this regular, as dashes are.
	const leastDashed = 0.85
	width, height := g.outline().size()
	if g.size() == (Size{1, 1}) && !u.takesFrames || max(width, height) < leastTableSide*float64(max(u.views[0].length, u.views[0].breadth)) {
		return false
	}
	// Blurred glyphs that stand close in rows and columns make lines that are broad, and seen only in part.
	const leastBroad = 0.75
	var widths []int
	for _, r := range slices.Concat(g[:]...) {
		widths = append(widths, r.width)
	}
	if median(widths) > widestDash && g.presence() < leastBroad {
		return false
	}
	// The grain of the paper makes a few lines too.
	isFirm := func(r *rule) bool { return r.strength >= 2*leastRidge }
	band := min(median(g.breadths(horizontal)), median(g.breadths(vertical)), max(width, height)/3)
	isLong := func(r *rule) bool { return float64(r.unbroken) >= 2*band }
	return slices.ContainsFunc(g[horizontal], isFirm) && slices.ContainsFunc(g[vertical], isFirm) &&
		(g.presence() >= leastDashed || slices.ContainsFunc(slices.Concat(g[:]...), isLong))
}

// presence returns how much of the grid's rules was seen, leaving out those that are only inferred.
func (g grid) presence() float64 {
	var sum, count float64
	for d := horizontal; d <= vertical; d++ {
		for _, r := range g[d] {
			if r.sightings != nil {
				sum, count = sum+r.presence(g.span(d, r)), count+1
			}
		}
	}
	return sum / count
}

// worth is the area of a grid, discounted for few and broken rules.
func (g grid) worth() float64 {
	width, height := g.outline().size()
	size, presence := g.size(), g.presence()
	return width * height * presence * presence * float64(min(size.Rows, countedBands)*min(size.Columns, countedBands))
}

// enlarge moves the rules, with the borders that were added to some grids, to a larger picture.
func (u *ruling) enlarge(grids []grid, scale point) {
	u.views = [2]view{}
	for d := horizontal; d <= vertical; d++ {
		for _, r := range u.rules[d] {
			r.enlarge(d.split(scale))
		}
		for _, g := range grids {
			for _, r := range g[d] {
				if r.sightings == nil {
					r.enlarge(d.split(scale))
				}
			}
		}
	}
}

// cross reports whether two rules are seen to meet.
func cross(a, b *rule) bool { return a.reaches(a.meets(b)) && b.reaches(b.meets(a)) }

// reaches reports whether the rule is seen to arrive at a place from either side.
func (r *rule) reaches(along float64) bool {
	const arm = (leastStrips - 1) * stripWidth
	return along > 0 && along < float64(len(r.path)+1)*r.step && max(r.presence(along-arm, along), r.presence(along, along+arm)) > 0.5
}
