package strip

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/vector"
)

// edges counts how often each row of a picture crosses a stroke. Only changes from
// left to right count, so underlines, shadows and the ink's polarity play no part.
type edges struct {
	steps image.Gray
	pairs []int16
	// counts holds, for each slice of sliceWidth columns, the strokes in each row, and then
	// zeros up to the stride that the vector kernels need.
	counts               []float32
	slices, rows, stride int
	profile              []float32
	ground               float32 // the strokes that were taken from every row of the profile
}

const sliceWidth = 8

// faintestStep is the least change of shade that can be the edge of a stroke.
const faintestStep = 4

// count counts the strokes that the steps show, and reports whether there are any.
func (e *edges) count() bool {
	shades := grey.HistogramOf(&e.steps)
	noise := min(3*shades.Percentile(50), strongest(&shades)/3)
	pen := typical(&shades, noise)
	if pen < faintestStep {
		return false
	}
	// An edge is about three steps wide, and a stroke has two.
	var worth [256]float32
	low := max(noise, pen/4)
	for step := low + 1; step < len(worth); step++ {
		worth[step] = min(1, float32(step-low)/float32(pen-low+1)*1.5) / 6
	}
	size := e.steps.Rect.Size()
	e.slices, e.rows = (size.X+sliceWidth-1)/sliceWidth, size.Y
	e.stride = (e.rows + vector.Block - 1) / vector.Block * vector.Block
	e.counts = slices.Grow(e.counts[:0], e.slices*e.stride)[:e.slices*e.stride]
	clear(e.counts)
	for y := range e.rows {
		row := grey.Row(&e.steps, y)
		for slice := range e.slices {
			var sum float32
			for _, step := range row[slice*sliceWidth : min(len(row), (slice+1)*sliceWidth)] {
				sum += worth[step]
			}
			e.counts[slice*e.stride+y] = sum
		}
	}
	return true
}

// measureSteps finds the change between the blocks of 2×2 pixels on either side of each place.
func (e *edges) measureSteps(g *image.Gray) {
	size := g.Rect.Size()
	grey.Reshape(&e.steps, size)
	e.pairs = slices.Grow(e.pairs[:0], size.X+3)[:size.X+3]
	for y := range size.Y {
		upper, lower, pairs := grey.Row(g, y), grey.Row(g, min(y+1, size.Y-1))[:size.X], e.pairs
		for x, shade := range upper {
			pairs[x+1] = int16(shade) + int16(lower[x])
		}
		pairs[0], pairs[size.X+1], pairs[size.X+2] = pairs[1], pairs[size.X], pairs[size.X]
		row := grey.Row(&e.steps, y)
		for x := range row {
			near := pairs[x : x+4 : x+4]
			change := int(near[0] + near[1] - near[2] - near[3])
			row[x] = uint8(max(change, -change) >> 2)
		}
	}
}

// measureSlants is like measureSteps, for the edges that are neither level nor upright.
func (e *edges) measureSlants(g *image.Gray) {
	size := g.Rect.Size()
	clear(grey.Reshape(&e.steps, size).Pix)
	for y := 1; y < size.Y-1; y++ {
		above, middle, below, row := grey.Row(g, y-1), grey.Row(g, y), grey.Row(g, y+1), grey.Row(&e.steps, y)
		for x := 1; x < size.X-1; x++ {
			falling, rising := int(below[x+1])-int(above[x-1]), int(above[x+1])-int(below[x-1])
			across, down := falling+rising+int(middle[x+1])-int(middle[x-1]), falling-rising+int(below[x])-int(above[x])
			across, down = max(across, -across), max(down, -down)
			row[x] = uint8(max(0, min(across, down)-max(across, down)/5) / 3)
		}
	}
}

func strongest(h *grey.Histogram) (shade int) {
	for shade = len(h) - 1; shade > 0 && h[shade] == 0; {
		shade--
	}
	return shade
}

// typical returns the median of the shades above a floor, each weighed by the square
// of its height. That is near the pen's, however little of the picture is written on.
func typical(h *grey.Histogram, floor int) int {
	weight := func(shade int) int { return h[shade] * (shade - floor) * (shade - floor) }
	half := 0
	for shade := floor; shade < len(h); shade++ {
		half += weight(shade)
	}
	shade := floor
	for half /= 2; half > weight(shade); shade++ {
		half -= weight(shade)
	}
	return shade
}

// maxSlope is 17 degrees.
const maxSlope = 0.3

// level finds the slope along which the rows differ most, and leaves its profile.
// Row y of that is the picture's row y - e.rows/2, at the returned slice.
func (e *edges) level() (slope float32, pivot int) {
	first, last := e.extent(func(int) (top, bottom int) { return 0, e.rows })
	pivot, width := (first+last)/2, float32((last-first+1)*sliceWidth)
	// A short text looks a little flatter at some slope by chance.
	const doubt = 0.5
	best, step := float32(-1), max(2, float32(e.rows)/64)/width
	for n := range 2*int(min(maxSlope, float32(e.rows-1)/width)/step) + 1 {
		trial := step * float32((n+1)/2*(n%2*2-1))
		var squares float32
		for _, count := range e.sum(trial, first, last, pivot) {
			squares += float32(count * count)
		}
		if squares *= 1 - float32(doubt*max(trial, -trial)); squares > best {
			best, slope = squares, trial
		}
	}
	e.sum(slope, first, last, pivot)
	return slope, pivot
}

// drop returns how many rows lower a line runs in a slice than at the pivot.
func drop(slope float32, slice, pivot int) int {
	const bias = 1 << 20 // so that truncating rounds
	return int(float64(float64(slope)*float64((slice-pivot)*sliceWidth))+bias+0.5) - bias
}

func (e *edges) sum(slope float32, first, last, pivot int) []float32 {
	e.profile = slices.Grow(e.profile[:0], e.rows+e.stride+1)[:e.rows+e.stride+1]
	clear(e.profile)
	for slice := first; slice <= last; slice++ {
		sums := e.profile[max(0, min(e.rows/2-drop(slope, slice, pivot), e.rows)):][:e.stride]
		vector.Scatter(e.counts[slice*e.stride:][:e.stride], sums, firstRowOnly, once)
	}
	e.profile = e.profile[:2*e.rows+1]
	return e.profile
}

var firstRowOnly, once = []int32{0}, []float32{1}

// extent returns the first and last slices that have a piece of a stroke between the given rows.
func (e *edges) extent(rows func(slice int) (top, bottom int)) (first, last int) {
	const least = 0.5 // rows crossed
	first, last = e.slices, -1
	for slice := range e.slices {
		top, bottom := rows(slice)
		var sum float32
		for y := max(top, 0); y < min(bottom, e.rows); y++ {
			sum += e.counts[slice*e.stride+y]
		}
		if sum >= least {
			first, last = min(first, slice), slice
		}
	}
	if last < 0 {
		return 0, e.slices - 1
	}
	return first, last
}
