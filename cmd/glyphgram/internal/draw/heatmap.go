package draw

import (
	"fmt"

	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
)

// A HeatMap is a table whose cells are shaded by their values.
type HeatMap struct {
	Title         string
	Rows, Columns []string
	Cells         []Cell // those left out stay blank
}

// A Cell is one entry of a [HeatMap].
type Cell struct {
	Row, Column int
	Text        string
	Heat        float64 // from 0 to 1
}

// charWidth is a generous width for a character of a heat map's labels.
const charWidth = 7.5

// Draw lays the heat map out.
func (h HeatMap) Draw() *Canvas {
	const margin = 8.0
	widest := func(labels []string) float64 {
		width := 0
		for _, label := range labels {
			width = max(width, table.Width(label))
		}
		return charWidth * float64(width)
	}
	height := min(max(640/float64(len(h.Rows)), 16), 36)
	text := style{Size: min(12, height*0.6), Fill: black, Anchor: "middle"}
	width := height
	for _, cell := range h.Cells {
		width = max(width, float64(len(cell.Text))*text.Size*0.65+4)
	}
	left, top := widest(h.Rows)+2*margin, 44.0
	columnLabel := text
	if widest(h.Columns) > width {
		columnLabel.Upright, columnLabel.Anchor = true, ""
		top += widest(h.Columns) - 12
	}
	across, down := width*float64(len(h.Columns)), height*float64(len(h.Rows))
	c := &Canvas{
		Width:  left + max(across, charWidth*float64(len(h.Title))) + margin,
		Height: top + down + margin,
	}

	c.text(left, 16, h.Title, note)
	for i, label := range h.Rows {
		y := top + height*float64(i)
		c.text(left-margin, y+height/2+text.Size/3, label, text.anchored("end"))
		c.path(rectangle(left, y, across-1, height-1), style{Fill: "#f6f6f6"})
	}
	for i, label := range h.Columns {
		x := left + width*(float64(i)+0.5)
		if columnLabel.Upright {
			x += text.Size / 3
		}
		c.text(x, top-margin, label, columnLabel)
	}
	for _, cell := range h.Cells {
		x, y := left+width*float64(cell.Column), top+height*float64(cell.Row)
		colour := text.Fill
		if cell.Heat > 0.6 {
			colour = white
		}
		c.Elements = append(c.Elements,
			element{Path: rectangle(x, y, width-1, height-1), Style: style{Fill: cell.shade()}},
			element{Text: cell.Text, X: x + width/2, Y: y + height/2 + text.Size/3, Style: text.in(colour)})
	}
	return c
}

func (cell Cell) shade() string {
	full := [3]float64{0x00, 0x5a, 0x96}
	mix := func(i int) int { return int(255 + (full[i]-255)*(0.1+0.9*cell.Heat)) }
	return fmt.Sprintf("#%02x%02x%02x", mix(0), mix(1), mix(2))
}
