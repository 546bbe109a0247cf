package ink_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
)

// A mark tells how much of the point (x, y) it covers, from 0 to 1.
type mark func(x, y float64) float64

func cover(inside float64) float64 { return min(max(inside+0.5, 0), 1) }

// strokes returns straight strokes of a round pen, each given as x, y, x, y.
func strokes(pen float64, ends ...float64) mark {
	return func(x, y float64) float64 {
		nearest := math.Inf(1)
		for e := ends; len(e) > 0; e = e[4:] {
			px, py, dx, dy := x-e[0], y-e[1], e[2]-e[0], e[3]-e[1]
			t := min(max((px*dx+py*dy)/(dx*dx+dy*dy+1e-9), 0), 1)
			nearest = min(nearest, (px-t*dx)*(px-t*dx)+(py-t*dy)*(py-t*dy))
		}
		return cover(pen/2 - math.Sqrt(nearest))
	}
}

// four returns a figure 4 of the given height, centred on (x, y).
func four(x, y, height, pen float64) mark {
	u := height / 10
	return strokes(pen, x+2*u, y-5*u, x-4*u, y+2*u, x-4*u, y+2*u, x+4*u, y+2*u, x+2*u, y-5*u, x+u, y+5*u)
}

// box returns a rectangle that reaches the given distances from (x, y).
func box(x, y, across, down, pen float64) mark {
	left, top, right, bottom := x-across, y-down, x+across, y+down
	return strokes(pen, left, top, right, top, right, top, right, bottom, right, bottom, left, bottom, left, bottom, left, top)
}

// ruling returns lines along which across is a multiple of spacing.
func ruling(spacing float64, across func(x, y float64) float64) mark {
	return func(x, y float64) float64 { return cover(0.8 - math.Abs(math.Remainder(across(x, y), spacing))) }
}

// A layer is a mark that lets through a share of red, green and blue. Chalk has shares above 1.
type layer struct {
	mark
	tint [3]float64
}

func grey(share float64) [3]float64 { return [3]float64{share, share, share} }

// paint lays marks on paper, with noise of the given standard deviation.
func paint(size image.Point, paper [3]float64, noise float64, layers ...layer) *image.RGBA {
	random := rand.New(rand.NewPCG(1, 1))
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		rgb, grain := paper, noise*random.NormFloat64()
		for _, l := range layers {
			if covered := l.mark(float64(i%size.X)+0.5, float64(i/size.X)+0.5); covered > 0 {
				for c := range rgb {
					rgb[c] *= 1 + covered*(l.tint[c]-1)
				}
			}
		}
		for c, v := range rgb {
			picture.Pix[4*i+c] = uint8(min(max(v+grain+0.5, 0), 255))
		}
		picture.Pix[4*i+3] = 255
	}
	return picture
}

// colourIn fills dst with one colour where b has ink and another elsewhere.
func colourIn[T draw.Image](dst T, b *bitmap.Bitmap, pen, paper color.Color) T {
	for y := range b.Height {
		for x := range b.Width {
			shade := paper
			if b.Ink(x, y) {
				shade = pen
			}
			dst.Set(dst.Bounds().Min.X+x, dst.Bounds().Min.Y+y, shade)
		}
	}
	return dst
}

func bitsOf(size image.Point, marks ...mark) *bitmap.Bitmap {
	b := bitmap.New(size.X, size.Y)
	for i := range size.X * size.Y {
		for _, m := range marks {
			if x, y := i%size.X, i/size.X; m(float64(x)+0.5, float64(y)+0.5) > 0.5 {
				b.SetInk(x, y, true)
			}
		}
	}
	return b
}

func negative(b *bitmap.Bitmap) *bitmap.Bitmap {
	b = b.Clone()
	b.Invert()
	return b
}

// inSource draws what was found at its place in a picture of the given size.
func inSource(found *ink.Ink, size image.Point) *bitmap.Bitmap {
	b, box := bitmap.New(size.X, size.Y), found.Source
	for y := range box.Dy() {
		for x := range box.Dx() {
			b.SetInk(box.Min.X+x, box.Min.Y+y, found.Bits.Ink(x*found.Bits.Width/box.Dx(), y*found.Bits.Height/box.Dy()))
		}
	}
	return b
}

// unmatched returns the share of a's ink that is over two pixels from any of b's.
func unmatched(a, b *bitmap.Bitmap) float64 {
	far, box := 0, a.InkBounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			near := !a.Ink(x, y)
			for i := 0; i < 25 && !near; i++ {
				near = b.Ink(x+i%5-2, y+i/5-2)
			}
			if !near {
				far++
			}
		}
	}
	return float64(far) / float64(a.Count())
}

func checkResembles(t *testing.T, got, want *bitmap.Bitmap) {
	t.Helper()
	if extra, missing := unmatched(got, want), unmatched(want, got); !(extra < 0.02 && missing < 0.02) {
		t.Errorf("%.0f%% of the ink found is false, and %.0f%% of the true ink is missing", 100*extra, 100*missing)
	}
}
