package extract

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/sample"
)

// A Sketch shows how a sample came from an image. Its places are in the pixels of Ink.
type Sketch struct {
	Sample sample.Sample
	// Ink is the ink found or, for a normalised tree, the picture made of it.
	Ink *bitmap.Bitmap
	// Outline holds the closed loops that a chain code describes, and Grid the
	// lines of its first view.
	Outline [][]contour.Point
	Grid    [][2]contour.Point
	// Skeleton is what a segment tree describes.
	Skeleton *bitmap.Bitmap
	// Pieces holds what each position of the sample stands for: Pieces[0] for the
	// symbols of its string or the nodes of its tree, and Pieces[1+i] for view i.
	Pieces [][]Piece
}

// A Piece is a part of a glyph: a line or a cell. That of a separator is neither.
type Piece struct {
	Line []contour.Point
	// Min and Max are the corners of a cell.
	Min, Max contour.Point
}

// Sketch extracts a sample from img, and keeps the stages on the way.
func (e *Extractor) Sketch(img image.Image) (*Sketch, error) {
	sketch := new(Sketch)
	s := &sketch.Sample
	if err := e.Extract(img, s); err != nil {
		return nil, err
	}
	sketch.Ink = e.ink.Bits.Clone()
	if e.tree != nil {
		e.tree.makeTree(sketch.Ink, new(sample.Tree), sketch)
		return sketch, nil
	}

	outline, toGrid := e.settings.look(&e.glyph, firstView)
	var placed, onGrid contour.Outline
	outline.Transform(figure.ToPixels(outline), &placed)
	for i := range placed.Loops {
		sketch.Outline = append(sketch.Outline, placed.Corners(i))
	}
	outline.Transform(toGrid, &onGrid)
	sketch.Grid = gridLines(&onGrid, toGrid.Inverse().Then(figure.ToPixels(outline)))

	codes := append([]sample.String{s.String}, s.Views...)
	for i, view := range append([]view{firstView}, e.settings.views()...) {
		outline, toGrid := e.settings.look(&e.glyph, view)
		sketch.Pieces = append(sketch.Pieces, moves(codes[i], toGrid.Inverse().Then(figure.ToPixels(outline))))
	}
	return sketch, nil
}

// gridLines returns the lines of the cells that an outline on the grid touches.
func gridLines(onGrid *contour.Outline, back contour.Affine) [][2]contour.Point {
	floor := func(v float32) float32 { return float32(math.Floor(float64(v))) }
	at := func(x, y float32) contour.Point { return back.Apply(contour.Point{X: x, Y: y}) }
	low, high := figure.Bounds(onGrid)
	left, top, right, bottom := floor(low.X), floor(low.Y), floor(high.X)+1, floor(high.Y)+1
	var lines [][2]contour.Point
	for i := range int(right-left) + 1 {
		lines = append(lines, [2]contour.Point{at(left+float32(i), top), at(left+float32(i), bottom)})
	}
	for i := range int(bottom-top) + 1 {
		lines = append(lines, [2]contour.Point{at(left, top+float32(i)), at(right, top+float32(i))})
	}
	return lines
}

// moves returns the line from node to node of each symbol of a chain code.
func moves(code sample.String, back contour.Affine) []Piece {
	pieces := make([]Piece, len(code.Text))
	starts := code.Starts
	var node contour.Point
	for i, symbol := range code.Text {
		if symbol == sample.Separator {
			continue
		}
		if i == 0 || code.Text[i-1] == sample.Separator {
			node, starts = contour.Point{X: float32(starts[0].X), Y: float32(starts[0].Y)}, starts[1:]
		}
		next := follow(node, symbol)
		pieces[i].Line, node = []contour.Point{back.Apply(node), back.Apply(next)}, next
	}
	return pieces
}
