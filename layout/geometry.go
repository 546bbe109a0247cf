package layout

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A point is a place in a picture. Pixel (0, 0) has its centre at (0.5, 0.5).
type point struct{ x, y float64 }

func middleOf(r image.Rectangle) point {
	return point{float64(float64(r.Min.X+r.Max.X) / 2), float64(float64(r.Min.Y+r.Max.Y) / 2)}
}

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) times(factor float64) point {
	return point{float64(p.x * factor), float64(p.y * factor)}
}
func (p point) dot(q point) float64 { return float64(p.x*q.x) + float64(p.y*q.y) }

// turned returns the product of p and q as complex numbers.
func (p point) turned(q point) point {
	return point{determinant(p.x, p.y, q.y, q.x), float64(p.x*q.y) + float64(p.y*q.x)}
}

// An interval runs from its start up to its end.
type interval struct{ start, end int }

func (i interval) size() int { return i.end - i.start }

// overlap is negative for intervals that lie apart.
func (i interval) overlap(other interval) int {
	return min(i.end, other.end) - max(i.start, other.start)
}

// A quad is four corners, clockwise from the top left.
type quad [4]point

func cornersOf(r image.Rectangle) quad {
	left, top, right, bottom := float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)
	return quad{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// mapped returns q with each corner moved by f.
func (q quad) mapped(f func(point) point) quad { return quad{f(q[0]), f(q[1]), f(q[2]), f(q[3])} }

// bounds returns the smallest rectangle that holds q.
func (q quad) bounds() image.Rectangle {
	const slack = 1e-6 // keeps rounding errors from adding a pixel
	return image.Rect(
		floor(min(q[0].x, q[1].x, q[2].x, q[3].x)+slack), floor(min(q[0].y, q[1].y, q[2].y, q[3].y)+slack),
		-floor(slack-max(q[0].x, q[1].x, q[2].x, q[3].x)), -floor(slack-max(q[0].y, q[1].y, q[2].y, q[3].y)))
}

// size returns the mean lengths of q's opposite sides.
func (q quad) size() (width, height float64) {
	return mix(distance(q[0], q[1]), distance(q[3], q[2]), 0.5), mix(distance(q[0], q[3]), distance(q[1], q[2]), 0.5)
}

// A homography maps one view of a flat page to another. It is a matrix, row by row,
// that acts on (x, y, 1).
type homography [9]float64

// homographyOf returns the map that takes each corner of from to that of to.
func homographyOf(from, to quad) homography { return fromSquare(from).inverse().then(fromSquare(to)) }

// fromSquare maps the unit square to q (Heckbert, "Fundamentals of Texture Mapping and Image Warping").
func fromSquare(q quad) homography {
	right, down := point{q[1].x - q[2].x, q[1].y - q[2].y}, point{q[3].x - q[2].x, q[3].y - q[2].y}
	skew := point{q[0].x - q[1].x - down.x, q[0].y - q[1].y - down.y}
	area := determinant(right.x, down.x, right.y, down.y)
	g, h := determinant(skew.x, down.x, skew.y, down.y)/area, determinant(right.x, skew.x, right.y, skew.y)/area
	return homography{
		q[1].x - q[0].x + float64(g*q[1].x), q[3].x - q[0].x + float64(h*q[3].x), q[0].x,
		q[1].y - q[0].y + float64(g*q[1].y), q[3].y - q[0].y + float64(h*q[3].y), q[0].y,
		g, h, 1,
	}
}

// similarity returns the map that takes from to to, and a step to the right to the given one.
func similarity(from, to, step point) homography {
	shift := to.minus(from.turned(step))
	return homography{step.x, -step.y, shift.x, step.y, step.x, shift.y, 0, 0, 1}
}

// scaling returns the map that multiplies by a factor.
func scaling(factor float64) homography { return homography{factor, 0, 0, 0, factor, 0, 0, 0, 1} }

// translation returns the map that adds offset.
func translation(offset image.Point) homography {
	return homography{1, 0, float64(offset.X), 0, 1, float64(offset.Y), 0, 0, 1}
}

func (h homography) apply(p point) point {
	w := float64(h[6]*p.x) + float64(h[7]*p.y) + h[8]
	return point{(float64(h[0]*p.x) + float64(h[1]*p.y) + h[2]) / w, (float64(h[3]*p.x) + float64(h[4]*p.y) + h[5]) / w}
}

// box returns the smallest rectangle that holds the image of r.
func (h homography) box(r image.Rectangle) image.Rectangle {
	return cornersOf(r).mapped(h.apply).bounds()
}

// then returns the map that applies h and then next.
func (h homography) then(next homography) (both homography) {
	for i := range both {
		for k := range 3 {
			both[i] += float64(next[i/3*3+k] * h[3*k+i%3])
		}
	}
	return both
}

// inverse returns the adjugate, since a homography's scale does not matter.
func (h homography) inverse() (inverse homography) {
	at := func(row, column int) float64 { return h[row%3*3+column%3] }
	for i := range inverse {
		row, column := i%3, i/3
		inverse[i] = determinant(at(row+1, column+1), at(row+1, column+2), at(row+2, column+1), at(row+2, column+2))
	}
	return inverse
}

// The conversions in these keep a processor from fusing a product with a sum, which would round otherwise.

func determinant(a, b, c, d float64) float64 { return float64(a*d) - float64(b*c) }

// mix returns the value that lies the given share of the way from a to b.
func mix(a, b, share float64) float64 { return a + float64(share*(b-a)) }

func distance(a, b point) float64 {
	return math.Sqrt(float64((a.x-b.x)*(a.x-b.x)) + float64((a.y-b.y)*(a.y-b.y)))
}

func floor(v float64) int { return int(math.Floor(v)) }

// median sorts values, and returns 0 if there are none.
func median[T cmp.Ordered](values []T) (middle T) {
	if slices.Sort(values); len(values) > 0 {
		middle = values[len(values)/2]
	}
	return middle
}

func longer(r image.Rectangle) int { return max(r.Dx(), r.Dy()) }
