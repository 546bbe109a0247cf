// Package strokes holds the project's own drawings of characters, as the paths of a pen.
package strokes

import "github.com/glyphgram/glyphgram/internal/dice"

// A Symbol is a list of strokes. Each is the x, y pairs of the points, in a
// square of side 10, that the pen passes smoothly through.
type Symbol [][]float64

// Spline returns one coordinate of a stroke's Catmull-Rom curve, at t points from its start.
func Spline(stroke []float64, t float64, axis int) float64 {
	whole := int(t)
	at := func(offset int) float64 { return stroke[2*min(max(whole+offset, 0), len(stroke)/2-1)+axis] }
	a, b, c, d, f := at(-1), at(0), at(1), at(2), t-float64(whole)
	cubic := float64(f * (float64(3*(b-c)) + d - a))
	return b + float64(f/2*(c-a+float64(f*(float64(2*a)-float64(5*b)+float64(4*c)-d+cubic))))
}

// Varied returns the symbol with each point moved by about spread. Strokes that met still meet.
func (s Symbol) Varied(d *dice.Dice, spread float32) (varied Symbol) {
	moved := map[[2]float64][]float64{}
	for _, stroke := range s {
		var points []float64
		for i := 0; i < len(stroke); i += 2 {
			p := [2]float64(stroke[i:])
			if moved[p] == nil {
				moved[p] = []float64{p[0] + float64(d.Normal(spread)), p[1] + float64(d.Normal(spread))}
			}
			points = append(points, moved[p]...)
		}
		varied = append(varied, points)
	}
	return varied
}

// Scribble returns a tangle of several strokes.
func Scribble(d *dice.Dice) Symbol {
	symbol := make(Symbol, d.Between(4, 6))
	for i := range symbol {
		for range 2 * d.Between(2, 4) {
			symbol[i] = append(symbol[i], float64(d.From(0, 10)))
		}
	}
	return symbol
}
