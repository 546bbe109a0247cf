package distort

import (
	"math"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
)

// drawn returns the figure of the pixels that are ink, in a square of 100.
func drawn(isInk func(x, y float64) bool) *figure.Figure {
	b, f := bitmap.New(100, 100), new(figure.Figure)
	for i := range 100 * 100 {
		b.SetInk(i%100, i/100, isInk(float64(i%100), float64(i/100)))
	}
	new(contour.Tracer).Outline(b, nil, 0, &f.Outline)
	f.Moments = f.Outline.Moments()
	f.Smooth()
	return f
}

// moved reports, for each point of a figure, whether a change ever moves it.
func moved(f *figure.Figure, change func(*Distorter)) []bool {
	d, ever := &Distorter{Strength: 2}, make([]bool, len(f.Outline.Points))
	for seed := range uint64(20) {
		d.Seed(seed)
		f.Outline.Transform(figure.Scaling(1), &d.outline)
		change(d)
		for i, p := range d.outline.Points {
			ever[i] = ever[i] || p != f.Outline.Points[i]
		}
	}
	return ever
}

func TestOnlyTheEndsOfStrokesAreTips(t *testing.T) {
	bar := drawn(func(x, y float64) bool { return x >= 10 && x < 90 && y >= 46 && y < 54 })
	for i, isMoved := range moved(bar, func(d *Distorter) { d.moveTips(bar) }) {
		if fromMiddle := math.Abs(float64(bar.Outline.Points[i].X) - 40); fromMiddle > 36 && !isMoved || fromMiddle < 15 && isMoved {
			t.Errorf("a point %.0f from the middle of a bar: moved is %v", fromMiddle, isMoved)
		}
	}
	ring := drawn(func(x, y float64) bool { return math.Abs(math.Hypot(x-50, y-50)-35) < 4 })
	if slices.Contains(moved(ring, func(d *Distorter) { d.moveTips(ring) }), true) {
		t.Error("a ring has a tip")
	}
}

func TestALoneDotMovesAgainstTheRest(t *testing.T) {
	f := drawn(func(x, y float64) bool { return math.Abs(x-50) < 4 && y < 70 || math.Hypot(x-50, y-85) < 5 })
	ever, stem := moved(f, func(d *Distorter) { d.moveParts(f.Moments.Size()) }), f.Outline.Loops[0].End
	if slices.Contains(ever[:stem], true) || slices.Contains(ever[stem:], false) {
		t.Errorf("of an exclamation mark whose stem has %d points, these moved: %v", stem, ever)
	}
}
