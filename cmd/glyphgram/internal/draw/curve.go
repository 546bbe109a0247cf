package draw

import (
	"fmt"
	"math"

	"github.com/glyphgram/glyphgram"
)

// RejectionCurve draws the errors that are left against the share of answers set aside.
func RejectionCurve(curve []glyphgram.Rejection, total int) *Canvas {
	const left, top, width, height, ticks = 64.0, 16.0, 480.0, 220.0, 5
	c := &Canvas{Width: left + width + 24, Height: top + height + 48}
	percent := func(r glyphgram.Rejection) float64 { return 100 * float64(r.Rejected) / float64(total) }
	xStep := roundStep(max(percent(curve[len(curve)-1]), 1) / ticks)
	yStep := roundStep(max(float64(curve[0].Errors)/ticks, 1))

	for i := range ticks + 1 {
		x, y := left+width*float64(i)/ticks, top+height-height*float64(i)/ticks
		c.path(polyline(point{x, top}, point{x, top + height})+polyline(point{left, y}, point{left + width, y}), style{Stroke: faint})
		c.text(x, top+height+18, fmt.Sprintf("%.4g%%", xStep*float64(i)), note.anchored("middle"))
		c.text(left-8, y+4, fmt.Sprintf("%.0f", yStep*float64(i)), note.anchored("end"))
	}
	c.text(left+width/2, top+height+40, "answers set aside, least sure first", plain.anchored("middle"))
	c.text(14, top+height/2, "errors left", style{Size: plain.Size, Fill: black, Anchor: "middle", Upright: true})

	var steps []point
	for i, r := range curve {
		p := point{left + width*percent(r)/(xStep*ticks), top + height - height*float64(r.Errors)/(yStep*ticks)}
		if i > 0 {
			last := steps[len(steps)-1]
			if p.X-last.X < 1 && p.Y-last.Y < 1 && i < len(curve)-1 {
				continue // too fine to see
			}
			steps = append(steps, point{p.X, last.Y})
		}
		steps = append(steps, p)
	}
	c.path(polyline(steps...), style{Stroke: blue, Width: 2.5})
	return c
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least step.
func roundStep(step float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(step)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*unit >= step {
			return factor * unit
		}
	}
	return 10 * unit
}
