// Package pen draws handwriting, for the project's test data and benchmarks.
package pen

import (
	"image"
	"math"
	"math/rand/v2"

	"golang.org/x/image/vector"
)

// A Symbol is a list of strokes. Each is the x, y pairs of the points, in a
// square of side 10, that the pen passes smoothly through.
type Symbol [][]float64

// Digits holds the symbols 0 to 9.
var Digits = [10]Symbol{
	{{5, 0, 2.3, 2, 1.8, 6.5, 4.5, 10, 7.5, 7.5, 7.8, 2.5, 5, 0}},
	{{5.3, 0, 5, 5, 4.8, 10}},
	{{2, 2.3, 4.7, 0, 7.3, 2.2, 5.5, 6, 1.8, 10}, {1.8, 10, 5, 9.7, 8.5, 9.8}},
	{{2.2, 1.2, 5, 0, 7.2, 2.2, 4.3, 4.7}, {4.3, 4.7, 7.6, 6.8, 5.5, 9.9, 2, 9}},
	{{3, 0, 2.5, 3, 1.5, 5.7}, {1.5, 5.7, 8.5, 5.4}, {6.8, 0, 6.6, 10}},
	{{8, 0, 3, 0.3}, {3, 0.3, 2.5, 4.4}, {2.5, 4.4, 6, 4.2, 7.6, 7.2, 5, 10, 2, 9}},
	{{6.5, 0, 3.3, 3, 2.2, 7.3, 4.5, 10, 7.5, 8, 6.3, 5.3, 2.5, 7}},
	{{1.5, 0.4, 5, 0.3, 8.2, 0}, {8.2, 0, 6, 5, 4.3, 10}},
	{{5, 0, 2.6, 2, 5, 4.8, 7.5, 7.7, 5, 10, 2.5, 7.7, 5, 4.8, 7.3, 2, 5, 0}},
	{{7.3, 1.5, 5, 0, 2.3, 2.3, 4, 5, 7.3, 3}, {7.3, 1.2, 7.1, 5.5, 6.4, 10}},
}

// Invent returns a random symbol of two or three strokes.
func Invent(random *rand.Rand) Symbol {
	symbol := make(Symbol, 2+random.IntN(2))
	for i := range symbol {
		for range 2 * (2 + random.IntN(3)) {
			symbol[i] = append(symbol[i], 10*random.Float64())
		}
	}
	return symbol
}

// Draw writes the symbol in a random hand, black on a white square.
func (s Symbol) Draw(random *rand.Rand, side int) *image.Gray {
	scale := float64(side) * (0.06 + 0.012*random.Float64())
	slant, stretch := 0.15*random.NormFloat64(), 1+0.08*random.NormFloat64()
	wave, phase := 0.3*random.Float64(), 2*math.Pi*random.Float64()
	radius := max(scale*(0.3+0.35*random.Float64()), 0.6)

	// Dots that overlap add up to more than full cover, which the rasterizer clamps.
	rasterizer := vector.NewRasterizer(side, side)
	for _, stroke := range s {
		for t := 0.0; t < float64(len(stroke)/2-1); t += 0.02 {
			x, y := spline(stroke, t, 0)-5, spline(stroke, t, 1)-5
			x, y = stretch*x-slant*y+wave*math.Sin(y+phase), y+wave*math.Cos(x+phase)
			dot(rasterizer, float64(side)/2+scale*x, float64(side)/2+scale*y, radius)
		}
	}
	page := image.NewGray(rasterizer.Bounds())
	for i := range page.Pix {
		page.Pix[i] = 255
	}
	rasterizer.Draw(page, page.Rect, image.Black, image.Point{})
	return page
}

// spline returns one coordinate of a stroke's Catmull-Rom curve.
func spline(stroke []float64, t float64, axis int) float64 {
	whole, f := math.Modf(t)
	at := func(offset int) float64 { return stroke[2*min(max(int(whole)+offset, 0), len(stroke)/2-1)+axis] }
	a, b, c, d := at(-1), at(0), at(1), at(2)
	return b + f/2*(c-a+f*(2*a-5*b+4*c-d+f*(3*(b-c)+d-a)))
}

func dot(r *vector.Rasterizer, x, y, radius float64) {
	const corners = 12
	r.MoveTo(float32(x+radius), float32(y))
	for i := 1.0; i < corners; i++ {
		sin, cos := math.Sincos(2 * math.Pi * i / corners)
		r.LineTo(float32(x+radius*cos), float32(y+radius*sin))
	}
	r.ClosePath()
}
