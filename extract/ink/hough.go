package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A straight is a line that may be printed on the paper. Places on it are
// given as u along the axis that it is nearer to, and v across.
type straight struct {
	upright       bool
	middle, slope float64 // v at half of the picture's length, and its change with u
	votes         int
}

// axes returns the extent of a picture in u and v, and the steps through its pixels.
func (r straight) axes(size image.Point) (length, breadth, stepU, stepV int) {
	if r.upright {
		return size.Y, size.X, size.X, 1
	}
	return size.X, size.Y, 1, size.X
}

func (r straight) at(u, length int) int {
	return int(math.Floor(r.middle + float64(r.slope*float64(u-length/2)) + 0.5))
}

// coordinates and point convert between x, y and u, v.
func (r straight) coordinates(p image.Point) (u, v int) {
	if r.upright {
		return p.Y, p.X
	}
	return p.X, p.Y
}

func (r straight) point(u, v int) image.Point { return image.Pt(r.coordinates(image.Pt(u, v))) }

const (
	// maxRules is more than the finest squared paper shows at the working size.
	maxRules = 200
	// Only parts of leastVoter vote, and a line needs ink for leastVotes: shares of the picture's length.
	leastVoter, leastVotes = 1.0 / 8, 1.0 / 3
	// Two lines are parallel within maxParallelSlope, and then the same within maxSameOffset pixels.
	maxParallelSlope, maxSameOffset = 0.08, 6
)

// A hough finds long straight lines by Hough's transform.
type hough struct {
	points []image.Point
	votes  []uint16
	lines  []straight
}

// find returns the lines, best first, that have ink for much of their way.
func (h *hough) find(p *partition) []straight {
	h.lines = h.lines[:0]
	for _, upright := range []bool{false, true} {
		h.points = h.points[:0]
		length, breadth, _, _ := straight{upright: upright}.axes(p.Bounds.Size())
		for _, r := range p.Runs {
			if ratio(longer(p.All[r.Component].Box), length) < leastVoter {
				continue
			}
			for x := int(r.Left); x < int(r.Right); x++ {
				if u, v := (straight{upright: upright}).coordinates(image.Pt(x, int(r.Y))); u%voteSpacing == 0 {
					h.points = append(h.points, image.Pt(u-length/2, v))
				}
			}
		}
		h.vote(upright, length, breadth)
	}
	slices.SortStableFunc(h.lines, func(a, b straight) int { return cmp.Compare(b.votes, a.votes) })
	distinct := h.lines[:0]
	for _, r := range h.lines {
		if len(distinct) < maxRules && !slices.ContainsFunc(distinct, r.resembles) {
			distinct = append(distinct, r)
		}
	}
	return distinct
}

// voteSpacing: only every fourth column of a line votes, which is as good and quicker.
const voteSpacing = 4

func (h *hough) vote(upright bool, length, breadth int) {
	h.votes = slices.Grow(h.votes[:0], breadth+length+2)[:breadth+length+2]
	steps := max(length/3, 1) // each moves a line's ends by a pixel and a half
	least := int(math.Ceil(leastVotes * float64(length) / voteSpacing))
	for step := -steps; step <= steps; step++ {
		clear(h.votes)
		slope, offset := step<<16/steps, (length/2+1)<<16+1<<15
		for _, p := range h.points {
			h.votes[(p.Y<<16-slope*p.X+offset)>>16]++
		}
		for i, votes := range h.votes {
			if int(votes) >= least {
				// The middle of a thick line is the one whose neighbours do well too.
				around := int(h.votes[max(i-1, 0)]) + int(h.votes[min(i+1, len(h.votes)-1)])
				h.lines = append(h.lines, straight{upright, float64(i - length/2 - 1), float64(step) / float64(steps), 2*int(votes) + around})
			}
		}
	}
}

func (r straight) isParallel(other straight) bool {
	return r.upright == other.upright && math.Abs(r.slope-other.slope) < maxParallelSlope
}

func (r straight) resembles(other straight) bool {
	return r.isParallel(other) && math.Abs(r.middle-other.middle) <= maxSameOffset
}
