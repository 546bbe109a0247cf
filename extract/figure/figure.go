// Package figure holds the outline of a glyph with its measurements, and draws it
// again with another pen. Extraction and distortion both work on figures.
package figure

import (
	"math"

	"github.com/glyphgram/glyphgram/contour"
)

// A Figure is an outline with its measurements.
type Figure struct {
	Outline contour.Outline
	Moments contour.Moments
}

// These lengths are shares of a figure's size. They were chosen on NIST's
// training digits, as they are and thinned.
const (
	// pointSpacing is the length of outline that smoothing merges into one point.
	pointSpacing = 0.055
	// Strokes narrower than HairWidth are to be drawn again with a pen of PenWidth.
	HairWidth = 0.055
	PenWidth  = 0.085
)

// Set makes f a copy of another figure.
func (f *Figure) Set(from *Figure) {
	from.Outline.Transform(Scaling(1), &f.Outline)
	f.Outline.Origin, f.Moments = from.Outline.Origin, from.Moments
}

// StrokeWidth is the mean width of the strokes, each of which has two sides.
func (f *Figure) StrokeWidth() float32 { return 2 * f.Moments.Area / f.Moments.Length }

// PenShare is the width of the strokes as a share of the glyph's size.
func (f *Figure) PenShare() float32 { return f.StrokeWidth() / f.Moments.Size() }

// Smooth replaces runs of points by their means, which removes the steps of
// pixels and leaves about as many points at every resolution.
func (f *Figure) Smooth() {
	o := &f.Outline
	run := pointSpacing * f.Moments.Size() * float32(len(o.Points)) / f.Moments.Length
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
	f.Moments = o.Moments()
}

// KeepMainLoop drops the holes, and all components but the largest.
func (f *Figure) KeepMainLoop() {
	if o := &f.Outline; len(o.Loops) > 1 {
		o.Points = append(o.Points[:0], o.Corners(MainLoop(o))...)
		o.Loops = append(o.Loops[:0], contour.Loop{End: len(o.Points)})
		f.Moments = o.Moments()
	}
}

// MainLoop returns the index of the outer loop with the most points.
func MainLoop(o *contour.Outline) int {
	main := 0
	for i, loop := range o.Loops {
		if !loop.Hole && len(o.Corners(i)) > len(o.Corners(main)) {
			main = i
		}
	}
	return main
}

// Bounds returns the corners of the box round an outline.
func Bounds(o *contour.Outline) (low, high contour.Point) {
	low = contour.Point{X: math.MaxFloat32, Y: math.MaxFloat32}
	high = contour.Point{X: -math.MaxFloat32, Y: -math.MaxFloat32}
	for _, p := range o.Points {
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	return low, high
}
