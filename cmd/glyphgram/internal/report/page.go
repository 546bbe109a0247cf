// Package report makes self-contained HTML pages of results. A page is a list of
// sections, each with any of a table, a picture, cards and names, so that every
// kind of report shares one template.
package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
)

type page struct {
	Title    string
	Notes    []string
	Failures *Failures
	Sections []*section
}

// A section shows those of its parts that are set.
type section struct {
	ID, Title, Note string
	// Drawer hides the section until a link leads to it, or into it. Back links out of it.
	Drawer bool
	Back   []entry

	Picture  *draw.Canvas
	Table    *grid
	Cards    []card
	Rows     bool     // whether each card has a row to itself
	Names    []string // folded away
	Sections []*section
}

// A grid is a table whose first column heads the rows.
type grid struct {
	Head []string
	Rows [][]entry
	More [][]entry // further rows, folded away
	// Matrix makes the cells small and square, and keeps their links out of the tab order.
	Matrix bool
}

// An entry is a cell of a grid, or a link.
type entry struct {
	Text string
	Link string  // the ID of a section
	Heat float64 // the depth of its shade, up to 1
	Bad  bool    // shade it as a warning
}

// Failures holds the items that a run could not use. The zero value has none.
type Failures struct {
	Count    int
	Messages []string // of the first
}

// Add notes the failure of an item.
func (f *Failures) Add(err error) {
	const mostNamed, longestMessage = 500, 400
	if f.Count++; f.Count <= mostNamed {
		f.Messages = append(f.Messages, table.Escape(draw.Clip(err.Error(), longestMessage)))
	}
}

//go:embed page.html
var pageSource string

func (p *page) write(w io.Writer) error {
	// folded is the grid of the rows that a grid folds away.
	folded := func(g *grid) *grid { return &grid{Head: g.Head, Rows: g.More} }
	upright := func(heading string) bool { return table.Width(heading) > 2 }
	functions := template.FuncMap{"folded": folded, "upright": upright}
	return template.Must(template.New("page").Funcs(functions).Parse(pageSource)).Execute(w, p)
}

// A budget is the number of bytes that some part of a page may still take.
type budget int

// spend reports whether there is room for a piece of the page.
func (b *budget) spend(markup int, text string) bool {
	*b -= budget(markup + len(template.HTMLEscapeString(text)))
	return *b >= 0
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// percentOf is a dash where there is no whole.
func percentOf(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return percent(float64(part) / float64(whole))
}
