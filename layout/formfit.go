package layout

import (
	"image"
	"math"
	"slices"
)

// A correspondence says where a point belongs. Its weight is given for x and for y,
// since a point on a line is known only across it.
type correspondence struct{ from, to, weight point }

// refit returns the homography that suits some correspondences best, by least squares. Where
// they leave it open, as a few or those in a row do, it stays like h within the frame.
func (h homography) refit(pairs []correspondence, frame image.Rectangle) homography {
	const priorWeight = 0.002
	// The sums are well conditioned if the frame spans about -1 to 1 on both sides.
	toUnit := similarity(middleOf(frame), point{}, point{2 / float64(longer(frame)), 0})
	var normal [8][9]float64
	add := func(weight float64, row [9]float64) {
		for i := range normal {
			if factor := float64(weight * row[i]); factor != 0 {
				for j, v := range row {
					normal[i][j] += float64(factor * v)
				}
			}
		}
	}
	observe := func(c correspondence) {
		p, q := toUnit.apply(c.from), toUnit.apply(c.to)
		add(c.weight.x, [9]float64{p.x, p.y, 1, 0, 0, 0, -p.x * q.x, -p.y * q.x, q.x})
		add(c.weight.y, [9]float64{0, 0, 0, p.x, p.y, 1, -p.x * q.y, -p.y * q.y, q.y})
	}
	for _, c := range pairs {
		observe(c)
	}
	for _, corner := range cornersOf(frame) {
		observe(correspondence{corner, h.apply(corner), point{priorWeight, priorWeight}})
	}
	// Gauss and Jordan's elimination, which needs no pivots on normal equations.
	for i := range normal {
		for k := range normal {
			if factor := normal[k][i] / normal[i][i]; k != i {
				for j := range normal[k] {
					normal[k][j] -= float64(factor * normal[i][j])
				}
			}
		}
	}
	fitted := homography{8: 1}
	for i, row := range normal {
		fitted[i] = row[8] / row[i]
	}
	if fitted = toUnit.then(fitted).then(toUnit.inverse()); fitted.isView(frame) {
		return fitted
	}
	return h
}

// isView reports whether h shows the frame as a camera may: unmirrored, and with no corner much nearer than another.
func (h homography) isView(frame image.Rectangle) bool {
	const mostDepth = 2.5
	least, most := math.Inf(1), 0.0
	q := cornersOf(frame).mapped(h.apply)
	for i, corner := range q {
		a, b := q[(i+1)%4].minus(corner), q[(i+3)%4].minus(corner)
		area := determinant(a.x, a.y, b.x, b.y)
		least, most = min(least, area), max(most, area)
	}
	return least > 0 && most < mostDepth*least
}

// keeps reports whether h moves the middle part of a frame by no more than some distance.
func (h homography) keeps(frame image.Rectangle, most float64) bool {
	corners := cornersOf(frame.Inset(longer(frame) / 8))
	return !slices.ContainsFunc(corners[:], func(c point) bool { return distance(h.apply(c), c) > most })
}

// magnification returns how many times larger h shows a frame.
func (h homography) magnification(frame image.Rectangle) float64 {
	width, height := cornersOf(frame).mapped(h.apply).size()
	return (width + height) / float64(frame.Dx()+frame.Dy())
}
