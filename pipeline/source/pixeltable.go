package source

import (
	"cmp"
	"fmt"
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
	pixels []int // the column of each pixel
	label  int
	shape  greyShape
}

// findPixelColumns leaves one pixel too many, and unknownColumn for the label,
// where only the values can tell whether that is first or last.
func (r *reader) findPixelColumns(f file, t *table) (c pixelColumns, err error) {
	c.table = t
	if c.label, err = r.namedLabelColumn(t); err != nil {
		return c, err
	}
	numbered := t.header != nil && strings.ContainsFunc(t.header[t.width()/2], unicode.IsDigit)
	isPixel := func(column int) bool {
		if numbered {
			return column != c.label && !isIndexHeading(t.header[column]) && strings.ContainsFunc(t.header[column], unicode.IsDigit)
		}
		return column != c.label && !t.isSpare(column)
	}
	for column := range t.width() {
		if isPixel(column) {
			c.pixels = append(c.pixels, column)
		}
	}
	area := len(c.pixels)
	if c.label < 0 && !isSquare(area) && isSquare(area-1) {
		area, c.label = area-1, unknownColumn
	} else if c.label, err = r.labelColumn(f, t, isPixel); err != nil {
		return c, err
	}
	if area == 0 || !isSquare(area) {
		return c, fmt.Errorf("a row has %d pixels, which is no square image", area)
	}
	if c.label == noColumn && r.LabelColumn == "" && len(t.rows) == area && (t.header == nil || isCounting(t.header)) {
		return c, fmt.Errorf(`this may be one image of %d×%[1]d or %[1]d smaller ones: save the former as a PNG, or give the latter the label column "none"`, area)
	}
	if numbered {
		c.sortByHeading()
	}
	c.shape = greyShape{width: side(area), height: side(area)}
	return c, nil
}

// sortByHeading restores the order of pixel0, pixel1, pixel10 and so on.
func (c pixelColumns) sortByHeading() {
	prefix := strings.TrimRight(c.header[c.pixels[0]], digits)
	if !slices.ContainsFunc(c.pixels, func(column int) bool { return !isNumbered(c.header[column], prefix) }) {
		slices.SortStableFunc(c.pixels, func(a, b int) int {
			return cmp.Or(cmp.Compare(len(c.header[a]), len(c.header[b])), cmp.Compare(c.header[a], c.header[b]))
		})
	}
}

// labelSide is 1 if a row's label seems to come first, -1 if last, and else 0:
// a corner pixel is like its neighbour, and a label is not.
func (c pixelColumns) labelSide(row []string) int {
	if len(row) < c.width() {
		return 0
	}
	gap := func(end, neighbour int) float64 {
		x, isNumber := parseNumber(row[c.pixels[end]])
		if y, _ := parseNumber(row[c.pixels[neighbour]]); isNumber {
			return math.Abs(x - y)
		}
		return math.Inf(1)
	}
	last := len(c.pixels) - 1
	return cmp.Compare(gap(0, 1), gap(last, last-1))
}

func (c pixelColumns) withLabel(side int) *pixelColumns {
	if last := len(c.pixels) - 1; side < 0 {
		c.label, c.pixels = c.pixels[last], c.pixels[:last]
	} else {
		c.label, c.pixels = c.pixels[0], c.pixels[1:]
	}
	return &c
}

func (r *reader) readPixelTable(f file, lines *lineReader, t *table) error {
	found, err := r.findPixelColumns(f, t)
	if err != nil {
		return err
	}
	set, err := r.findEMNIST(f)
	if err != nil {
		return err
	}
	found.shape.transposed = set.transposed
	columns, undecided := &found, false
	if found.label == unknownColumn {
		side := 0
		for _, row := range t.rows {
			side += found.labelSide(row)
		}
		columns, undecided = found.withLabel(side), side == 0
	}
	names := newEntryNamer(f, ":")
	r.eachRow(f, lines, t, func(number int, text []byte) error {
		// A file sorted by class may start with thousands of rows that have 0 at both
		// ends. Either guess gives those their label, and moves them by a pixel at most.
		if undecided {
			if side := found.labelSide(t.delimiter.split(text)); side != 0 {
				columns, undecided = found.withLabel(side), false
			}
		}
		row, label := pixelRow{string(text), columns}, f.label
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
