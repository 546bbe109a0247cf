package contour

import "math"

// Moments describe an outline as if it were a wire of even weight. Unlike those
// of the ink, they hardly change with the width of the pen.
type Moments struct {
	// Length is that of all loops, and Area that of the ink inside them.
	Length, Area float32
	Centre       Point
	// XX, XY and YY are the variances and the covariance about the centre.
	XX, XY, YY float32
}

// Moments measures an outline, which must have some length.
func (o *Outline) Moments() Moments {
	// The sums are of each edge's length times its doubled midpoint.
	var length, area, x, y, xx, xy, yy float64
	for i := range o.Loops {
		points := o.Corners(i)
		px, py := float64(points[len(points)-1].X), float64(points[len(points)-1].Y)
		for _, q := range points {
			qx, qy := float64(q.X), float64(q.Y)
			dx, dy, mx, my := qx-px, qy-py, qx+px, qy+py
			weight := math.Sqrt(dx*dx + dy*dy)
			wx, wy := weight*mx, weight*my
			length, area = length+weight, area+mx*dy
			x, y, xx, xy, yy = x+wx, y+wy, xx+wx*mx, xy+wx*my, yy+wy*my
			px, py = qx, qy
		}
	}
	x, y = x/length, y/length
	return Moments{
		Length: float32(length), Area: float32(area / 2),
		Centre: Point{float32(x / 2), float32(y / 2)},
		XX:     float32(xx/length-x*x) / 4, XY: float32(xy/length-x*y) / 4, YY: float32(yy/length-y*y) / 4,
	}
}

// spread is the number of standard deviations that count as an outline's extent.
const spread = 4

// Size returns the outline's extent along its longest direction.
func (m Moments) Size() float32 {
	half := (m.XX - m.YY) / 2
	return spread * sqrt((m.XX+m.YY)/2+sqrt(half*half+m.XY*m.XY))
}

// maxSlant, 45 degrees, keeps a dash that is slightly off level from being
// taken for a steeply slanted stem.
const maxSlant = 1

// Upright returns the map that moves the centre to the origin, shears the slant
// away, and scales the longer axis to an extent of 1 and the shorter to the
// square root of its share of that.
func (m Moments) Upright() Affine {
	var slant float32
	if m.YY > 0 {
		// A flat glyph has little slant to speak of, however it lies.
		slant = max(-maxSlant, min(m.XY/m.YY, maxSlant)) * min(1, 2*m.YY/m.XX)
	}
	return m.normalize(Affine{XX: 1, XY: -slant, YY: 1})
}

// Aligned is like [Moments.Upright], but turns the outline until its longest
// direction is vertical instead of shearing it. What remains of a rotation is a
// half turn or none.
func (m Moments) Aligned() Affine {
	sin, cos := math.Sincos(math.Atan2(float64(2*m.XY), float64(m.XX-m.YY)) / 2)
	return m.normalize(Affine{XX: float32(sin), XY: float32(-cos), YX: float32(cos), YY: float32(sin)})
}

// minShare bounds the stretching of a straight line's width.
const minShare = 1.0 / 64

// normalize centres the outline, applies a and scales the result.
func (m Moments) normalize(a Affine) Affine {
	deviation := func(x, y float32) float32 { return sqrt(max(0, x*x*m.XX+2*x*y*m.XY+y*y*m.YY)) }
	width, height := spread*deviation(a.XX, a.XY), spread*deviation(a.YX, a.YY)
	longer := max(width, height)
	scale := func(extent float32) float32 { return 1 / (longer * sqrt(max(extent/longer, minShare))) }
	centre := Affine{XX: 1, YY: 1, X: -m.Centre.X, Y: -m.Centre.Y}
	return centre.Then(a).Then(Affine{XX: scale(width), YY: scale(height)})
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
