package textfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// smallScale is the top of the largest scale below that of bytes: scikit-learn's digits go to 16.
const smallScale = 16

// Row returns the table by which to parse the next row, and its label as it is written if the table has labels.
func (p *PixelTable) Row(row Line) (_ *PixelTable, label string, labelled bool) {
	if p.placed == nil || p.placed.unplaced {
		p.placed = p.placedBy(row)
	}
	if !p.unlabelled {
		label = p.placed.labelCell(row.Text)
	}
	return p.placed, label, !p.unlabelled
}

// placedBy returns the table as a row shows it. A file sorted by class may start with
// thousands of rows that have 0 at both ends. Either end gives those their label, and
// moves them by a pixel at most.
func (p *PixelTable) placedBy(row Line) *PixelTable {
	cells, err := p.split(row)
	if err != nil || !p.unplaced {
		return p
	}
	t := *p.table
	t.first = [][]string{cells}
	placed := &PixelTable{table: &t, packed: noColumn, Size: p.Size, pixels: append([]int{p.label}, p.pixels...)}
	if placed.placeLabel(true); placed.unplaced {
		return p
	}
	return placed
}

func (p *PixelTable) labelCell(text string) string {
	if p.label == p.width-1 && !strings.Contains(text, `"`) && p.delimiter != ' ' && strings.Count(text, string(p.delimiter)) == p.label {
		return strings.TrimSpace(text[strings.LastIndexByte(text, byte(p.delimiter))+1:])
	}
	column := 0
	for cell := range p.delimiter.cells(text) {
		if column++; column > p.label {
			return cell
		}
	}
	return ""
}

// Levels returns the grey levels of a row's image. It works on any goroutine.
func (p *PixelTable) Levels(row string) ([]byte, error) {
	if levels := p.plainBytes(row); levels != nil {
		return levels, nil
	}
	return p.levels(p.delimiter.split(row))
}

// levels returns the grey levels of a row.
func (p *PixelTable) levels(cells []string) ([]byte, error) {
	if len(cells) <= max(p.label, p.packed) || p.packed == noColumn && len(cells) <= slices.Max(p.pixels) || len(cells) > p.width && strings.Join(cells[p.width:], "") != "" {
		return nil, p.widthError(len(cells))
	}
	column := func(i int) int { return p.pixels[i] }
	if p.packed != noColumn {
		cells, column = unpack(cells[p.packed]), func(i int) int { return i }
		if len(cells) != p.area() {
			return nil, fmt.Errorf("the row has %d pixels, but the first has %d", len(cells), p.area())
		}
	}
	values := make([]float32, p.area())
	for i := range values {
		x, ok := parseNumber(cells[column(i)])
		if !ok {
			return nil, fmt.Errorf("column %d: %.20q is not a number", column(i)+1, cells[column(i)])
		}
		values[i] = float32(x)
	}
	return greyLevels(values), nil
}

// plainBytes is the short way through the usual row, whose cells are all whole
// numbers on the scale of bytes. It returns nil for any other.
func (p *PixelTable) plainBytes(row string) []byte {
	if p.packed != noColumn {
		return nil
	}
	cells := make([]byte, p.width+len(p.pixels))
	cells, levels := cells[:p.width], cells[p.width:]
	column, value, empty := 0, 0, true
	for _, c := range []byte(row) {
		switch digit := c - '0'; {
		case digit < 10 && 10*value+int(digit) <= math.MaxUint8:
			value, empty = 10*value+int(digit), false
			cells[column] = byte(value)
		case c == byte(p.delimiter) && !empty && column+1 < len(cells):
			column, value, empty = column+1, 0, true
		default:
			return nil
		}
	}
	for i, column := range p.pixels {
		levels[i] = cells[column]
	}
	if empty || column+1 < len(cells) || slices.Max(levels) <= smallScale {
		return nil
	}
	return levels
}

func parseNumber(cell string) (float64, bool) {
	if n, err := strconv.Atoi(cell); err == nil {
		return float64(n), true
	}
	// A cell holds a comma only where that is not the delimiter, and then it is a decimal one.
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 32)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

// greyLevels keeps values that are bytes, and stretches any other scale, such as
// 0 to 1, -1 to 1 or 0 to 16, to that of bytes.
func greyLevels(values []float32) []byte {
	low, high := float64(slices.Min(values)), float64(slices.Max(values))
	if low >= 0 && high > smallScale && high <= math.MaxUint8 {
		low, high = 0, math.MaxUint8
	}
	scale := math.MaxUint8 / cmp.Or(high-low, 1)
	levels := make([]byte, len(values))
	for i, x := range values {
		levels[i] = byte(float64((float64(x)-low)*scale) + 0.5)
	}
	return levels
}
