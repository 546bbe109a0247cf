package source

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

// smallScale is the top of the largest scale below that of bytes: scikit-learn's digits go to 16.
const smallScale = 16

// A pixelRow is an image as a row of a table. The worker that uses it parses it.
type pixelRow struct {
	text    string
	columns *pixelColumns
}

func (p pixelRow) label(set emnist) string {
	column := 0
	for cell := range p.columns.delimiter.cells(p.text) {
		if column++; column > p.columns.label {
			label := cellLabel(cell)
			if class, err := strconv.Atoi(label); err == nil && set.characters != nil {
				return set.label(class)
			}
			return label
		}
	}
	return ""
}

func (p pixelRow) checksum() (uint32, error) { return crc32.ChecksumIEEE([]byte(p.text)), nil }

func (p pixelRow) with(use func(image.Image) error) error {
	c := p.columns
	if levels := p.plainBytes(); levels != nil {
		return use(c.shape.upright(new(image.Gray), levels))
	}
	numbers := make([]float32, 0, c.width())
	for cell := range c.delimiter.cells(p.text) {
		x, ok := parseNumber(cell)
		if !ok {
			x = math.NaN()
		}
		if len(numbers) < c.width() {
			numbers = append(numbers, float32(x))
		} else if cell != "" {
			return c.widthError(len(c.delimiter.split([]byte(p.text))))
		}
	}
	values := make([]float32, len(c.pixels))
	for i, column := range c.pixels {
		if max(column, c.label) >= len(numbers) {
			return c.widthError(len(numbers))
		}
		if values[i] = numbers[column]; math.IsNaN(float64(values[i])) {
			return fmt.Errorf("column %d: %.20q is not a number", column+1, c.delimiter.split([]byte(p.text))[column])
		}
	}
	return use(c.shape.upright(new(image.Gray), greyLevels(values)))
}

// plainBytes is the short way through the usual row, whose cells are all whole
// numbers on the scale of bytes. It returns nil for any other.
func (p pixelRow) plainBytes() []byte {
	c := p.columns
	cells := make([]byte, c.width()+len(c.pixels))
	cells, levels := cells[:c.width()], cells[c.width():]
	column, value, empty := 0, 0, true
	for i := range len(p.text) {
		switch digit := p.text[i] - '0'; {
		case digit < 10 && 10*value+int(digit) <= math.MaxUint8:
			value, empty = 10*value+int(digit), false
			cells[column] = byte(value)
		case p.text[i] == byte(c.delimiter) && !empty && column+1 < len(cells):
			column, value, empty = column+1, 0, true
		default:
			return nil
		}
	}
	for i, column := range c.pixels {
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
		levels[i] = byte((float64(x)-low)*scale + 0.5)
	}
	return levels
}
