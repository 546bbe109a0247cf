package source

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A pathTable lists image files, with or without labels and boxes.
type pathTable struct {
	*table
	paths int
	box   boxColumns
}

func isPathHeading(heading string) bool {
	return slices.Contains(strings.Fields("path filepath file_path file filename file_name image image_path"), heading)
}

// findPathTable returns nil if the lines are no such table. Unless the file is
// known to be a table, one line that ends as an image's name does is not enough.
func (r *reader) findPathTable(head []line, isTable bool) (*pathTable, error) {
	isRow := func(cells []string) bool { return slices.ContainsFunc(cells, isImageName) }
	isHeader := func(cells []string) bool {
		return slices.ContainsFunc(cells, isLabelHeading) || !strings.ContainsAny(strings.Join(cells, ""), `./\`)
	}
	t := &pathTable{table: r.findTable(head, isRow, isHeader, csvDelimiters...)}
	if t.table == nil {
		t.table = r.findTable(head, isRow, isHeader, ' ')
	}
	if t.table != nil && (isTable || len(t.first) > 1 || t.above+1 == len(head) || slices.ContainsFunc(t.header, isPathHeading)) {
		t.paths = slices.IndexFunc(t.first[0], isImageName)
	} else if t.table = r.findHeadedTable(head, func(header []string) bool {
		return slices.ContainsFunc(header, isPathHeading) && slices.ContainsFunc(header, isLabelHeading)
	}); t.table != nil {
		t.paths = slices.IndexFunc(t.header, isPathHeading)
	} else {
		return nil, nil
	}
	t.box = findBoxColumns(t.header)
	return t, r.findLabelColumn(t.table, func(column int) bool { return column == t.paths || slices.Contains(t.box.columns, column) })
}

func (t *pathTable) parse(row line) (name string, m mark, err error) {
	cells, err := t.split(row)
	if err != nil {
		return "", m, err
	}
	if localPath(toSlash(cells[t.paths])) == "" {
		return "", m, errors.New("the row names no file")
	}
	if t.label != noColumn {
		m.label = composed(cells[t.label])
	}
	m.box, err = t.box.parse(cells)
	return cells[t.paths], m, err
}

func (r *reader) readPathTable(f file, lines *lineReader, t *pathTable) {
	folder := t.imageFolder(f)
	for row := range t.rows(lines) {
		if r.stopped {
			return
		}
		listed, m, err := t.parse(row)
		if err != nil {
			r.fail(lineName(f, row.number), err)
			continue
		}
		name := locate(folder, listed)
		image := file{name: name, onDisk: name, path: localPath(toSlash(listed)), content: wholeFile(name)}
		if t.label == noColumn {
			m.label = r.labelOf(image)
		}
		if label := cellLabel(m.label); !slices.Contains(strings.Split(parent(image.path), "/"), label) {
			image.path = join(labelFolder("", label), image.path)
		}
		if !f.alone {
			image.path = join(f.path, image.path)
		}
		r.readMarked(image, m)
	}
}

// imageFolder returns the folder that the table's paths start from: its own, or
// else the first of the other usual places in which one of its first files is.
func (t *pathTable) imageFolder(f file) string {
	for _, folder := range append(imageFolders(filepath.ToSlash(f.name)), ".") {
		for _, row := range t.first {
			if _, err := os.Stat(locate(folder, row[t.paths])); err == nil && !filepath.IsAbs(row[t.paths]) {
				return folder
			}
		}
	}
	return filepath.Dir(f.name)
}

// imageFolders lists the usual places for the images of a table such as
// set/train_labels.csv: set, set/train_labels, set/train and set/images.
func imageFolders(table string) []string {
	own, name := path.Dir(table), stem(table)
	word, _, _ := strings.Cut(strings.ReplaceAll(name, "-", "_"), "_")
	return []string{own, path.Join(own, name), path.Join(own, word), path.Join(own, "images")}
}

func locate(folder, name string) string {
	if name = filepath.FromSlash(toSlash(name)); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// toSlash reads paths that were written on Windows, wherever it runs.
func toSlash(name string) string { return strings.ReplaceAll(name, `\`, "/") }
