package table

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Aligned sets rows in columns for a terminal. The first left columns are set
// flush left, and the others flush right.
func Aligned(left int, rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		cells := mapCells(row, Escape)
		for i, cell := range cells {
			padding := strings.Repeat(" ", widths[i]-Width(cell))
			if i < left {
				cells[i] = cell + padding
			} else {
				cells[i] = padding + cell
			}
		}
		text.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return text.String()
}

// Width returns the number of terminal columns that text takes up once escaped.
func Width(text string) int { return uniseg.StringWidth(Escape(text)) }
