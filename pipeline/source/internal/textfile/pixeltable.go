package textfile

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	// minPixels is the area of the smallest image that a row of numbers is taken for.
	minPixels = 4 * 4
	// minSpacedPixels is more, since spaces also stand between the symbols of strings.
	minSpacedPixels = 8 * 8
	// mnistPixels is the area in MNIST's CSV files, which have the label first or not at all.
	mnistPixels = 28 * 28
	// maxOtherCells is the most cells of a row that are not pixels: its number, its label and a note.
	maxOtherCells = 3

	digits = "0123456789"
)

// A PixelTable has a grey image in each row.
type PixelTable struct {
	*table
	pixels []int // the column of each pixel, unless they are packed
	packed int   // the column that holds them all, or noColumn
	// Size is that of each image.
	Size       image.Point
	unlabelled bool
	// unplaced is set while the label could be either end of pixels, as no row has told them apart.
	unplaced bool
	placed   *PixelTable // as the rows so far show it
}

func isPixelsHeading(heading string) bool {
	return heading == "pixels" || heading == "image" || heading == "img"
}

func isPixelRow(cells []string) bool {
	return countNumbers(cells) >= max(minPixels, len(cells)-maxOtherCells) && !isCounting(cells)
}

// unpack returns the numbers of a cell such as "0 0 255" or "[0, 0, 255]".
func unpack(cell string) []string {
	return strings.FieldsFunc(cell, func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == '[' || c == ']' })
}

func isPacked(cell string) bool { return len(cell) > minPixels && isPixelRow(unpack(cell)) }

// findPixelTable returns nil if the lines, which may be the whole file, are no such table.
func (f *File) findPixelTable(head []Line, isWhole bool) (*PixelTable, error) {
	isHeader := func(cells []string) bool { return 2*countNumbers(cells) < len(cells) || isCounting(cells) }
	// Numbers between spaces are pixels only if each line has an image's count, and not all are digits.
	isImage := func(numbers []string, others int) bool {
		return len(numbers) >= minSpacedPixels && (f.isArea(len(numbers)) || f.isArea(len(numbers)-others)) &&
			slices.ContainsFunc(numbers[1:], func(cell string) bool { return len(cell) > 1 })
	}
	if t := f.findTable(head, isPixelRow, isHeader, csvDelimiters...); t != nil {
		return f.placePixels(t, isWhole)
	}
	hasPacked := func(cells []string) bool { return len(cells) > 1 && slices.ContainsFunc(cells, isPacked) }
	if t := f.findTable(head, hasPacked, isHeader, csvDelimiters...); t != nil {
		packed := slices.IndexFunc(t.first[0], isPacked)
		area := len(unpack(t.first[0][packed]))
		hasArea := func(row []string) bool { return len(unpack(row[packed])) == area }
		if t.header != nil && isPixelsHeading(t.header[packed]) || isImage(unpack(t.first[0][packed]), 0) && t.always(hasArea) {
			p := &PixelTable{table: t, packed: packed}
			return p, cmp.Or(f.findLabelColumn(t, func(column int) bool { return column == packed }), f.findShape(p, area))
		}
	}
	if t := f.findTable(head, isPixelRow, isHeader, ' '); t != nil && t.above+len(t.first) == len(head) && isImage(t.first[0], 1) {
		return f.placePixels(t, isWhole)
	}
	return nil, nil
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
	return steps >= max(len(cells)-maxOtherCells, minPixels/2)
}

func (p *PixelTable) area() int { return p.Size.X * p.Size.Y }

func side(area int) int { return int(math.Sqrt(float64(area))) }

func isSquare(area int) bool { return area > 0 && side(area)*side(area) == area }

// isArea reports whether so many pixels make an image of the stated size or, without that, a square one.
func (f *File) isArea(pixels int) bool {
	if stated := f.ImageSize.X * f.ImageSize.Y; stated > 0 {
		return pixels == stated
	}
	return isSquare(pixels)
}

// placePixels finds the columns of a table with a cell for each pixel.
func (f *File) placePixels(t *table, isWhole bool) (*PixelTable, error) {
	p := &PixelTable{table: t, packed: noColumn}
	numbered := t.header != nil && strings.ContainsAny(t.header[t.width/2], digits)
	isPixel := func(column int) bool {
		_, isNumber := parseNumber(t.first[0][column])
		switch {
		case numbered:
			return !isIndexHeading(t.header[column]) && strings.ContainsAny(t.header[column], digits)
		case t.header != nil && isLabelHeading(t.header[column]) || t.isSpare(column):
			return false
		}
		return isNumber || 0 < column && column < t.width-1
	}
	if err := f.findLabelColumn(t, isPixel); err != nil {
		return p, err
	}
	for column := range t.width {
		if column != t.label && isPixel(column) {
			p.pixels = append(p.pixels, column)
		}
	}
	area, stated := len(p.pixels), f.LabelColumn != "" || f.ImageSize.X > 0
	if t.label == noColumn && !f.isArea(area) && f.isArea(area-1) {
		area--
		p.placeLabel(area == mnistPixels)
	} else if numbered {
		p.sortByHeading()
	}
	isBare := (t.header == nil || isCounting(t.header)) && (t.label == noColumn || p.unplaced && isWhole)
	if isBare && !stated && f.isArea(area) && area != mnistPixels && len(t.first) >= side(minPixels) {
		return p, fmt.Errorf("this could be one image %d pixels wide, or an image of %d×%[2]d in each row: save the former as a PNG, or give the latter --image-size %[2]dx%[2]d", len(p.pixels), side(area))
	}
	return p, f.findShape(p, area)
}

// sortByHeading restores the order of pixel0, pixel1, pixel10 and so on.
func (p *PixelTable) sortByHeading() {
	prefix := func(column int) string { return strings.TrimRight(p.header[column], digits) }
	if !slices.ContainsFunc(p.pixels, func(column int) bool { return prefix(column) != prefix(p.pixels[0]) }) {
		slices.SortStableFunc(p.pixels, func(a, b int) int {
			return cmp.Or(cmp.Compare(len(p.header[a]), len(p.header[b])), cmp.Compare(p.header[a], p.header[b]))
		})
	}
}

// placeLabel takes one end of the pixels for the label, if the other is a corner of
// blank paper: in every row it has the value of its neighbour, or in all rows one value.
func (p *PixelTable) placeLabel(isFirstUsual bool) {
	end := len(p.pixels) - 1
	corner := func(at, neighbour int) (evidence int) {
		column := p.pixels[at]
		if p.always(func(row []string) bool { return row[column] == row[p.pixels[neighbour]] }) {
			return 2
		} else if p.always(func(row []string) bool { return row[column] == p.first[0][column] }) {
			return 1
		}
		return 0
	}
	first, last := corner(0, 1), corner(end, end-1)
	if first > last {
		p.label, p.pixels = p.pixels[end], p.pixels[:end]
		return
	}
	if p.unplaced = first == 2; first == last && !p.unplaced && !isFirstUsual {
		p.doubt = errors.New("the labels could be in the first column or the last: choose with --label-column first or --label-column last")
	}
	p.label, p.pixels = p.pixels[0], p.pixels[1:]
}

func (f *File) findShape(p *PixelTable, area int) error {
	switch size := f.ImageSize; {
	case !f.isArea(area) && size.X > 0:
		return fmt.Errorf("a row has %d pixels, which is no image of %d×%d", area, size.X, size.Y)
	case !f.isArea(area):
		return fmt.Errorf("a row has %d pixels, which is no square image: give its size with --image-size WIDTHxHEIGHT", area)
	case size.X > 0:
		p.Size = size
		return nil
	}
	p.Size = image.Pt(side(area), side(area))
	if width := p.otherWidth(); width > 0 {
		return fmt.Errorf("a row could be a grey image of %d×%[1]d, but its values line up every %d, as in another shape or in colour: choose with --image-size %[1]dx%[1]d or --image-size %[2]dx%d",
			side(area), width, area/width)
	}
	return nil
}

// otherWidth returns a width at which the pixels of the first rows lie far more
// like those above them than they do in a square, or 0. It only ever refuses a table.
func (p *PixelTable) otherWidth() int {
	const (
		minWidth  = 4 // also the stride of RGBA
		maxImages = 16
		farBetter = 2 // as a factor of roughness
	)
	var images [][]byte
	for _, cells := range p.first[:min(len(p.first), maxImages)] {
		if levels, err := p.levels(cells); err == nil {
			images = append(images, levels)
		}
	}
	roughness := func(width int) (mean float64) {
		for _, levels := range images {
			sum := 0
			for i, level := range levels[width:] {
				sum += int(max(level, levels[i]) - min(level, levels[i]))
			}
			mean += float64(sum) / float64(len(levels)-width)
		}
		return mean
	}
	area, best, least := p.area(), 0, roughness(p.Size.X)/farBetter
	for width := minWidth; width <= area/minWidth; width++ {
		if area%width != 0 {
			continue
		}
		if here := roughness(width); here < least && here < min(roughness(width-1), roughness(width+1)) {
			best, least = width, here
		}
	}
	return best
}
