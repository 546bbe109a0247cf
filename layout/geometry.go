package layout

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A point is a place in a picture. Pixel (0, 0) has its centre at (0.5, 0.5).
type point struct{ x, y float64 }

// A quad is four corners, clockwise from the top left.
type quad [4]point

func cornersOf(r image.Rectangle) quad {
	left, top, right, bottom := float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)
	return quad{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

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
	q := cornersOf(r)
	return quad{h.apply(q[0]), h.apply(q[1]), h.apply(q[2]), h.apply(q[3])}.bounds()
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
