package source

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// minPixels is the area of the smallest image that a row of numbers is taken for.
const minPixels = 4 * 4

// findPixelTable finds a table with a square grey image in each row.
func findPixelTable(head []line) *table {
	isRow := func(cells []string) bool {
		return countNumbers(cells) >= max(minPixels, len(cells)-3) && !isCounting(cells)
	}
	isHeader := func(cells []string) bool { return 2*countNumbers(cells) < len(cells) || isCounting(cells) }
	if t := findTable(head, isRow, isHeader, csvDelimiters...); t != nil {
		return t
	}
	// Spaces also stand between the symbols of strings, so they take more evidence.
	t := findTable(head, isRow, isHeader, ' ')
	if t == nil || t.above+len(t.rows) < len(head) || t.width() < 8*8 || !isSquare(t.width()) && !isSquare(t.width()-1) ||
		!slices.ContainsFunc(t.rows[0][1:], func(cell string) bool { return len(cell) > 1 }) {
		return nil
	}
	return t
}

func parseNumber(cell string) (float64, bool) {
	if n, err := strconv.Atoi(cell); err == nil {
		return float64(n), true
	}
	// A cell holds a comma only where that is not the delimiter, and then it is a decimal one.
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 32)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

func countNumbers(cells []string) (count int) {
	for _, cell := range cells {
		if _, ok := parseNumber(cell); ok {
			count++
		}
	}
	return count
}

// isCounting reports whether a row is the header 0,1,2,… that pandas gives unnamed columns.
func isCounting(cells []string) bool {
	steps := 0
	for i := 1; i < len(cells); i++ {
		if n, err := strconv.Atoi(cells[i-1]); err == nil && n <= i && cells[i] == strconv.Itoa(n+1) {
			steps++
		}
	}
	return steps >= max(len(cells)-3, minPixels/2)
}

func side(area int) int { return int(math.Sqrt(float64(area))) }

func isSquare(area int) bool { return side(area)*side(area) == area }

// pixelColumns says which cells of a row are what.
type pixelColumns struct {
	*table
	first, label int
	shape        greyShape
}

// pixelColumns gives unknownColumn for the label where it is either first or last.
func (t *table) pixelColumns(option string) (pixelColumns, error) {
	label, err := t.namedLabelColumn(option)
	if err != nil {
		return pixelColumns{}, err
	}
	first, end := 0, t.width()
	isSpare := func(column int) bool {
		if column == label || !slices.ContainsFunc(t.rows, func(row []string) bool { return row[column] != "" }) {
			return true
		}
		if t.header != nil && (isIndexHeading(t.header[column]) || isLabelHeading(t.header[column])) {
			return true
		}
		_, numeric := parseNumber(t.rows[0][column])
		numbered := func(column int) bool { return strings.ContainsFunc(t.header[column], unicode.IsDigit) }
		spare := !numeric || t.header != nil && numbered(t.width()/2) && !numbered(column)
		if spare && label == unknownColumn {
			label = column
		}
		return spare
	}
	for first < end && isSpare(first) {
		first++
	}
	for first < end && isSpare(end-1) {
		end--
	}
	area := end - first
	switch {
	case isSquare(area) && area > 0 && (label < first || label >= end):
		label = max(label, noColumn)
	case isSquare(area-1) && area > 1 && label < 0:
		area--
	default:
		return pixelColumns{}, fmt.Errorf("a row has %d pixels, which is no square image", area)
	}
	if label == noColumn && end-first > area {
		label = unknownColumn
	}
	return pixelColumns{t, first, label, greyShape{width: side(area), height: side(area)}}, nil
}

// labelSide tells whether a row's label comes before its pixels or after them:
// a corner pixel is like its neighbour, and a label is not. It is positive for before.
func (c pixelColumns) labelSide(row []string) float64 {
	last := c.first + c.shape.width*c.shape.height
	if last >= len(row) {
		return 0
	}
	gap := func(a, b int) float64 {
		x, isNumber := parseNumber(row[a])
		y, _ := parseNumber(row[b])
		if !isNumber {
			return math.MaxUint16
		}
		return math.Abs(x - y)
	}
	return gap(c.first, c.first+1) - gap(last, last-1)
}

func (c pixelColumns) withLabel(side float64) *pixelColumns {
	if c.label = c.first + c.shape.width*c.shape.height; side >= 0 {
		c.label, c.first = c.first, c.first+1
	}
	return &c
}

func (r *reader) readPixelTable(f file, lines *lineReader, t *table) error {
	found, err := t.pixelColumns(r.LabelColumn)
	if err != nil {
		return err
	}
	set, err := r.findEMNIST(f)
	if err != nil {
		return err
	}
	found.shape.transposed = set.transposed
	columns, undecided, side := &found, found.label == unknownColumn, 0.0
	if undecided {
		for _, row := range t.rows {
			side += found.labelSide(row)
		}
		columns, undecided = found.withLabel(side), side == 0
	}
	names := newEntryNamer(f, ":")
	r.eachRow(f, lines, t, func(number int, text []byte) error {
		// A file sorted by class may start with thousands of rows that have 0 at both ends.
		if undecided {
			if side = found.labelSide(t.delimiter.split(text)); side != 0 {
				columns, undecided = found.withLabel(side), false
			}
		}
		if bytes.HasPrefix(text, []byte("# ")) {
			return nil
		}
		row := pixelRow{string(text), columns}
		label := f.label
		if columns.label != noColumn && !strings.EqualFold(r.LabelColumn, "none") {
			label = row.label(set)
		}
		if r.take(label) {
			item := names.item(number, label)
			item.picture = row
			r.emit(item)
		}
		return nil
	})
	return nil
}

// A pixelRow is parsed by the worker that uses it.
type pixelRow struct {
	text    string
	columns *pixelColumns
}

// label writes a whole number plainly, where a program has written 7.0 or 7.000e+00.
func (p pixelRow) label(set emnist) string {
	column := 0
	for cell := range p.columns.delimiter.cells(p.text) {
		if column++; column <= p.columns.label {
			continue
		}
		x, ok := parseNumber(cell)
		if ok && x == math.Trunc(x) && math.Abs(x) < 1<<24 && (set.characters != nil || strings.ContainsAny(cell, ".,")) {
			return set.label(int(x))
		}
		return strings.Clone(cell)
	}
	return ""
}

func (p pixelRow) checksum() (uint32, error) { return crc32.ChecksumIEEE([]byte(p.text)), nil }

func (p pixelRow) with(use func(image.Image) error) error {
	c := p.columns
	area := c.shape.width * c.shape.height
	values := make([]float32, 0, area)
	column := 0
	for cell := range c.delimiter.cells(p.text) {
		if column++; column > c.width() && cell != "" {
			return c.widthError(len(c.delimiter.split([]byte(p.text))))
		}
		if column <= c.first || len(values) == area {
			continue
		}
		x, ok := parseNumber(cell)
		if !ok {
			return fmt.Errorf("column %d: %.20q is not a number", column, cell)
		}
		values = append(values, float32(x))
	}
	if len(values) < area || column <= c.label {
		return c.widthError(column)
	}
	entry := c.shape.entry(greyLevels(values))
	return entry.with(use)
}

// greyLevels keeps values that are bytes, and stretches any other scale, such as
// 0 to 1, -1 to 1 or 0 to 16, to that of bytes.
func greyLevels(values []float32) []byte {
	const smallScale = 16
	low, high := float64(slices.Min(values)), float64(slices.Max(values))
	if low >= 0 && high > smallScale && high <= math.MaxUint8 {
		low, high = 0, math.MaxUint8
	}
	scale := math.MaxUint8 / cmp.Or(high-low, 1)
	levels := make([]byte, len(values))
	for i, x := range values {
		levels[i] = byte(math.Round((float64(x) - low) * scale))
	}
	return levels
}
