// Package layout finds where things are on a page: the cells of a ruled table, or
// the items in rows on plain paper.
//
// A [Finder] takes a scan or a photo. Rules are traced as thin ridges that may bend,
// fade and break, and a table is grown from a crossing of two long ones. The rules are
// then erased, but for where a stroke touches them, and each connected mark goes to the
// cell that has most of it. With no table, marks are followed from left to right into
// rows, and the gaps between them tell the items apart.
package layout

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/shape"
)

// ErrNoTable is the error for a picture with neither a table nor writing.
var ErrNoTable = errors.New("no table and no writing found")

// A Size counts the rows and columns of a table.
type Size struct{ Rows, Columns int }

// String returns the size as in "15x10".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Rows, s.Columns) }

// A Table is the cells of a page.
type Table struct {
	// Rows holds the cells from the top left. Rows differ in length only on plain paper
	// whose items do not stand in columns.
	Rows [][]Cell
	// Ruled is false for items on plain, lined or squared paper.
	Ruled bool
	// Others bounds each smaller table on the page, which was left out.
	Others []image.Rectangle
}

// Size returns the number of rows, and the length of the longest.
func (t *Table) Size() (size Size) {
	for _, row := range t.Rows {
		size = Size{len(t.Rows), max(size.Columns, len(row))}
	}
	return size
}

// Options are the settings of [Finder.Table]. The zero value finds everything out.
type Options struct {
	Ink ink.Polarity
	// Grid is the table's size, for where it cannot be seen.
	Grid Size
	// Turns is the number of quarter turns clockwise that set the page upright.
	Turns int
}

// mostBands is more rows or columns than a page of pageSide pixels can hold.
const mostBands = 1000

// Validate reports whether the options make sense.
func (o Options) Validate() error {
	if o.Grid != (Size{}) && (min(o.Grid.Rows, o.Grid.Columns) < 1 || max(o.Grid.Rows, o.Grid.Columns) > mostBands) {
		return fmt.Errorf("a grid has 1 to %d rows and columns, not %v", mostBands, o.Grid)
	}
	if o.Ink != "" && !slices.Contains(ink.Polarities(), o.Ink) {
		return fmt.Errorf("unknown ink %q", o.Ink)
	}
	return nil
}

// A Finder finds tables. It keeps its buffers from one page to the next, so it serves
// one goroutine at a time. The zero value is ready to use.
type Finder struct {
	page, coarse page
	strength     image.Gray
	writing      writing
}

const (
	// pageSide is the longest side at which writing is cut out: A4 at over 200 dots an inch.
	pageSide = 2600
	// coarseSide is the longest at which rules are traced.
	coarseSide = 1300
)

// Table returns the largest ruled table in a picture, or else the rows of its writing.
// The result shares no memory with f or the picture.
func (f *Finder) Table(img image.Image, options Options) (*Table, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	if min(img.Bounds().Dx(), img.Bounds().Dy()) < smallestGlyph {
		return nil, ErrNoTable
	}
	f.page.load(img, options.Ink, pageSide)
	for range options.Turns & 3 {
		f.page.turn()
	}
	u, grids := f.findGrids(options.Grid != Size{})
	if len(grids) == 0 {
		return f.plainTable(u, options.Grid)
	}
	var others []image.Rectangle
	for _, g := range grids {
		box := f.page.toPicture.box(g.outline().bounds())
		if !slices.ContainsFunc(others, box.Inset(min(box.Dx(), box.Dy())/4).Overlaps) {
			others = append(others, box)
		}
	}
	table, err := f.ruledTable(u, grids[0], options.Grid)
	if err == nil && table.Ruled {
		table.Others = others[1:]
	}
	return table, err
}

// ruledTable returns the cells of a grid, unless that is only the paper's own ruling. A size of 0 is not stated.
func (f *Finder) ruledTable(u *ruling, g grid, stated Size) (*Table, error) {
	t := f.readRuled(g, u)
	if t.isSquaredPaper() {
		return f.plainTable(u, stated)
	}
	t.trim()
	t.restoreRules()
	mayBePaper := t.mayBeLinedPaper() && t.size() != stated
	table, err := t.sized(stated, f.page.toPicture)
	if !mayBePaper {
		return table, err
	}
	s := f.readPlain(u)
	if rows := s.table(f.page.toPicture); rows.isFull(stated) && len(s.rows) > 0 || stated == (Size{}) && rows.hasManyAcross() {
		return rows, nil
	}
	if err != nil {
		return s.divide(stated, f.page.toPicture)
	}
	return table, nil
}

// plainTable returns the items of the page's rows.
func (f *Finder) plainTable(u *ruling, stated Size) (*Table, error) {
	s := f.readPlain(u)
	switch table := s.table(f.page.toPicture); {
	case stated != Size{} && (!table.isFull(stated) || s.isMuddled()):
		return s.divide(stated, f.page.toPicture)
	case s.isMuddled():
		return nil, ErrCrowded
	case len(s.rows) == 0:
		return nil, ErrNoTable
	default:
		return table, nil
	}
}

// hasManyAcross reports whether most rows hold several items.
func (t *Table) hasManyAcross() bool {
	counts := make([]int, len(t.Rows))
	for i, row := range t.Rows {
		for _, cell := range row {
			if cell.Picture != nil {
				counts[i]++
			}
		}
	}
	return median(counts) > 1
}

// isFull reports whether the table has the given size in every row.
func (t *Table) isFull(size Size) bool {
	return len(t.Rows) == size.Rows && !slices.ContainsFunc(t.Rows, func(row []Cell) bool { return len(row) != size.Columns })
}

// findGrids traces the page's lines, and returns them with the tables that they make. Rules
// that are broad or hard to see may show better from further off, though from there a line of print looks like one too.
func (f *Finder) findGrids(takeFrames bool) (*ruling, []grid) {
	const plainRules, leastGain = 0.92, 1.1
	u, grids := f.findGridsAt(coarseSide, takeFrames)
	side := longer(f.coarse.shade.Rect)
	if side < coarseSide/2 || len(grids) == 0 || grids[0].presence() >= plainRules {
		return u, grids
	}
	if far, farGrids := f.findGridsAt((side+1)/2, takeFrames); len(farGrids) > 0 && farGrids[0].worth() > leastGain*grids[0].worth() {
		return far, farGrids
	}
	return u, grids
}

// findGridsAt works on the page reduced to a side, and returns what it finds at the page's own size.
func (f *Finder) findGridsAt(side int, takeFrames bool) (*ruling, []grid) {
	f.coarse.load(f.page.shade, ink.Dark, side)
	strength := f.coarse.measure(&f.strength, 2*ridgeReach)
	grain := removeGrain(strength, strength.Rect)
	bits := &f.writing.bits
	bits.Threshold(strength, uint8(max(grain, 2*faintestInk)))
	u := &ruling{views: [2]view{viewOf(strength, horizontal), viewOf(strength, vertical)}, tilt: shape.Tilt(bits), takesFrames: takeFrames}
	u.trace(leastRidge)
	grids := u.grids()
	if len(grids) > 0 {
		if drawn := u.drawnOver(grids[0], strength, bits); drawn != nil {
			grids = drawn
		}
	}
	u.enlarge(grids, f.coarse.toPicture.apply(point{1, 1}))
	return u, grids
}
