package source

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// A labelTable is a CSV of paths and labels that serves the images of a tree.
type labelTable struct {
	labels map[string]string // by the path in the table
	starts []string          // the folders of the tree that those paths may start from, each with its last slash
}

type labelTables []labelTable

// label returns "" for an image that no table lists.
func (tables labelTables) label(image string) string {
	for _, t := range tables {
		for _, start := range t.starts {
			if rest, ok := strings.CutPrefix(image, start); ok && t.labels[rest] != "" {
				return t.labels[rest]
			}
		}
	}
	return ""
}

var errNoLabelTable = errors.New("it is not a table of image files and their labels")

// findLabelTables reads the label file that the options name or, unless the
// tree's folders are its classes, the tables in the tree.
func (r *reader) findLabelTables(t *tree, s *survey, rootName string) (tables labelTables, _ error) {
	add := func(f file, wanted bool) error {
		labels, err := r.readLabelTable(f, rootName, wanted)
		if labels != nil {
			table := labelTable{labels: labels}
			for _, folder := range append(imageFolders(f.path), s.commonFolder()) {
				table.starts = append(table.starts, strings.TrimPrefix(cleanMemberPath(folder)+"/", "/"))
			}
			tables = append(tables, table)
		}
		return err
	}
	if r.LabelFile != "" {
		r.usedLabelFile = true
		if err := add(file{name: r.LabelFile, path: path.Base(toSlash(r.LabelFile)), content: wholeFile(r.LabelFile)}, true); err != nil {
			return nil, labelFileError(r.LabelFile, err)
		}
		return tables, nil
	}
	if len(s.tables) > maxLabelTables {
		return nil, nil
	}
	for _, name := range slices.Sorted(maps.Keys(s.tables)) {
		f := file{name: strings.TrimSuffix(t.root.name, "/") + "/" + name, path: name, content: s.tables[name]}
		switch err := add(f, !t.layout.several); {
		case errors.Is(err, errNoLabelTable):
		case err != nil:
			r.notice(f.name, "its labels are not used: "+cause(err).Error())
		case t.layout.several:
			r.notice(f.name, "its labels are not used, since the folders beside it are taken as the classes")
		default:
			r.notice(f.name, "the images beside it take their labels from it")
		}
	}
	return tables, nil
}

// readLabelTable returns the labels by path or, if they are not wanted, only whether there are any.
func (r *reader) readLabelTable(f file, rootName string, wanted bool) (map[string]string, error) {
	stream, err := f.content.open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	lines := newLineReader(stream)
	t, paths := findPathTable(lines.peek())
	if t == nil {
		return nil, errNoLabelTable
	}
	column, err := r.labelColumn(f, t, func(column int) bool { return column == paths })
	if column == noColumn {
		err = errNoLabelTable
	}
	if err != nil || !wanted {
		return nil, err
	}
	if size, err := f.content.length(); err != nil || size > maxLabelTableBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MB: give it as an input of its own", maxLabelTableBytes>>20)
	}
	labels := map[string]string{}
	r.eachRow(f, lines, t, func(_ int, text []byte) error {
		cells, err := t.row(text)
		if err != nil {
			return err
		}
		name, label := cleanMemberPath(cells[paths]), cellLabel(cells[column])
		labels[name] = label
		if _, within, ok := strings.Cut("/"+name, "/"+rootName+"/"); ok { // The path starts above the tree.
			labels[within] = label
		}
		return nil
	})
	return labels, lines.scanner.Err()
}
