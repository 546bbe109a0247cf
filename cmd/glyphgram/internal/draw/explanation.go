package draw

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
)

const (
	gutter      = 24.0
	glyphMargin = 28.0 // around the ink in a panel
	lineHeight  = 17.0
)

// A sheet is the picture of an explanation, drawn from the top down.
type sheet struct {
	*Canvas
	*glyphgram.Explanation
	y float64 // how far down it has come
}

func column(i int) float64 { return gutter + float64(i)*(panelSide+gutter) }

// Explanation draws the stages from an image to its sample, and the reason for
// its label. For a sample that came with no image, img is nil.
func Explanation(name string, img image.Image, e *glyphgram.Explanation) (*Canvas, error) {
	s := &sheet{Canvas: &Canvas{Width: column(3)}, Explanation: e}
	if img == nil {
		s.y = gutter
		for line := range strings.Lines(ExplanationText(name, e)) {
			s.code(strings.TrimSuffix(line, "\n"))
		}
		s.Height = s.y + gutter
		return s.Canvas, nil
	}
	const titleSize, titleRoom = 20, 70 // in characters of that size
	title := capital(verdict(e))
	s.text(gutter, 34, title, style{Size: titleSize * min(1, titleRoom/float64(table.Width(title))), Bold: true, Fill: black})
	s.text(gutter, 54, Clip(name, 120), note)
	s.y = 92
	if err := s.input(img); err != nil {
		return nil, err
	}
	if !hasReason(e) {
		s.Height = s.y + panelSide + gutter
		return s.Canvas, nil
	}
	caption := "2. The ink found"
	if e.Sketch.Sample.IsTree() {
		caption += ", as shaped for the tree"
	}
	s.glyphPanel(1, caption, black)
	s.structure()
	s.y += panelSide + 8
	s.code(pattern(&e.Sketch.Sample))
	s.y += lineHeight
	s.text(gutter, s.y, key(e.Sketch), note)

	if e.Reason.Nearest == nil {
		s.votes()
	} else {
		s.edits()
	}
	s.Height = s.y + gutter
	return s.Canvas, nil
}

// code writes a string or tree across the sheet.
func (s *sheet) code(text string) {
	const perLine, mostLines = 130, 4
	for line := range slices.Chunk([]rune(Clip(text, perLine*mostLines)), perLine) {
		s.y += lineHeight
		s.text(gutter, s.y, strings.ReplaceAll(string(line), " ", "\u00a0"), style{Size: 12, Fill: grey, Mono: true})
	}
}

func (s *sheet) section(title, gist string) {
	s.text(gutter, s.y+38, title, heading)
	s.text(gutter, s.y+58, gist, plain)
	s.y += 94
}

// isQuadtree tells a sample of cells from one of steps.
func isQuadtree(sketch *extract.Sketch) bool { return sketch.Sample.IsTree() && sketch.Skeleton == nil }

// key says how to read a sample.
func key(sketch *extract.Sketch) string {
	if isQuadtree(sketch) {
		return "Each {s…} splits a square in four. A cell is b black, w white or g grey."
	}
	parts := []string{"Each digit is a step:"}
	for code, arrow := range arrows {
		parts = append(parts, fmt.Sprintf("%d %c", code, arrow))
	}
	if sketch.Sample.IsTree() {
		parts = append(parts, "Each {s…} is a stroke.")
	}
	return strings.Join(parts, "\u2003") // SVG would collapse a run of plain spaces
}

func (s *sheet) input(img image.Image) error {
	url, err := Thumbnail(img, 2*panelSide, 2*panelSide)
	if err != nil {
		return err
	}
	bounds := img.Bounds()
	p := s.panel(point{column(0), s.y}, "1. The image", bounds, 1)
	corner, width, height := p.at(pixel(bounds.Min.X, bounds.Min.Y)), p.scale*float64(bounds.Dx()), p.scale*float64(bounds.Dy())
	s.path(rectangle(corner.X, corner.Y, width, height), style{Fill: "#c8c8c8"}) // shows through where it is transparent
	s.Elements = append(s.Elements, element{Image: url, X: corner.X, Y: corner.Y, W: width, H: height})
	return nil
}

// glyphPanel starts a panel with the ink in the given colour.
func (s *sheet) glyphPanel(place int, caption, colour string) panel {
	p := s.panel(point{column(place), s.y}, caption, s.Sketch.Ink.InkBounds(), glyphMargin)
	p.bits(s.Sketch.Ink, colour)
	return p
}

// structure draws what the extractor made of the ink.
func (s *sheet) structure() {
	sketch := s.Sketch
	caption := "3. Its outline on the grid, as a chain code"
	if sketch.Skeleton != nil {
		caption = "3. Its skeleton, as a tree of segments"
	} else if isQuadtree(sketch) {
		caption = "3. Its quadtree"
	}
	p := s.glyphPanel(2, caption, faint)
	for _, loop := range sketch.Outline {
		p.path(p.line(loop...)+"z", style{Stroke: grey, Width: 0.7})
	}
	for _, line := range sketch.Grid {
		p.path(p.clipped(line[0], line[1]), style{Stroke: grey, Width: 0.5, Opacity: 0.4})
	}
	for i, piece := range sketch.Pieces[0] {
		if tree := sketch.Sample.Tree; len(tree) > 0 && !tree[i].IsLeaf() {
			continue
		}
		if len(piece.Line) > 0 {
			p.piece(piece, blue, 2, 1)
			p.path(p.line(piece.Line[len(piece.Line)-1]), style{Stroke: blue, Width: 5})
		} else if piece.Min != piece.Max {
			p.quadrant(piece, sketch.Sample.Tree[i].Label)
		}
	}
	if first := slices.IndexFunc(sketch.Pieces[0], func(piece extract.Piece) bool { return len(piece.Line) > 0 }); first >= 0 {
		start := sketch.Pieces[0][first].Line[0]
		p.path(p.line(start), style{Stroke: vermilion, Width: 9})
		p.text(p.at(start).X, p.at(start).Y-9, "start", style{Size: 11, Fill: vermilion, Anchor: "middle", Halo: true})
	}
}

func (p panel) quadrant(cell extract.Piece, leaf string) {
	if opacity := map[string]float64{"b": 0.8, "g": 0.35}[leaf]; opacity > 0 {
		p.piece(cell, blue, 0, opacity)
	}
	p.path(p.box(cell.Min, cell.Max), style{Stroke: blue, Width: 0.5})
}

// ranking draws a bar for each of the best classes, and for the rival.
func (s *sheet) ranking(x, y float64) {
	const shown, barLeft, barWidth = 5, 90.0, 120.0
	scores := slices.Clone(s.Ranking[:min(shown, len(s.Ranking))])
	if !slices.Contains(scores, s.Rival) {
		scores[len(scores)-1] = s.Rival
	}
	longest := 1.0
	if s.Scale == infer.Distance {
		longest = max(scores[len(scores)-1].Value, 1)
	} else if rest := chanceOfNoClass(s.Explanation); rest >= 0.01 {
		scores = append(scores, glyphgram.Score{Label: "(no class)", Value: rest})
	}
	names := shortNames(scores, 11)
	for _, score := range scores {
		colour := cmp.Or(map[glyphgram.Score]string{s.Rival: vermilion, s.Best: blue}[score], grey)
		width := 1 + barWidth*score.Value/longest
		s.text(x+barLeft-8, y, names[score.Label], plain.anchored("end"))
		s.path(rectangle(x+barLeft, y-11, width, 13), style{Fill: colour})
		s.text(x+barLeft+width+6, y, scoreText(s.Explanation, score), note)
		y += 20
	}
}

// paragraph writes lines in a column, and returns the height below them.
func (s *sheet) paragraph(x, y float64, text string, look style) float64 {
	for line := range strings.SplitSeq(text, "\n") {
		s.text(x, y, line, look)
		y += lineHeight + 1
	}
	return y
}
