package shape

import "github.com/glyphgram/glyphgram/bitmap"

// moments holds the ink's area, its centre, and its covariance about the centre.
type moments struct{ area, x, y, xx, xy, yy float64 }

// measure returns the moments of b, in which a pixel is a unit square. Only the
// area is a number if b is blank.
func measure(b *bitmap.Bitmap) moments {
	var m moments
	for row := range b.Height {
		var length, squares, cubes float64
		for start, end := range b.Runs(row) {
			x0, x1 := float64(start), float64(end)
			length, squares, cubes = length+x1-x0, squares+float64(x1*x1)-float64(x0*x0), cubes+float64(x1*x1*x1)-float64(x0*x0*x0)
		}
		y := float64(row) + 0.5
		m.area, m.x, m.y = m.area+length, m.x+float64(squares/2), m.y+float64(length*y)
		m.xx, m.xy, m.yy = m.xx+float64(cubes/3), m.xy+float64(squares/2*y), m.yy+float64(length*(float64(y*y)+1.0/12))
	}
	x, y := m.x/m.area, m.y/m.area
	return moments{m.area, x, y, m.xx/m.area - float64(x*x), m.xy/m.area - float64(x*y), m.yy/m.area - float64(y*y)}
}

// maxSlant is 45 degrees. Ink that leans further is lying rather than slanting.
const maxSlant = 1

// slant returns how far the ink moves to the right from one row to the next.
func (m moments) slant() float64 { return max(-maxSlant, min(m.xy/m.yy, maxSlant)) }
