package draw

import (
	"cmp"
	"image"
	"strings"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// nearest draws a string or tree of a language as the glyph that it describes. In
// a string, the steps that edits put in have the edits' colours.
func (s *sheet) nearest(corner point, caption string, reason infer.Reason) {
	nearest := reason.Nearest
	if isQuadtree(s.Sketch) {
		s.panel(corner, caption, image.Rect(0, 0, 1, 1), glyphMargin).quadtree(nearest.Tree, 0, contour.Point{}, 1)
		return
	}
	var w walk
	if nearest.IsTree() {
		w.tree(nearest.Tree, 0, image.Point{})
	} else {
		w.chain(nearest.String, s.Sketch.Sample.String.Starts, putIn(reason.Edits))
	}
	p := s.panel(corner, caption, w.bounds, glyphMargin)
	for _, step := range w.steps {
		p.path(p.line(pixel(step.from.X, step.from.Y), pixel(step.to.X, step.to.Y)), style{Stroke: cmp.Or(editColours[step.op], blue), Width: 3.5})
	}
}

// putIn returns the edit behind each symbol of an edited string that has one.
func putIn(edits []infer.Edit) map[int]infer.Op {
	ops, shift := map[int]infer.Op{}, 0
	for _, edit := range edits {
		if edit.Op == infer.Delete {
			shift--
			continue
		}
		if ops[edit.At+shift] = edit.Op; edit.Op == infer.Insert {
			shift++
		}
	}
	return ops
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
	steps  []step
	bounds image.Rectangle
}

type step struct {
	from, to image.Point
	op       infer.Op // the edit that put it in, if any
}

func (w *walk) step(from image.Point, code string, op infer.Op) image.Point {
	if !isStep(code) {
		return from
	}
	to := from.Add(sample.Step(code[0]))
	w.steps = append(w.steps, step{from, to, op})
	for _, p := range []image.Point{from, to} {
		w.bounds = w.bounds.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
	}
	return to
}

// chain borrows the starts of the sample's contours, since a language has none.
func (w *walk) chain(s sample.String, starts []sample.Node, ops map[int]infer.Op) {
	var at image.Point
	position := 0
	for i, codes := range strings.Split(string(s.Text), string(sample.Separator)) {
		if i < len(starts) {
			at = image.Pt(int(starts[i].X), int(starts[i].Y))
		} else if i > 0 {
			at = image.Pt(w.bounds.Max.X+1, w.bounds.Min.Y)
		}
		for code := range strings.SplitSeq(codes, "") {
			at = w.step(at, code, ops[position])
			position++
		}
		position++ // the separator
	}
}

// tree follows a stroke's segments, and starts each branch where they have led.
func (w *walk) tree(tree sample.Tree, node int, at image.Point) {
	for child := range tree.Children(node) {
		if tree[child].IsLeaf() {
			at = w.step(at, tree[child].Label, "")
		} else {
			w.tree(tree, child, at)
		}
	}
}
