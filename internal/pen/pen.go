// Package pen draws handwriting, for the project's test data and benchmarks.
package pen

import (
	"image"
	"math"
	"math/rand/v2"

	"golang.org/x/image/vector"

	"github.com/glyphgram/glyphgram/internal/strokes"
)

// A Symbol can be written in many hands.
type Symbol strokes.Symbol

// Digits holds the symbols 0 to 9.
var Digits = func() (digits [10]Symbol) {
	for i, digit := range strokes.Digits {
		digits[i] = Symbol(digit)
	}
	return digits
}()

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
			x, y := strokes.Spline(stroke, t, 0)-5, strokes.Spline(stroke, t, 1)-5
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

func dot(r *vector.Rasterizer, x, y, radius float64) {
	const corners = 12
	r.MoveTo(float32(x+radius), float32(y))
	for i := 1.0; i < corners; i++ {
		sin, cos := math.Sincos(2 * math.Pi * i / corners)
		r.LineTo(float32(x+radius*cos), float32(y+radius*sin))
	}
	r.ClosePath()
}
