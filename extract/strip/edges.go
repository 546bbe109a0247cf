package strip

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// edges counts how often each row of a picture crosses a stroke. Only changes from
// left to right count, so underlines, shadows and the ink's polarity play no part.
type edges struct {
	steps  image.Gray
	padded []uint8 // two rows of the picture
	// counts holds, for each slice of sliceWidth columns, the strokes in each row. The
	// zeros between the slices let a window as long as the profile slide over each.
	counts               []float32
	windows              []int32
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
	e.stride = (2*e.rows + windowUnit) / windowUnit * windowUnit
	e.counts = slices.Grow(e.counts[:0], e.place(e.slices, 0))[:e.place(e.slices, 0)]
	clear(e.counts)
	for y := range e.rows {
		row := grey.Row(&e.steps, y)
		for slice := range e.slices {
			var sum float32
			for _, step := range row[slice*sliceWidth : min(len(row), (slice+1)*sliceWidth)] {
				sum += worth[step]
			}
			e.counts[e.place(slice, y)] = sum
		}
	}
	return true
}

func (e *edges) place(slice, y int) int { return e.rows + slice*e.stride + y }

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
	e.windows = e.windows[:0]
	for slice := first; slice <= last; slice++ {
		e.windows = append(e.windows, int32(e.place(slice, -max(0, min(e.rows/2-drop(slope, slice, pivot), e.rows)))))
	}
	e.profile = slices.Grow(e.profile[:0], e.stride)[:2*e.rows+1]
	sumWindows.Best(e.profile[:e.stride], e.counts, e.windows)
	return e.profile
}

// extent returns the first and last slices that have a piece of a stroke between the given rows.
func (e *edges) extent(rows func(slice int) (top, bottom int)) (first, last int) {
	const least = 0.5 // rows crossed
	first, last = e.slices, -1
	for slice := range e.slices {
		top, bottom := rows(slice)
		var sum float32
		for y := max(top, 0); y < min(bottom, e.rows); y++ {
			sum += e.counts[e.place(slice, y)]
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
