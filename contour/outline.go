package contour

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/kernel"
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
	f.link(b)
	*dst = Outline{Points: dst.Points[:0], Loops: dst.Loops[:0], Origin: b.InkBounds().Min}
	for first, y := f.nextBorder(); first > 0; first, y = f.nextBorder() {
		dst.Points = appendMidpoints(dst.Points, f.cracks, first, len(dst.Loops), dst.Origin.X, y-dst.Origin.Y)
		dst.Loops = append(dst.Loops, Loop{End: len(dst.Points), Hole: first&1 == 1})
	}
	if gray != nil {
		dst.ShiftToCrossings(gray, level)
	}
}

// appendMidpoints walks the border that starts at crack first, in the given row,
// and appends the middle of each side of a pixel that it passes.
func appendMidpoints(points []Point, cracks []crack, first, border, left, row int) []Point {
	x, y := float32(cracks[first].x()-left), float32(row)+0.5
	for i := first; ; {
		next := leave(cracks, i, border)
		dx := cracks[next].x() - cracks[i].x()
		sign := dx>>31 | 1
		step, length, line := float32(sign), dx*sign, y+halfSteps[i&1]

		// Most hops are short. Writing two level points whether or not they are
		// needed costs less than a wrong guess at the end of a loop.
		n := len(points)
		points = append(points, Point{x, y}, Point{x + float32(step/2), line}, Point{x + float32(3*step/2), line})
		for k := 2; k < length; k++ {
			points = append(points, Point{x + float32(step*(float32(k)+0.5)), line})
		}
		points = points[:n+1+length]

		if i, x, y = next, x+float32(dx), line+halfSteps[next&1]; i == first {
			return points
		}
	}
}

// halfSteps is the way from the middle of a crack to its far end, by its parity.
var halfSteps = [2]float32{-0.5, 0.5}

// ShiftToCrossings moves each midpoint towards one of its two pixels, to where
// gray passes level + ½.
func (o *Outline) ShiftToCrossings(gray *image.Gray, level uint8) {
	shift.Best(o.Points, o.Origin, gray, level)
}

var shift = kernel.New(shiftPortable)

func shiftPortable(points []Point, origin image.Point, gray *image.Gray, level uint8) {
	pix, stride, width, height, cut := gray.Pix, gray.Stride, uint(gray.Rect.Dx()), uint(gray.Rect.Dy()), int(level)
	// shade takes a place in half pixels. At the side of a pixel, it gives the one that begins there.
	shade := func(x, y int) int {
		if x, y = x>>1+origin.X, y>>1+origin.Y; uint(x) < width && uint(y) < height {
			return int(pix[y*stride+x])
		}
		return 0
	}
	for i := range points {
		p := &points[i]
		x, y := int(2*p.X), int(2*p.Y)
		if from, to := shade(x-1, y-1), shade(x, y); (cut-from)^(cut-to) < 0 { // as it is, unless the bitmap has been retouched
			// The pixels lie side by side if x is even, and else one above the other.
			coordinate := [...]*float32{&p.X, &p.Y}[x&1]
			*coordinate += float32(from+to-2*cut-1) / float32(2*(from-to))
		}
	}
}
