package draw

import (
	"image"
	"strings"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/sample"
)

// nearest draws a string or tree of a language as the glyph that it describes.
func (s *sheet) nearest(corner point, caption string, nearest *sample.Sample) {
	if nearest.IsTree() && s.Sketch.Skeleton == nil {
		s.panel(corner, caption, image.Rect(0, 0, 1, 1), glyphMargin).quadtree(nearest.Tree, 0, contour.Point{}, 1)
		return
	}
	var w walk
	if nearest.IsTree() {
		w.tree(nearest.Tree, 0, image.Point{})
	} else {
		w.chain(nearest.String, s.Sketch.Sample.String.Starts)
	}
	p := s.panel(corner, caption, w.bounds, glyphMargin)
	var path strings.Builder
	for _, step := range w.steps {
		path.WriteString(p.line(pixel(step[0].X, step[0].Y), pixel(step[1].X, step[1].Y)))
	}
	p.path(path.String(), style{Stroke: blue, Width: 3})
}

func (p panel) quadtree(tree sample.Tree, node int, corner contour.Point, side float32) {
	if tree[node].IsLeaf() {
		p.quadrant(extract.Piece{Min: corner, Max: contour.Point{X: corner.X + side, Y: corner.Y + side}}, tree[node].Label)
	}
	i := 0
	for child := range tree.Children(node) {
		p.quadtree(tree, child, contour.Point{X: corner.X + side/2*float32(i%2), Y: corner.Y + side/2*float32(i/2%2)}, side/2)
		i++
	}
}

// A walk follows Freeman codes over a grid.
type walk struct {
	steps  [][2]image.Point
	bounds image.Rectangle
}

func (w *walk) step(from image.Point, code string) image.Point {
	if len(code) != 1 || code[0] < '0' || code[0] > '7' {
		return from
	}
	to := from.Add(contour.Step(code[0]))
	w.steps = append(w.steps, [2]image.Point{from, to})
	for _, p := range []image.Point{from, to} {
		w.bounds = w.bounds.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
	}
	return to
}

// chain borrows the starts of the sample's contours, since a language has none.
func (w *walk) chain(s sample.String, starts []sample.Node) {
	var at image.Point
	for i, codes := range strings.Split(string(s.Text), string(sample.Separator)) {
		if i < len(starts) {
			at = image.Pt(int(starts[i].X), int(starts[i].Y))
		} else if i > 0 {
			at = image.Pt(w.bounds.Max.X+1, w.bounds.Min.Y)
		}
		for code := range strings.SplitSeq(codes, "") {
			at = w.step(at, code)
		}
	}
}

// tree follows a stroke's segments, and starts each branch where they have led.
func (w *walk) tree(tree sample.Tree, node int, at image.Point) {
	for child := range tree.Children(node) {
		if tree[child].IsLeaf() {
			at = w.step(at, tree[child].Label)
		} else {
			w.tree(tree, child, at)
		}
	}
}
