package source

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// findPathTable finds a list of image files, with or without labels, and the column of their paths.
func findPathTable(head []line) (t *table, column int) {
	isRow := func(cells []string) bool { return slices.ContainsFunc(cells, isImageName) }
	isHeader := func(cells []string) bool {
		return slices.ContainsFunc(cells, isLabelHeading) || !strings.ContainsAny(strings.Join(cells, ""), `./\`)
	}
	if t = findTable(head, isRow, isHeader, csvDelimiters...); t == nil {
		t = findTable(head, isRow, isHeader, ' ')
	}
	if t != nil {
		return t, slices.IndexFunc(t.rows[0], isImageName)
	}
	return findHeadedTable(head, "path", "filepath", "file_path", "file", "filename", "file_name", "image", "image_path")
}

func (r *reader) readPathTable(f file, lines *lineReader, t *table, paths int) error {
	labels, err := r.labelColumn(f, t, func(column int) bool { return column == paths })
	if err != nil {
		return err
	}
	folder := t.imageFolder(f, paths)
	r.eachRow(f, lines, t, func(_ int, text []byte) error {
		cells, err := t.row(text)
		if err != nil {
			return err
		}
		name := locate(folder, cells[paths])
		image := file{name: name, path: localPath(toSlash(cells[paths])), content: wholeFile(name)}
		if image.path == "" {
			return errors.New("the row names no file")
		}
		if image.label = r.labelOf(image); labels != noColumn {
			image.label = cellLabel(cells[labels])
		}
		if !slices.Contains(strings.Split(parent(image.path), "/"), image.label) {
			image.path = join(labelFolder("", image.label), image.path)
		}
		if !f.alone {
			image.path = join(f.path, image.path)
		}
		r.readNamedImage(image)
		return nil
	})
	return nil
}

// imageFolder returns the folder that the table's paths start from: its own, or
// else the first of the other usual places in which one of its first files is.
func (t *table) imageFolder(f file, paths int) string {
	for _, folder := range append(imageFolders(filepath.ToSlash(f.name)), ".") {
		for _, row := range t.rows {
			if _, err := os.Stat(locate(folder, row[paths])); err == nil && !filepath.IsAbs(row[paths]) {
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
