package source

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// A Row is a row of a table, with its cells by their headings in lower case.
type Row struct {
	Line  int
	Cells map[string]string
}

// ReadTable reads a CSV file as [Read] does. Its header is the first line that has
// all the required headings, which are in lower case.
func ReadTable(path string, required ...string) (rows []Row, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := newLineReader(file)
	t := new(reader).findHeadedTable(lines.head(), func(header []string) bool {
		return !slices.ContainsFunc(required, func(heading string) bool { return !slices.Contains(header, heading) })
	})
	if t == nil {
		return nil, fmt.Errorf("%s: it has no header with the columns %s", path, strings.Join(required, ", "))
	}
	for column, heading := range t.header {
		if heading != "" && slices.Index(t.header, heading) < column {
			return nil, fmt.Errorf("%s:%d: two columns are headed %q", path, lines.head()[t.above-1].number, heading)
		}
	}
	for l := range t.rows(lines) {
		cells, err := t.split(l)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, l.number, err)
		}
		row := Row{l.number, map[string]string{}}
		for column, heading := range t.header {
			row.Cells[heading] = cells[column]
		}
		rows = append(rows, row)
	}
	if err := lines.err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	return rows, nil
}
