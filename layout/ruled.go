package layout

import (
	"image"
	"math"
	"slices"
)

// A ruledTable is a grid with the writing in its cells.
type ruledTable struct {
	grid
	*writing
	// cells holds the marks of each written cell, by column as X and row as Y.
	cells map[image.Point][]*mark
}

// readRuled erases the grid from the page's ink, and gives each cell its writing.
func (f *Finder) readRuled(g grid, u *ruling) *ruledTable {
	// Wider than any stroke, and narrower than a shaded cell.
	const radiusPerBand = 0.22
	band := min(median(g.breadths(horizontal)), median(g.breadths(vertical)))
	strength := f.page.measure(&f.strength, max(int(radiusPerBand*band), ridgeReach))
	f.page.addSolids(strength, int(2*radiusPerBand*band))
	box := g.outline().bounds().Inset(-int(band / 4))
	grain := removeGrain(strength, box)
	for d := horizontal; d <= vertical; d++ {
		widest := slices.Max(g.breadths(d.other()))
		for _, r := range u.rules[d] {
			// A line that is longer than any cell, such as the twin of a double rule, is no writing either.
			if from, to := g.span(d, r); slices.Contains(g[d], r) {
				r.erase(viewOf(strength, d), from-band, to+band, grain)
			} else if float64(r.unbroken) > max(widest, 2*band) {
				r.eraseSeen(viewOf(strength, d), grain)
			}
		}
	}
	g.removeTints(strength, max(grain, faintestInk))
	t := &ruledTable{grid: g, writing: &f.writing}
	t.find(strength, box, grain, func(m *mark) bool { return t.holds(t.place(m.centre)) && !t.isScrap(m) })
	t.fill()
	return t
}

func (t *ruledTable) holds(cell image.Point) bool {
	return cell.In(image.Rect(0, 0, t.size().Columns, t.size().Rows))
}

// depthAt returns how far a place lies from the rules of a cell, beyond their own width.
func (t *ruledTable) depthAt(p point, cell image.Point) float64 {
	depth := math.Inf(1)
	for d := horizontal; d <= vertical; d++ {
		along, across := d.split(p)
		band, _ := d.index(cell)
		for _, r := range t.grid[d][band:][:2] {
			depth = min(depth, math.Abs(across-r.at(along))-float64(r.width))
		}
	}
	return depth
}

// isScrap reports whether a mark is what is left of a rule: it keeps close to
// the rules, and is not a round point that stands clear of them.
func (t *ruledTable) isScrap(m *mark) bool {
	const (
		closeBy, samples = 3, 16 // pixels, and runs
		straying         = 16    // a scrap may stray a pixel further in so many of its length
	)
	cell, long := t.place(m.centre), longer(m.box)
	if long < smallestGlyph || 2*m.area > long*long && t.depthAt(m.centre, cell) > 0 {
		return false
	}
	for i := 0; i < len(m.runs); i += len(m.runs)/samples + 1 {
		run := m.runs[i]
		for _, share := range [...]float64{0, 0.5, 1} {
			p := point{mix(float64(run.Left)+0.5, float64(run.Right)-0.5, share), float64(run.Y) + 0.5}
			if t.depthAt(p, cell) >= float64(closeBy+min(long/straying, closeBy)) {
				return false
			}
		}
	}
	return true
}

// sharesOf returns the cells that a mark belongs to. One that runs over many cells, as a
// stray line does, belongs to none of them as a whole.
func (t *ruledTable) sharesOf(m *mark) []share {
	const mostCells = 3
	corners := cornersOf(m.box)
	if reach := t.place(corners[2]).Sub(t.place(corners[0])); max(reach.X, reach.Y) < mostCells {
		return t.share(m, t.place)
	}
	return slices.DeleteFunc(t.split(m, t.place), func(s share) bool { return !t.holds(t.place(s.centre)) || t.isScrap(s.mark) })
}

// fill gives each mark to its cell.
func (t *ruledTable) fill() {
	strokes, others := map[image.Point][]*mark{}, map[image.Point][]*mark{}
	for _, m := range t.marks {
		for _, s := range t.sharesOf(m) {
			switch {
			case !t.holds(s.cell):
			case t.isStroke(s.mark):
				strokes[s.cell] = append(strokes[s.cell], s.mark)
			default:
				others[s.cell] = append(others[s.cell], s.mark)
			}
		}
	}
	for cell := range strokes {
		strokes[cell] = t.withDots(strokes[cell], others[cell])
	}
	t.cells = strokes
	t.mergeCells()
}

// mergeCells gives all the writing of a cell that spans several columns to the first of them. There a
// rule that is plain in other rows is missing, and the writing runs across its place.
func (t *ruledTable) mergeCells() {
	const missing, plain, widestGap = 0.45, 0.75, 0.6 // shares of the rule, and a glyph
	for column := t.size().Columns - 1; column > 0; column-- {
		r := t.grid[vertical][column]
		if r.sightings == nil || r.presence(t.span(vertical, r)) < plain {
			continue
		}
		for row := range t.size().Rows {
			left, right := image.Pt(column-1, row), image.Pt(column, row)
			top, bottom := t.corner(row, column).y, t.corner(row+1, column).y
			gap := boundsOf(t.cells[right]).Min.X - boundsOf(t.cells[left]).Max.X
			isAcross := t.cells[left] != nil && t.cells[right] != nil && float64(gap) < widestGap*t.glyphSize
			if isAcross && r.presence(top+float64(r.step/2), bottom-float64(r.step/2)) < missing {
				t.cells[left] = append(t.cells[left], t.cells[right]...)
				delete(t.cells, right)
			}
		}
	}
}

// index returns which band between the rules of a direction a cell is in, and where it is along that band.
func (d direction) index(cell image.Point) (band, along int) {
	if d == vertical {
		return cell.X, cell.Y
	}
	return cell.Y, cell.X
}

// writtenBands reports for each band between the rules of a direction whether it holds writing.
func (t *ruledTable) writtenBands(d direction) []bool {
	written := make([]bool, len(t.grid[d])-1)
	for cell := range t.cells {
		band, _ := d.index(cell)
		written[band] = true
	}
	return written
}

// trim drops each outer band that is empty and much narrower than the rest: it
// is the overshoot of rules drawn by hand, or the gap in a double border.
func (t *ruledTable) trim() {
	const leastOpen, leastClosed = 0.7, 0.4 // of the usual band
	before := t.size()
	trimmed := t.grid
	for d := horizontal; d <= vertical; d++ {
		breadths, written := t.breadths(d), t.writtenBands(d)
		usual := median(slices.Clone(breadths))
		isSpare := func(band int, border *rule) bool {
			return !written[band] && (breadths[band] < leastClosed*usual || border.sightings == nil && breadths[band] < leastOpen*usual)
		}
		first, end := 0, len(breadths)
		for isSpare(first, t.grid[d][first]) {
			first++
		}
		for isSpare(end-1, t.grid[d][end]) {
			end--
		}
		trimmed[d] = t.grid[d][first : end+1]
	}
	if t.grid = trimmed; t.size() != before {
		t.fill()
	}
}

func (t *ruledTable) table(toPicture homography) *Table {
	table := &Table{Rows: make([][]Cell, t.size().Rows), Ruled: true}
	for row := range table.Rows {
		for column := range t.size().Columns {
			table.Rows[row] = append(table.Rows[row], t.writing.cell(t.grid.cell(row, column), t.cells[image.Pt(column, row)], toPicture))
		}
	}
	return table
}
