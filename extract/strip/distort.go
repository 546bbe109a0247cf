package strip

import (
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/sample"
)

// Distort is like [Counter.Count], for the strip as another hand might have written it.
// A strength of 1 suits a few thousand lines. The result depends only on the arguments.
func (c *Counter) Distort(s *Strip, seed uint64, strength float32, dst *sample.Line) {
	var d dice.Dice
	d.Seed(seed)
	vary := func(spread float32) float32 { return d.Normal(strength * spread) }
	view := View{Zoom: vary(0.09), Stretch: vary(0.12), Contrast: vary(0.18), Shear: vary(0.13), Drop: vary(0.5)}

	c.warp.moves = c.warp.moves[:0]
	var shift, lean, growth contour.Point
	for range 2*s.Ink.Rect.Dx()/(cell*knotGap) + 2 {
		// Each column of knots keeps much of the last one's moves, so they change over a glyph or two.
		drift := func(last, spread float32) float32 { return float32(0.6*last) + vary(spread) }
		shift = contour.Point{X: drift(shift.X, 0.5), Y: drift(shift.Y, 0.4)}
		lean.X, growth.Y = drift(lean.X, 0.35), drift(growth.Y, 0.3)
		for row := range knotRows {
			fromMiddle := float32(row - knotRows/2)
			c.warp.moves = append(c.warp.moves, contour.Point{
				X: shift.X + float32(lean.X*fromMiddle) + vary(0.3),
				Y: shift.Y + float32(growth.Y*fromMiddle) + vary(0.35),
			})
		}
	}
	c.count(s, view, dst)
}

// A warp moves points by a field that is interpolated between knots. With no knots it leaves them alone.
type warp struct{ moves []contour.Point }

const (
	knotGap  = 4 // cells
	knotRows = sample.LineRows/knotGap + 1
)

func (w *warp) apply(p contour.Point) contour.Point {
	if len(w.moves) == 0 {
		return p
	}
	return w.bend(p)
}

func (w *warp) bend(p contour.Point) contour.Point {
	const one = 1 << 10
	u := max(0, min(int(p.X*(one/knotGap)), (len(w.moves)/knotRows-1)*one-1))
	v := max(0, min(int(p.Y*(one/knotGap)), (knotRows-1)*one-1))
	near, across, down := w.moves[u/one*knotRows+v/one:][:knotRows+2], float32(u%one)/one, float32(v%one)/one
	move := figure.Between(figure.Between(near[0], near[1], down), figure.Between(near[knotRows], near[knotRows+1], down), across)
	return contour.Point{X: p.X + move.X, Y: p.Y + move.Y}
}
