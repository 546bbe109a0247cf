package contour

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A Point is a place in the plane, in which pixel (x, y) is the unit square
// from (x, y) to (x+1, y+1).
type Point struct{ X, Y float32 }

// An Outline is a set of closed polygons that run between ink and paper.
type Outline struct {
	// Points holds the corners of one loop after another. A loop's last point
	// joins its first.
	Points []Point
	Loops  []Loop
	// Origin is the top left of the ink's box in the bitmap. Points are measured
	// from it, so that the margin round a glyph changes none of their bits.
	Origin image.Point
}

// A Loop is one polygon of an [Outline].
type Loop struct {
	// End is the index in Points after its last point. It begins where the loop
	// before it ends.
	End  int
	Hole bool
}

// Outline sets dst to the outline of b, reusing its memory. There is a point
// between each ink pixel and each paper pixel beside it, and a loop for each
// contour that [Tracer.Trace] finds, in the same order.
//
// If gray is nil the points lie halfway between the pixels' centres. Otherwise b
// is gray as [bitmap.Bitmap.Threshold] cuts it at level, and they lie where the
// shade, taken as linear between the centres and as 0 outside gray, passes
// level + ½.
func (t *Tracer) Outline(b *bitmap.Bitmap, gray *image.Gray, level uint8, dst *Outline) {
	f := &t.follower
	f.followAll(b)
	dst.Origin = b.InkBounds().Min
	dst.Points = slices.Grow(dst.Points[:0], len(f.steps))[:len(f.steps)]
	dst.Loops = slices.Grow(dst.Loops[:0], len(f.borders))
	begin := 0
	for _, border := range f.borders {
		points, steps, start := dst.Points[begin:border.end], f.steps[begin:border.end], f.place(border.corner)
		midpoints(points, steps, start.Sub(dst.Origin))
		if gray != nil {
			shiftToCrossings(points, steps, start, gray, level)
		}
		dst.Loops = append(dst.Loops, Loop{End: border.end, Hole: border.hole})
		begin = border.end
	}
}

// cracks describes the crack that leaves a corner in each heading. Its pixels
// are given from the one that has that corner at its top left.
var cracks = [4]struct {
	step, ink, paper image.Point
	along            Point // step again
}{
	east:  {image.Pt(1, 0), image.Pt(0, 0), image.Pt(0, -1), Point{1, 0}},
	south: {image.Pt(0, 1), image.Pt(-1, 0), image.Pt(0, 0), Point{0, 1}},
	west:  {image.Pt(-1, 0), image.Pt(-1, -1), image.Pt(-1, 0), Point{-1, 0}},
	north: {image.Pt(0, -1), image.Pt(0, -1), image.Pt(-1, -1), Point{0, -1}},
}

// midpoints sets points to the middles of the cracks of a border.
func midpoints(points []Point, steps []heading, start image.Point) {
	x, y := float32(start.X), float32(start.Y)
	for i, h := range steps {
		along := cracks[h&3].along
		points[i] = Point{x + along.X/2, y + along.Y/2}
		x, y = x+along.X, y+along.Y
	}
}

// shiftToCrossings moves each midpoint across its crack to where gray passes level.
func shiftToCrossings(points []Point, steps []heading, corner image.Point, gray *image.Gray, level uint8) {
	width, height := uint(gray.Rect.Dx()), uint(gray.Rect.Dy())
	shade := func(p image.Point) int {
		if uint(p.X) < width && uint(p.Y) < height {
			return int(gray.Pix[p.Y*gray.Stride+p.X])
		}
		return 0
	}
	for i, h := range steps {
		crack := &cracks[h&3]
		// The bounds keep a point between the centres even where the bitmap has been retouched.
		ink, paper := max(shade(corner.Add(crack.ink)), int(level)+1), min(shade(corner.Add(crack.paper)), int(level))
		outwards := float32(ink+paper-2*int(level)-1) / float32(2*(ink-paper))
		points[i].X += outwards * crack.along.Y
		points[i].Y -= outwards * crack.along.X
		corner = corner.Add(crack.step)
	}
}
