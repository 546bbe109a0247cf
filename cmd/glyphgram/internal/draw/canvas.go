// Package draw makes SVG pictures of results: explanations, heat maps and curves.
// It knows nothing of how they were computed.
package draw

import (
	_ "embed"
	"html/template"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
)

// The palette of Okabe and Ito, which people with any colour vision can tell apart.
const (
	blue      = "#0072b2"
	vermilion = "#d55e00"
	orange    = "#e69f00"
	purple    = "#cc79a7"
	green     = "#009e73"
	black     = "#1b1b1b"
	grey      = "#666"
	faint     = "#dcdcdc"
	white     = "#fff"
)

// A Canvas is an SVG picture.
type Canvas struct {
	Width, Height float64
	Elements      []element
}

// An element is a path, an image or a line of text.
type element struct {
	Path       string
	Image      template.URL
	Text       string
	X, Y, W, H float64
	Style      style
}

type style struct {
	Fill, Stroke  string
	Width         float64 // of the stroke
	Opacity       float64 // 0 stands for opaque
	Size          float64 // of the text
	Anchor        string
	Bold, Mono    bool
	Upright, Halo bool
	Smooth        bool // for an image whose pixels are not the point
}

var (
	heading = style{Size: 15, Bold: true, Fill: black}
	plain   = style{Size: 13, Fill: black}
	note    = style{Size: 12, Fill: grey}
)

func (s style) in(colour string) style {
	s.Fill = colour
	return s
}

func (s style) anchored(anchor string) style {
	s.Anchor = anchor
	return s
}

type point struct{ X, Y float64 }

func number(f float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(f, 'f', 1, 64), ".0")
}

// polyline returns the path through some points. One point alone shows as a dot.
func polyline(points ...point) string {
	var path strings.Builder
	for i, p := range points {
		path.WriteByte("ML"[min(i, 1)])
		path.WriteString(number(p.X) + " " + number(p.Y))
	}
	if len(points) == 1 {
		path.WriteString("h0")
	}
	return path.String()
}

func rectangle(x, y, width, height float64) string {
	return "M" + number(x) + " " + number(y) + "h" + number(width) + "v" + number(height) + "h" + number(-width) + "z"
}

func (c *Canvas) path(path string, s style) {
	if path != "" {
		c.Elements = append(c.Elements, element{Path: path, Style: s})
	}
}

func (c *Canvas) text(x, y float64, text string, s style) {
	// XML has no way to write most control characters.
	c.Elements = append(c.Elements, element{Text: table.Escape(text), X: x, Y: y, Style: s})
}

//go:embed canvas.svg
var canvasSource string

var canvasTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("canvas").Funcs(template.FuncMap{"n": number}).Parse(canvasSource))
})

// WriteSVG writes the picture as a file of its own.
func (c *Canvas) WriteSVG(w io.Writer) error { return canvasTemplate().Execute(w, c) }

// Inline returns the picture for use within a page.
func (c *Canvas) Inline() (template.HTML, error) {
	var svg strings.Builder
	err := c.WriteSVG(&svg)
	return template.HTML(svg.String()), err
}
