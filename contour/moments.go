package contour

import (
	"math"

	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/internal/kernel"
)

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
	// The longest run of edges that is summed in single precision.
	const run = 32 * vectorPoints
	var w wire
	if len(o.Points) > 0 {
		w.origin = o.Points[0]
	}
	for i := range o.Loops {
		path := o.Corners(i)
		first := path[0]
		for len(path) > vectorPoints {
			edges := min(run, (len(path)-1)/vectorPoints*vectorPoints)
			w, path = addEdges.Best(w, path[:edges+1]), path[edges:]
		}
		w = addEdgesPortable(w, append(append(make([]Point, 0, vectorPoints+1), path...), first))
	}
	x, y := w.x/w.length, w.y/w.length
	variance := func(sum, a, b float64) float32 { return float32(sum/w.length-float64(a*b)) / 4 }
	return Moments{
		Length: float32(w.length), Area: float32(w.area / 2),
		Centre: Point{float32(x/2) + w.origin.X, float32(y/2) + w.origin.Y},
		XX:     variance(w.xx, x, x), XY: variance(w.xy, x, y), YY: variance(w.yy, y, y),
	}
}

// A wire has the sums of each edge's length times its doubled midpoint.
type wire struct {
	// Midpoints are taken from an origin nearby, or their squares would lose the variance.
	origin Point

	length, area, x, y, xx, xy, yy float64
}

func (w *wire) add(length, area, x, y, xx, xy, yy float32) {
	w.length, w.area, w.x, w.y = w.length+float64(length), w.area+float64(area), w.x+float64(x), w.y+float64(y)
	w.xx, w.xy, w.yy = w.xx+float64(xx), w.xy+float64(xy), w.yy+float64(yy)
}

// The assembly takes a positive multiple of so many points or edges.
const vectorPoints = 4

var addEdges = kernel.New(addEdgesPortable)

// addEdgesPortable adds up the edges that the same lane of a vector would get.
func addEdgesPortable(w wire, path []Point) wire {
	for lane := range min(vectorPoints, len(path)-1) {
		var length, area, x, y, xx, xy, yy float32
		for i := lane + 1; i < len(path); i += vectorPoints {
			p, q := Point{path[i-1].X - w.origin.X, path[i-1].Y - w.origin.Y}, Point{path[i].X - w.origin.X, path[i].Y - w.origin.Y}
			dx, dy, mx, my := q.X-p.X, q.Y-p.Y, q.X+p.X, q.Y+p.Y
			weight := sqrt(dot(dx, dy, dx, dy))
			wx, wy := float32(weight*mx), float32(weight*my)
			length, area, x, y = length+weight, area+float32(mx*dy), x+wx, y+wy
			xx, xy, yy = xx+float32(wx*mx), xy+float32(wx*my), yy+float32(wy*my)
		}
		w.add(length, area, x, y, xx, xy, yy)
	}
	return w
}

// spread is the number of standard deviations that count as an outline's extent.
const spread = 4

// Size returns the outline's extent along its longest direction.
func (m Moments) Size() float32 {
	half := (m.XX - m.YY) / 2
	return spread * sqrt(float32((m.XX+m.YY)/2)+sqrt(float32(half*half)+float32(m.XY*m.XY)))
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
	sin, cos := exact.Sincos(exact.Atan2(float64(2*m.XY), float64(m.XX-m.YY)) / 2)
	return m.normalize(Affine{XX: float32(sin), XY: float32(-cos), YX: float32(cos), YY: float32(sin)})
}

// minShare bounds the stretching of a straight line's width.
const minShare = 1.0 / 64

// normalize centres the outline, applies a and scales the result.
func (m Moments) normalize(a Affine) Affine {
	deviation := func(x, y float32) float32 { return sqrt(max(0, dot(x*x, 2*x*y, m.XX, m.XY)+float32(y*y*m.YY))) }
	width, height := spread*deviation(a.XX, a.XY), spread*deviation(a.YX, a.YY)
	longer := max(width, height)
	scale := func(extent float32) float32 { return 1 / (longer * sqrt(max(extent/longer, minShare))) }
	centre := Affine{XX: 1, YY: 1, X: -m.Centre.X, Y: -m.Centre.Y}
	return centre.Then(a).Then(Affine{XX: scale(width), YY: scale(height)})
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
