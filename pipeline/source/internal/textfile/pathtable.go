package textfile

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
)

// A Mark is what a row of a table says of an image.
type Mark struct {
	Label, Written string          // the class, such as 7, and the cell, such as 7.0
	Blank          bool            // the cell is empty, and so is the text in the image
	Box            image.Rectangle // the part that it means, or empty for all
}

// A PathTable lists image files, with or without labels and boxes.
type PathTable struct {
	*table
	paths int
	box   boxColumns
}

func isPathHeading(heading string) bool {
	return slices.Contains(strings.Fields("path filepath file_path file filename file_name image image_path"), heading)
}

// findPaths sets f.Paths if the file is such a table. Unless the file is
// known to be a table, one line that ends as an image's name does is not enough.
func (f *File) findPaths(isTable bool) error {
	head := f.lines.head()
	isRow := func(cells []string) bool { return slices.ContainsFunc(cells, f.IsImageName) }
	isHeader := func(cells []string) bool {
		return slices.ContainsFunc(cells, isLabelHeading) || !strings.ContainsAny(strings.Join(cells, ""), `./\`)
	}
	t := &PathTable{table: f.findTable(head, isRow, isHeader, csvDelimiters...)}
	if t.table == nil {
		t.table = f.findTable(head, isRow, isHeader, ' ')
	}
	if t.table != nil && (isTable || len(t.first) > 1 || t.above+1 == len(head) || slices.ContainsFunc(t.header, isPathHeading)) {
		t.paths = slices.IndexFunc(t.first[0], f.IsImageName)
	} else if t.table = f.findHeadedTable(head, func(header []string) bool {
		return slices.ContainsFunc(header, isPathHeading) && slices.ContainsFunc(header, isLabelHeading)
	}); t.table != nil {
		t.paths = slices.IndexFunc(t.header, isPathHeading)
	} else {
		return nil
	}
	t.box = findBoxColumns(t.header)
	err := f.findLabelColumn(t.table, func(column int) bool { return column == t.paths || slices.Contains(t.box.columns, column) })
	f.Paths = t
	f.use(t.table)
	return err
}

// HasLabels reports whether a column holds labels, or several may.
func (t *PathTable) HasLabels() bool { return t.label != noColumn || t.doubt != nil }

// ClaimsLabels reports whether the header says that the table holds labels, or there is none.
func (t *PathTable) ClaimsLabels() bool {
	return t.header == nil || slices.ContainsFunc(t.header, isLabelHeading)
}

// IsResults reports whether glyphgram wrote the table, so that its labels are only guesses.
func (t *PathTable) IsResults() bool { return t.header != nil && t.header[0] == "source" }

// FirstPaths returns the paths of the first few rows.
func (t *PathTable) FirstPaths() (paths []string) {
	for _, row := range t.first {
		paths = append(paths, row[t.paths])
	}
	return paths
}

// Parse returns the path in a row, and what the row says of it.
func (t *PathTable) Parse(row Line) (name string, m Mark, err error) {
	cells, err := t.split(row)
	if err != nil {
		return "", m, err
	}
	if strings.Trim(cells[t.paths], `./\`) == "" {
		return "", m, errors.New("the row names no file")
	}
	if t.label != noColumn {
		m.Label, m.Written = Label(cells[t.label]), composed(cells[t.label])
		m.Blank = m.Label == "" && !t.IsResults() // A result without a label may be undecided.
	}
	m.Box, err = t.box.parse(cells)
	return cells[t.paths], m, err
}

// boxColumns are those of a box's corner, and of its size or its opposite corner.
type boxColumns struct {
	columns []int
	sized   bool
}

func findBoxColumns(header []string) boxColumns {
	for _, headings := range []string{"x y w h", "x y width height", "left top width height", "left top right bottom", "xmin ymin xmax ymax", "x_min y_min x_max y_max", "x1 y1 x2 y2"} {
		found := boxColumns{sized: strings.Contains(headings, " w")}
		for heading := range strings.FieldsSeq(headings) {
			found.columns = append(found.columns, slices.Index(header, heading))
		}
		if !slices.Contains(found.columns, -1) {
			return found
		}
	}
	return boxColumns{}
}

func (b boxColumns) parse(cells []string) (image.Rectangle, error) {
	const farthest = 1 << 20
	var n [4]int
	for i, column := range b.columns {
		x, ok := parseNumber(cells[column])
		if !ok || math.Abs(x) > farthest {
			return image.Rectangle{}, fmt.Errorf("column %d: %.20q is not a number of pixels", column+1, cells[column])
		}
		n[i] = int(math.Round(x))
	}
	if b.sized {
		n[2], n[3] = n[0]+n[2], n[1]+n[3]
	}
	box := image.Rect(n[0], n[1], n[2], n[3])
	if b.columns != nil && box.Dx()*box.Dy() <= 1 {
		return box, errors.New("the box is empty: give it in pixels")
	}
	return box, nil
}
