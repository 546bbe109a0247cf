package textfile

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Row is a row of a table, with its cells by their headings in lower case.
type Row struct {
	Line  int
	Cells map[string]string
}

// ReadTable reads a table whose header has the required headings. Its errors start with the name.
func ReadTable(stream io.Reader, name string, required ...string) (rows []Row, _ error) {
	f := newFile(stream, Options{})
	lines := f.lines
	t := f.findHeadedTable(lines.head(), func(header []string) bool {
		return !slices.ContainsFunc(required, func(heading string) bool { return !slices.Contains(header, heading) })
	})
	if t == nil {
		return nil, fmt.Errorf("%s: it has no header with the columns %s", name, strings.Join(required, ", "))
	}
	for column, heading := range t.header {
		if heading != "" && slices.Index(t.header, heading) < column {
			return nil, fmt.Errorf("%s:%d: two columns are headed %q", name, lines.head()[t.above-1].Number, heading)
		}
	}
	for l := range t.rows(lines) {
		cells, err := t.split(l)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, l.Number, err)
		}
		row := Row{l.Number, map[string]string{}}
		for column, heading := range t.header {
			row.Cells[heading] = cells[column]
		}
		rows = append(rows, row)
	}
	if err := lines.err(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return rows, nil
}
