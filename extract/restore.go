package extract

import (
	"bytes"
	"math"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/sample"
)

// Restore returns a glyph with about the shape of the one that a sample made with
// these settings came from, so that it can be distorted without its image. It
// returns nil unless the sample is a chain code more than a cell across.
func (s Settings) Restore(from *sample.Sample) *Glyph {
	if s.Features != Chain && s.Features != "" {
		return nil
	}
	g, views := &Glyph{pose: from.Pose}, append([]view{firstView}, s.views()...)
	for i, code := range append([]sample.String{from.String}, from.Views...) {
		if i == maxFigures {
			break
		}
		var restored figure.Figure
		o := &restored.Outline
		if !readChain(code, o) || o.Moments().Size() < 1 {
			return nil
		}
		figure.Transform(o, views[i].move.Inverse(), o)
		o.Transform(s.denormalizer(o.Moments()), o)
		restored.Moments = o.Moments()
		g.figures = append(g.figures, restored)
	}
	return g.clone()
}

// denormalizer undoes [Settings.normalizer] as far as normalising again needs.
func (s *Settings) denormalizer(m contour.Moments) contour.Affine {
	if s.Grid != 0 {
		return figure.Scaling(float32(s.Grid))
	}
	// Normalising took the square root of the ratio of the axes.
	const least = 0.01 // keeps a line from having no width
	ratio := float32(math.Sqrt(float64((m.XX + least) / (m.YY + least))))
	return contour.Affine{XX: min(1, ratio), YY: min(1, 1/ratio)}
}

// readChain appends to o the loops of a chain code, and reports whether it is one.
func readChain(code sample.String, o *contour.Outline) bool {
	contours := bytes.Split(code.Text, []byte{sample.Separator})
	if len(contours) != len(code.Starts) {
		return false
	}
	for i, codes := range contours {
		start := code.Starts[i]
		if len(codes) == 0 || len(bytes.Trim(codes, "01234567")) > 0 || max(start.X, start.Y) > maxNode || min(start.X, start.Y) < -maxNode {
			return false
		}
		node := contour.Point{X: float32(start.X), Y: float32(start.Y)}
		for _, symbol := range codes {
			// Cutting the corners comes nearer to the outline than the nodes do.
			next := follow(node, symbol)
			o.Points, node = append(o.Points, figure.Between(node, next, 0.25), figure.Between(node, next, 0.75)), next
		}
		if node.X != float32(start.X) || node.Y != float32(start.Y) {
			return false
		}
		o.Loops = append(o.Loops, contour.Loop{End: len(o.Points)})
	}
	return true
}

// maxNode is further out than a contour starts on any page, and well within the
// range of [contour.Reduce].
const maxNode = 1 << 16

// follow returns the node to which a code leads.
func follow(node contour.Point, code byte) contour.Point {
	step := sample.Step(code)
	return contour.Point{X: node.X + float32(step.X), Y: node.Y + float32(step.Y)}
}
