package pdf

import (
	"errors"
	"image"
	"math"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// A matrix is PDF's a b c d e f, which takes (x, y) to (ax+cy+e, bx+dy+f).
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func matrixOf(numbers []float64) matrix {
	if len(numbers) != len(identity) {
		return identity
	}
	return matrix(numbers)
}

func (m matrix) apply(x, y float64) (float64, float64) {
	return float64(m[0]*x) + float64(m[2]*y) + m[4], float64(m[1]*x) + float64(m[3]*y) + m[5]
}

func (m matrix) then(n matrix) (product matrix) {
	linear := matrix{n[0], n[1], n[2], n[3], 0, 0}
	product[0], product[1] = linear.apply(m[0], m[1])
	product[2], product[3] = linear.apply(m[2], m[3])
	product[4], product[5] = n.apply(m[4], m[5])
	return product
}

func (m matrix) inverse() matrix {
	det := float64(m[0]*m[3]) - float64(m[1]*m[2])
	return matrix{1, 0, 0, 1, -m[4], -m[5]}.then(matrix{m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, 0, 0})
}

// box returns the bounds of where b goes.
func (m matrix) box(b box) box {
	bounds := nowhere
	for _, corner := range [4][2]float64{{b.left, b.bottom}, {b.left, b.top}, {b.right, b.bottom}, {b.right, b.top}} {
		x, y := m.apply(corner[0], corner[1])
		bounds = bounds.union(box{x, y, x, y})
	}
	return bounds
}

type box struct{ left, bottom, right, top float64 }

// far is beyond any page.
const far = 1e12

var (
	unitSquare = box{0, 0, 1, 1} // which an image fills
	everywhere = box{-far, -far, far, far}
	nowhere    = box{far, far, -far, -far}
)

// boxOf reads two corners. A box that is missing or empty bounds nothing.
func boxOf(corners []float64) box {
	if len(corners) != 4 || corners[0] == corners[2] || corners[1] == corners[3] {
		return everywhere
	}
	return identity.box(box{corners[0], corners[1], corners[2], corners[3]})
}

func (b box) intersect(c box) box {
	return box{max(b.left, c.left), max(b.bottom, c.bottom), min(b.right, c.right), min(b.top, c.top)}
}

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.bottom, c.bottom), max(b.right, c.right), max(b.top, c.top)}
}

func (b box) area() float64 { return max(b.right-b.left, 0) * max(b.top-b.bottom, 0) }

const (
	// maxSlope admits the 10° by which a program may straighten a scan. It comes as it was scanned.
	maxSlope = 0.18
	// minShown is the share of an image from which what is cut off is only the rounding of its page's size.
	minShown = 0.99
)

// place says how the page shows an image of a size, when it is turned clockwise by degrees.
func (s scan) place(p *imagefile.Page, size image.Point, degrees int) error {
	// Pixels run down the image and down the screen, where PDF's y runs up.
	pixels := matrix{1 / float64(size.X), 0, 0, -1 / float64(size.Y), 0, 1}.then(s.transform)
	screen := pixels.then(matrix{1, 0, 0, -1, 0, 0})
	for range degrees / 90 & 3 {
		screen = screen.then(matrix{0, 1, -1, 0, 0, 0})
	}
	if math.Abs(screen[1]) > math.Abs(screen[0]) {
		p.Orientation, screen = imagefile.SwapXY, screen.then(matrix{0, 1, 1, 0, 0, 0})
	}
	if screen[0] < 0 {
		p.Orientation |= imagefile.MirrorX
	}
	if screen[3] < 0 {
		p.Orientation |= imagefile.MirrorY
	}
	width, height := math.Abs(screen[0]), math.Abs(screen[3])
	if math.Abs(screen[1]) > maxSlope*width || math.Abs(screen[2]) > maxSlope*height {
		return notAScan("its image is set at an angle")
	}
	p.PixelShape, p.Shown = height/width, image.Rectangle{Max: size}
	whole := box{0, 0, float64(size.X), float64(size.Y)}
	shown := pixels.inverse().box(s.clip).intersect(whole)
	if inSight := s.clip.area() > 0 && shown.area() >= 1; !inSight {
		return errors.New("the page's image is out of sight")
	}
	if shown.area() < minShown*whole.area() {
		round := func(n float64) int { return int(math.Round(n)) }
		p.Shown = image.Rect(round(shown.left), round(shown.bottom), round(shown.right), round(shown.top))
		p.BytesPerPixel *= int(math.Ceil(whole.area() / shown.area())) // all of it is decoded
	}
	return nil
}
