package distort

import (
	"math"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
)

// A warp moves all that lies together alike, but a hand also lifts the pen a little
// early or late, and puts it down a little off. These deviations are as those of
// the warp, and were chosen on few examples from MNIST, EMNIST and Omniglot.
const (
	partSpread = 0.015
	tipSpread  = 0.04 // along the stroke, and half that across it
	tipShare   = 0.5
	// A tip is the last stretch of a stroke, as long as the pen is wide and this share of the glyph.
	tipLength = 0.1
)

// moveParts shifts each outer loop but the first, and with it the holes that follow it.
func (d *Distorter) moveParts(size float32) {
	var move contour.Point
	for i := 1; i < len(d.outline.Loops); i++ {
		if !d.outline.Loops[i].Hole {
			move = contour.Point{X: d.vary(size * partSpread), Y: d.vary(size * partSpread)}
		}
		points := d.outline.Corners(i)
		for j, p := range points {
			points[j] = contour.Point{X: p.X + move.X, Y: p.Y + move.Y}
		}
	}
}

// moveTips lengthens, shortens or turns some ends of strokes. At a tip the outline turns
// back, so that the points some steps before and after it lie close together.
func (d *Distorter) moveTips(f *figure.Figure) {
	size, step := f.Moments.Size(), f.Moments.Length/float32(len(f.Outline.Points))
	reach := max(2, int((f.StrokeWidth()+float32(size*tipLength))/step))
	widest := float32(reach) * step
	for i, loop := range d.outline.Loops {
		points := d.outline.Corners(i)
		if loop.Hole || len(points) < 4*reach {
			continue
		}
		// Point j is in the middle of ring[j:j+2*reach+1].
		d.ring = append(append(append(d.ring[:0], points[len(points)-reach:]...), points...), points[:reach+1]...)
		before, after := d.ring, d.ring[2*reach:]
		for j := 0; j < len(points); j++ {
			gap := squareDistance(before[j], after[j])
			if gap > widest*widest || squareDistance(before[j+1], after[j+1]) < gap || !isConvex(before[j], points[j], after[j]) {
				continue
			}
			if d.dice.Chance(tipShare) {
				pull(points, j, reach, d.tipMove(figure.Between(before[j], after[j], 0.5), points[j], size))
			}
			j += reach
		}
	}
}

func squareDistance(p, q contour.Point) float32 {
	return float32((p.X-q.X)*(p.X-q.X)) + float32((p.Y-q.Y)*(p.Y-q.Y))
}

// isConvex reports whether a clockwise outline bulges at p.
func isConvex(before, p, after contour.Point) bool {
	return (p.X-before.X)*(after.Y-p.Y) > (p.Y-before.Y)*(after.X-p.X)
}

// tipMove returns a random move of a stroke's tip, which takes it no further back than its base.
func (d *Distorter) tipMove(base, tip contour.Point, size float32) contour.Point {
	length := max(float32(math.Sqrt(float64(squareDistance(base, tip)))), size/1000)
	x, y := (tip.X-base.X)/length, (tip.Y-base.Y)/length
	return contour.Affine{XX: x, XY: -y, YX: y, YY: x}.Apply(contour.Point{X: max(d.vary(size*tipSpread), -length), Y: d.vary(size * tipSpread / 2)})
}

// pull moves a point of a loop with its nearest neighbours, and the others within reach by less and less.
func pull(loop []contour.Point, at, reach int, move contour.Point) {
	const falloff = 1.6
	for away := 1 - reach; away < reach; away++ {
		p := &loop[(at+away+len(loop))%len(loop)]
		share := min(1, falloff*float32(reach-max(away, -away))/float32(reach))
		p.X, p.Y = p.X+float32(share*move.X), p.Y+float32(share*move.Y)
	}
}
