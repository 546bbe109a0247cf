package strip

import (
	"cmp"
	"math"
	"slices"
)

// A span is some rows of a profile.
type span struct{ top, bottom int }

func (s span) height() float32 { return float32(s.bottom - s.top) }

// These were checked by eye on composed lines and on the ORAND training cheques.
const (
	// leastCrossing is the share of one stroke that a row must cross to be written in.
	leastCrossing = 0.2
	// Lines part at a row with under valleyDepth of the strokes of the peaks on both sides.
	valleyDepth = 0.3
	// Spans closer than closeGap of the taller may be one line.
	closeGap = 0.3
	// A line has at least this share of the main line's height, or more if the picture's edge cuts it.
	leastHeight    = 0.45
	leastCutHeight = 0.75
	// leastRows is the height of the smallest writing that can be read. Specks are not enlarged beyond it.
	leastRows = 8
)

// bands returns the lines that the edges show.
func (e *edges) bands() []Band {
	slope, pivot := e.level()
	e.ground = 0
	e.subtractGround()
	spans := e.written()
	if len(spans) == 0 {
		return nil
	}
	main := slices.MaxFunc(spans, func(a, b span) int { return cmp.Compare(e.weight(a), e.weight(b)) })
	_, mainHeight := e.moments(main)
	spans = slices.DeleteFunc(spans, func(s span) bool {
		_, height := e.moments(s)
		isCut := s.top <= e.rows/2+1 || s.bottom >= e.rows/2+e.rows-1
		return height < leastHeight*mainHeight || isCut && height < leastCutHeight*mainHeight
	})

	band := func(s span) Band {
		middle, height := e.moments(s)
		first, last := e.extent(func(slice int) (top, bottom int) {
			shift := drop(slope, slice, pivot) - e.rows/2
			return s.top + shift, s.bottom + shift
		})
		return Band{
			Left: float32(first * sliceWidth), Right: float32(min((last+1)*sliceWidth, e.steps.Rect.Dx())),
			Middle: middle - float32(e.rows/2) - float32(slope*(float32(pivot*sliceWidth)+sliceWidth/2)), Slope: slope,
			Height: max(height, leastRows), Weight: e.weight(s) / e.weight(main),
		}
	}
	var bands []Band
	for len(spans) > 0 {
		n := 1
		for n < len(spans) && float32(spans[n].top-spans[n-1].bottom) < closeGap*max(spans[n].height(), spans[n-1].height()) {
			n++
		}
		whole := band(span{spans[0].top, spans[n-1].bottom})
		for i := 0; n > 1 && i < n; i++ {
			whole.Parts = append(whole.Parts, band(spans[i]))
		}
		bands, spans = append(bands, whole), spans[n:]
	}
	return bands
}

// subtractGround takes away what every row has: the paper's pattern, and upright rules.
func (e *edges) subtractGround() {
	sorted := slices.Sorted(slices.Values(e.profile[e.rows/2:][:e.rows]))
	// In a tight crop, what every row has is the writing.
	if ground := sorted[len(sorted)/10]; ground < 0.4*sorted[len(sorted)*9/10] || ground < 0.25*sorted[len(sorted)-1] {
		e.ground = ground
		for y, count := range e.profile {
			e.profile[y] = max(0, count-ground)
		}
	}
}

// written returns the runs of rows that cross strokes, divided at their valleys.
func (e *edges) written() (spans []span) {
	least := min(leastCrossing, slices.Max(e.profile)/4)
	for y := 0; y < len(e.profile); y++ {
		top := y
		for y < len(e.profile) && e.profile[y] > least {
			y++
		}
		if y > top {
			spans = e.divide(spans, span{top, y})
		}
	}
	return spans
}

func (e *edges) divide(spans []span, s span) []span {
	const side = 2 // the fewest rows beside a valley
	valley, depth := 0, float32(valleyDepth)
	for y := s.top + side; y < s.bottom-side; y++ {
		if e.profile[y] <= min(e.profile[y-1], e.profile[y+1]) {
			if share := e.profile[y] / min(slices.Max(e.profile[s.top:y]), slices.Max(e.profile[y:s.bottom])); share < depth {
				valley, depth = y, share
			}
		}
	}
	if valley == 0 {
		return append(spans, s)
	}
	return e.divide(e.divide(spans, span{s.top, valley}), span{valley, s.bottom})
}

func (e *edges) weight(s span) (sum float32) {
	for _, count := range e.profile[s.top:s.bottom] {
		sum += count
	}
	return sum
}

// moments returns the middle and the height of even writing that spreads as the
// span's does. The thin tails of flourishes and of a box's sides are left out.
func (e *edges) moments(s span) (middle, height float32) {
	const tail, full = 0.15, 0.6 // shares of the fullest row
	peak := slices.Max(e.profile[s.top:s.bottom])
	var sum, first, second float64
	for y := s.top; y < s.bottom; y++ {
		weight := float64(max(0, min(e.profile[y]/peak, full)-tail))
		sum, first, second = sum+weight, first+float64(weight*float64(y)), second+float64(weight*float64(y*y))
	}
	mean := first / sum
	// The steps of row y were measured between it and the next.
	return float32(mean + 1), float32(math.Sqrt(12 * max(0, second/sum-float64(mean*mean))))
}
