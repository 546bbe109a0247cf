package textfile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const noColumn = -1

var labelHeadings = strings.Fields("label labels class class_name classname target category character char digit letter symbol")

func isLabelHeading(heading string) bool { return slices.Contains(labelHeadings, heading) }

// isIndexHeading reports whether a column numbers the rows.
func isIndexHeading(heading string) bool {
	return slices.Contains([]string{"", "id", "index", "imageid", "image_id", "row", "#"}, heading) || strings.HasPrefix(heading, "unnamed: ")
}

// isSpare reports whether a column numbers the rows, or has neither a heading nor values.
func (t *table) isSpare(column int) bool {
	return t.header != nil && isIndexHeading(t.header[column]) || t.always(func(row []string) bool { return row[column] == "" })
}

// findLabelColumn takes the column that the option names; or else, of those that
// are not data, the one headed "label", the one with a like heading, or the only one.
func (f *File) findLabelColumn(t *table, isData func(column int) bool) (err error) {
	if f.LabelColumn != "" {
		t.label, err = t.column(strings.ToLower(f.LabelColumn))
		return err
	}
	isY := func(heading string) bool { return heading == "y" && !slices.Contains(t.header, "x") }
	for _, isLabels := range []func(column int) bool{
		func(column int) bool { return t.header != nil && t.header[column] == "label" },
		func(column int) bool { return t.header != nil && isLabelHeading(t.header[column]) },
		func(column int) bool { return t.header != nil && isY(t.header[column]) },
		func(column int) bool { return !t.isSpare(column) },
	} {
		var found []int
		for column := range t.width {
			if !isData(column) && isLabels(column) {
				found = append(found, column)
			}
		}
		if len(found) == 1 {
			t.label = found[0]
			return nil
		} else if len(found) > 1 {
			t.doubt = fmt.Errorf("the labels could be in the column %s or %s: choose with --label-column", t.name(found[0]), t.name(found[1]))
			return nil
		}
	}
	return nil
}

// column returns the column that has a heading, a number from 1 or a place.
func (t *table) column(name string) (int, error) {
	if column := slices.Index(t.header, name); column >= 0 {
		return column, nil
	}
	if column, ok := map[string]int{"first": 0, "last": t.width - 1, "none": noColumn}[name]; ok {
		return column, nil
	}
	if number, err := strconv.Atoi(name); err == nil && 1 <= number && number <= t.width {
		return number - 1, nil
	}
	return noColumn, fmt.Errorf("the table has no column %q to take labels from", name)
}

func (t *table) name(column int) string {
	if t.header != nil {
		return strconv.Quote(t.header[column])
	}
	return strconv.Itoa(column + 1)
}

var floatSpelling = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.0+|(\.\d+)?[eE]\+\d+)$`)

// Label writes a whole number plainly, where a program has written 7.0 or 7e+00.
func Label(cell string) string {
	if strings.ContainsAny(cell, ".+") && floatSpelling.MatchString(cell) {
		if x, err := strconv.ParseFloat(cell, 64); err == nil && -1e9 < x && x < 1e9 && x == float64(int(x)) {
			return strconv.Itoa(int(x))
		}
	}
	return composed(strings.Clone(cell))
}
