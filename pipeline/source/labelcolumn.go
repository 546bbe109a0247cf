package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func isLabelHeading(heading string) bool { return slices.Contains(labelHeadings, heading) }

// labelHeadings are in order of preference.
var labelHeadings = []string{"label", "labels", "class", "class_name", "classname", "target", "category", "character", "char", "digit", "letter", "symbol", "y"}

// isIndexHeading reports whether a column numbers the rows.
func isIndexHeading(heading string) bool {
	return slices.Contains([]string{"", "id", "index", "imageid", "image_id", "row", "#"}, heading) || strings.HasPrefix(heading, "unnamed: ")
}

// The special values of a column's index.
const (
	noColumn      = -1
	unknownColumn = -2
)

// namedLabelColumn returns the column that the option names or, without that, the header.
func (r *reader) namedLabelColumn(t *table) (int, error) {
	r.usedLabelColumn = true
	option := strings.ToLower(r.LabelColumn)
	if column := slices.Index(t.header, option); column >= 0 && option != "" {
		return column, nil
	}
	switch option {
	case "":
		for _, heading := range labelHeadings {
			if column := slices.Index(t.header, heading); column >= 0 {
				return column, nil
			}
		}
		return unknownColumn, nil
	case "first":
		return 0, nil
	case "last":
		return t.width() - 1, nil
	case "none":
		return noColumn, nil
	}
	if number, err := strconv.Atoi(option); err == nil && 1 <= number && number <= t.width() {
		return number - 1, nil
	}
	return 0, fmt.Errorf("the table has no column %q to take labels from", option)
}

// labelColumn falls back on the only column, besides those of the data, that is
// not empty and does not number the rows.
func (r *reader) labelColumn(f file, t *table, isData func(column int) bool) (int, error) {
	if column, err := r.namedLabelColumn(t); column != unknownColumn {
		return column, err
	}
	found := noColumn
	for column := range t.width() {
		if isData(column) || t.isSpare(column) {
			continue
		}
		if found != noColumn {
			return 0, fmt.Errorf("the labels could be in column %d or %d: head one \"label\", or name the label column", found+1, column+1)
		}
		found = column
	}
	if found != noColumn && t.header != nil {
		r.notice(f.name, fmt.Sprintf("the labels are taken from the column %q", t.header[found]))
	}
	return found, nil
}

func (t *table) isSpare(column int) bool {
	return t.header != nil && isIndexHeading(t.header[column]) ||
		!slices.ContainsFunc(t.rows, func(row []string) bool { return row[column] != "" })
}

// cellLabel writes a whole number plainly, where a program has written 7.0 or 7e+00.
func cellLabel(cell string) string {
	if strings.ContainsAny(cell, ".+") {
		if x, err := strconv.ParseFloat(cell, 64); err == nil && x == float64(int32(x)) && cell[0] != '+' {
			return strconv.Itoa(int(x))
		}
	}
	return composed(strings.Clone(cell))
}
