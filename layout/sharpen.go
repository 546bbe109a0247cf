package layout

import (
	"image"
	"slices"
)

// measureBlur sets w.blur to the number of pixels over which the edge of the usual stroke rises, at its steepest.
func (w *writing) measureBlur() {
	const mostMarks = 40
	v := viewOf(w.strength, horizontal)
	var blurs []float64
	for i := 0; i < len(w.marks); i += len(w.marks)/mostMarks + 1 {
		m, steepest := w.marks[i], 1
		if !w.isStroke(m) {
			continue
		}
		for _, r := range m.runs {
			for x, y := int(r.Left), int(r.Y); x < int(r.Right); x++ {
				across, down := v.at(x+1, y)-v.at(x-1, y), v.at(x, y+1)-v.at(x, y-1)
				steepest = max(steepest, across, -across, down, -down)
			}
		}
		blurs = append(blurs, float64(2*m.peak)/float64(steepest))
	}
	w.blur = median(blurs)
}

// sharpen undoes some of the blur of a photo that is out of focus, which fills the loops of
// small print. It is an unsharp mask.
func (w *writing) sharpen(alone *image.Gray) {
	const (
		// A page is left as it is unless its blur is at least so many pixels, and so many glyphs.
		leastBlur, leastShare = 2.8, 0.12
		// More hollows out a blurred 8 into a 0. It was chosen on half of Wicht's photos of sudokus.
		amount = 2
	)
	if w.blur < max(leastBlur, leastShare*w.glyphSize) {
		return
	}
	radius := min(int(w.blur+1)/2, ridgeReach)
	box := alone.Rect.Inset(-2*radius - 2)
	width := box.Dx()
	values := make([]int, width*box.Dy())
	for i := range values {
		values[i] = int(w.strength.GrayAt(box.Min.X+i%width, box.Min.Y+i/width).Y) << 8
	}
	wide := blurred(values, width, max(radius*radius/2, 1))
	peak := 1
	for i := range values {
		values[i] = max(values[i]+amount*(values[i]-wide[i]), 0)
		if alone.GrayAt(box.Min.X+i%width, box.Min.Y+i/width).Y == 0 {
			values[i] = 0
		}
		peak = max(peak, values[i])
	}
	for i := range alone.Pix {
		at := image.Pt(i%alone.Stride, i/alone.Stride).Add(alone.Rect.Min).Sub(box.Min)
		alone.Pix[i] = uint8(255 * values[at.Y*width+at.X] / peak)
	}
}

// blurred returns rows of values after some rounds of the filter 1 2 1, across and down.
func blurred(values []int, width, rounds int) []int {
	from, to := slices.Clone(values), make([]int, len(values))
	for round := range 2 * rounds {
		step := [...]int{1, width}[round%2]
		for i := step; i < len(from)-step; i++ {
			to[i] = (from[i-step] + 2*from[i] + from[i+step]) / 4
		}
		from, to = to, from
	}
	return from
}
