package layout

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/internal/pen"
)

// inParts are symbols whose strokes do not touch: i, ÷, =, 八, 三 and a Korean syllable.
var inParts = []pen.Symbol{
	{{5, 0, 5.2, 0.3}, {5, 3.5, 5, 10}},
	{{5, 1, 5.2, 1.3}, {1, 5, 9, 5}, {5, 9, 5.2, 9.3}},
	{{1, 3, 9, 3}, {1, 7, 9, 7}},
	{{3.5, 0, 3, 6, 0.5, 10}, {6.5, 0, 7, 6, 9.5, 10}},
	{{1, 0, 9, 0}, {2, 5, 8, 5}, {0, 10, 10, 10}},
	{{0, 0, 4, 0, 3, 3, 0, 5}, {7, 0, 7, 5.5}, {7, 3, 10, 3}, {2, 8, 2, 10}, {2, 10, 9, 10}},
}

var sheets = map[string]sheet{
	"scan":               {rows: 6, columns: 8, blanks: 0.3},
	"sparse":             {rows: 9, columns: 7, blanks: 0.9},
	"one row":            {rows: 1, columns: 9, ruleWidth: 2},
	"one column":         {rows: 9, columns: 1, digits: 4},
	"two by two":         {rows: 2, columns: 2, glyph: 60, ruleWidth: 4},
	"numbers":            {rows: 8, columns: 4, digits: 5, blanks: 0.2, uneven: true, caption: true},
	"print":              {rows: 14, columns: 6, glyph: 14, digits: 4, blanks: 0.1, printed: true, caption: true},
	"small print":        {rows: 20, columns: 12, glyph: 10, printed: true},
	"bold rules":         {rows: 5, columns: 6, glyph: 30, ruleWidth: 6, blanks: 0.3, tilt: 1},
	"faint rules":        {rows: 7, columns: 7, ruleShade: 225, blanks: 0.3, photo: true, tilt: -3},
	"pencil":             {rows: 6, columns: 6, ruleWidth: 2, inkShade: 170, blanks: 0.3, caption: true},
	"broken rules":       {rows: 8, columns: 8, broken: true, blanks: 0.3, tilt: 2},
	"dashed rules":       {rows: 6, columns: 7, dashed: true, blanks: 0.3},
	"double border":      {rows: 5, columns: 6, double: true, blanks: 0.3, tilt: -1},
	"no border":          {rows: 5, columns: 6, open: true, blanks: 0.3, tilt: 4},
	"strokes over rules": {rows: 7, columns: 7, ruleWidth: 2, stray: 0.7, blanks: 0.6},
	"tilted":             {rows: 6, columns: 8, ruleWidth: 2, blanks: 0.3, tilt: 17, photo: true},
	"perspective":        {rows: 9, columns: 7, ruleWidth: 2, blanks: 0.3, perspective: 0.25, tilt: -6, photo: true, caption: true},
	"bent":               {rows: 7, columns: 9, digits: 2, blanks: 0.3, bend: 0.025, perspective: 0.1, photo: true, uneven: true},
	"ruled symbols":      {rows: 5, columns: 6, glyph: 36, symbols: inParts, blanks: 0.2},

	"plain":                 {plain: true, rows: 6, columns: 9, stray: 0.2},
	"plain gaps":            {plain: true, rows: 8, columns: 6, blanks: 0.25, stray: 0.15},
	"plain line":            {plain: true, rows: 1, columns: 7, digits: 3},
	"plain list":            {plain: true, rows: 7, columns: 1, digits: 5},
	"plain numbers":         {plain: true, rows: 7, columns: 4, digits: 5, stray: 0.15},
	"plain print":           {plain: true, rows: 16, columns: 5, glyph: 14, digits: 4, printed: true, blanks: 0.1},
	"plain symbols":         {plain: true, rows: 6, columns: 8, glyph: 36, symbols: inParts, stray: 0.1},
	"sloping rows":          {plain: true, rows: 6, columns: 10, wander: 0.025, tilt: 7, stray: 0.1},
	"plain photo":           {plain: true, rows: 6, columns: 8, perspective: 0.15, bend: 0.015, tilt: -5, photo: true},
	"plain photo with gaps": {plain: true, rows: 8, columns: 8, blanks: 0.2, perspective: 0.2, tilt: 4, photo: true},
	"lined paper":           {plain: true, lined: true, rows: 7, columns: 7, ruleShade: 150, stray: 0.3, tilt: 2},
	"squared paper":         {plain: true, squared: true, rows: 5, columns: 7, glyph: 36, ruleShade: 180, stray: 0.2, photo: true},
}

// faults lists how a table differs from the drawing that it was found in.
func (d drawing) faults(table *Table, s sheet) (faults []string) {
	if want := (Size{s.rows, s.columns}); !table.isFull(want) || table.Ruled == s.plain {
		return []string{fmt.Sprintf("found %v (ruled: %t), want %v", table.Size(), table.Ruled, want)}
	}
	for row, cells := range table.Rows {
		for column, cell := range cells {
			area, want, centre := inkOf(cell.Picture), d.ink[row][column], d.centres[row][column]
			if area < (0.75-2*s.perspective)*want || area > 1.5*want {
				faults = append(faults, fmt.Sprintf("row %d, column %d has %.0f pixels of ink, want %.0f", row, column, area, want))
			}
			if want > 0 && !image.Pt(int(centre.x), int(centre.y)).In(cell.Box) {
				faults = append(faults, fmt.Sprintf("row %d, column %d is at %v, which does not hold %.0f", row, column, cell.Box, centre))
			}
		}
	}
	return faults
}

func inkOf(picture *image.Gray) (area float64) {
	if picture != nil {
		for _, shade := range picture.Pix {
			area += float64(255-shade) / 255
		}
	}
	return area
}

func TestEachKindOfSheet(t *testing.T) {
	var finder Finder // one for all, since no page may affect the next
	for name, s := range sheets {
		d := s.draw(rand.New(rand.NewPCG(1, 1)))
		table, err := finder.Table(d.Gray, Options{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for _, fault := range d.faults(table, s) {
			t.Errorf("%s: %s", name, fault)
		}
	}
}
