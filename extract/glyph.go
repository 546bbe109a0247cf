package extract

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
)

// A Glyph is the shape of some ink. For default chain codes it takes a few
// kilobytes, whatever the size of its image. It never changes, and serves any
// extractor with the settings of the one that made it.
type Glyph struct {
	// shades holds the outline of the ink, and then any other readings of it.
	shades []shade
	bits   *bitmap.Bitmap // for trees only
}

const maxShades = 3

func (g *Glyph) clone() *Glyph {
	clone := &Glyph{shades: slices.Clone(g.shades)}
	for i := range clone.shades {
		o := &clone.shades[i].outline
		o.Points, o.Loops = slices.Clone(o.Points), slices.Clone(o.Loops)
	}
	if g.bits != nil {
		clone.bits = g.bits.Clone()
	}
	return clone
}

// A shade is an outline with its measurements.
type shade struct {
	outline contour.Outline
	moments contour.Moments
}

// set makes s a copy of another shade.
func (s *shade) set(from *shade) {
	from.outline.Transform(scaling(1), &s.outline)
	s.outline.Origin, s.moments = from.outline.Origin, from.moments
}

// strokeWidth is the mean width of the strokes, each of which has two sides.
func (s *shade) strokeWidth() float32 { return 2 * s.moments.Area / s.moments.Length }

// penShare is the width of the strokes as a share of the glyph's size.
func (s *shade) penShare() float32 { return s.strokeWidth() / s.moments.Size() }

// smooth replaces runs of points by their means, which removes the steps of
// pixels and leaves about as many points at every resolution.
func (s *shade) smooth() {
	o := &s.outline
	run := pointSpacing * s.moments.Size() * float32(len(o.Points)) / s.moments.Length
	if run < 2 {
		return
	}
	const fewest = 4 // the points of a lone pixel
	kept, start := o.Points[:0], 0
	for i, loop := range o.Loops {
		points := o.Points[start:loop.End]
		count := max(fewest, int(float32(len(points))/run))
		for j := range count {
			var sum contour.Point
			merged := points[j*len(points)/count : (j+1)*len(points)/count]
			for _, p := range merged {
				sum.X, sum.Y = sum.X+p.X, sum.Y+p.Y
			}
			kept = append(kept, contour.Point{X: sum.X / float32(len(merged)), Y: sum.Y / float32(len(merged))})
		}
		start, o.Loops[i].End = loop.End, len(kept)
	}
	o.Points = kept
	s.moments = o.Moments()
}

// keepMainLoop drops the holes, and all components but the largest.
func (s *shade) keepMainLoop() {
	if o := &s.outline; len(o.Loops) > 1 {
		o.Points = append(o.Points[:0], o.Corners(mainLoop(o))...)
		o.Loops = append(o.Loops[:0], contour.Loop{End: len(o.Points)})
		s.moments = o.Moments()
	}
}

// mainLoop returns the index of the outer loop with the most points.
func mainLoop(o *contour.Outline) int {
	main := 0
	for i, loop := range o.Loops {
		if !loop.Hole && len(o.Corners(i)) > len(o.Corners(main)) {
			main = i
		}
	}
	return main
}

// bounds returns the corners of the box round an outline.
func bounds(o *contour.Outline) (low, high contour.Point) {
	low = contour.Point{X: math.MaxFloat32, Y: math.MaxFloat32}
	high = contour.Point{X: -math.MaxFloat32, Y: -math.MaxFloat32}
	for _, p := range o.Points {
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	return low, high
}
