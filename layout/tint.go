package layout

import (
	"image"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// removeTints evens out each cell that is shaded with a screen of dots, whose dots would pass for writing.
func (g grid) removeTints(strength *image.Gray, faint int) {
	for row := range g.size().Rows {
		for column := range g.size().Columns {
			if corners := g.cell(row, column); isTinted(strength, corners, faint) {
				removeTint(strength, corners.bounds().Intersect(strength.Rect), func(p point) bool { return g.place(p) == image.Pt(column, row) })
			}
		}
	}
}

// screenReach is in pixels: no place in a tint is further from a dot.
const screenReach = 2

// isTinted reports whether there is ink near almost every place in a cell. Writing leaves more room.
func isTinted(strength *image.Gray, corners quad, faint int) bool {
	const (
		steps, mostBare = 8, 3 // of 49 places
		leastSide       = 12 * screenReach
	)
	if width, height := corners.size(); min(width, height) < leastSide {
		return false
	}
	toPage, v, bare := fromSquare(corners), viewOf(strength, horizontal), 0
	for i := 0; i < (steps-1)*(steps-1) && bare <= mostBare; i++ {
		p := toPage.apply(point{float64(1+i%(steps-1)) / steps, float64(1+i/(steps-1)) / steps})
		if _, most := v.around(floor(p.x), floor(p.y)); most <= faint {
			bare++
		}
	}
	return bare <= mostBare
}

// around returns the mean and the greatest of the pixels within screenReach of one.
func (v *view) around(along, across int) (mean, most int) {
	const side = 2*screenReach + 1
	for i := range side * side {
		value := v.at(along-screenReach+i%side, across-screenReach+i/side)
		mean, most = mean+value, max(most, value)
	}
	return mean / (side * side), most
}

// removeTint keeps only the ink of a cell that stands above the tint once the dots are blurred away.
func removeTint(strength *image.Gray, box image.Rectangle, isInCell func(point) bool) {
	const bareShare, faintestTint = 20, 10 // a percentage of the cell, and a strength
	const faintestDots = 4                 // by which the usual pixel differs from those round it
	var dots grey.Histogram
	v, blurred := viewOf(strength, horizontal), image.NewGray(box)
	for i := range blurred.Pix {
		x, y := box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx()
		mean, _ := v.around(x, y)
		dots[max(v.at(x, y)-mean, mean-v.at(x, y))]++
		blurred.Pix[i] = uint8(mean)
	}
	counts := grey.HistogramOf(blurred)
	if counts.Percentile(bareShare) < faintestTint || dots.Percentile(50) < faintestDots {
		return // it is dense writing on grainy paper, or out of focus
	}
	tint := counts.Percentile(50)
	for i, mean := range blurred.Pix {
		x, y := box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx()
		if isInCell(point{float64(x) + 0.5, float64(y) + 0.5}) {
			const gain = 2 // for what the blur takes from a thin stroke
			v.limit(x, y, gain*max(int(mean)-tint-faintestInk, 0))
		}
	}
}
