package ink

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A rule is a straight line that may be printed on the paper. Places on it are
// given as u along the axis that it is nearer to, and v across.
type rule struct {
	upright       bool
	middle, slope float64 // v at half of the picture's length, and its change with u
	votes         int
}

// axes returns the extent of a picture in u and v, and the steps through its pixels.
func (r rule) axes(size image.Point) (length, breadth, stepU, stepV int) {
	if r.upright {
		return size.Y, size.X, size.X, 1
	}
	return size.X, size.Y, 1, size.X
}

func (r rule) at(u, length int) int {
	return int(math.Floor(r.middle + float64(r.slope*float64(u-length/2)) + 0.5))
}

// maxRules is more than the finest squared paper shows at the working size.
const maxRules = 200

// A ruleFinder finds long straight lines by Hough's transform.
type ruleFinder struct {
	points []image.Point
	votes  []uint16
	rules  []rule
}

// find returns the lines, best first, that have ink for a third of the way
// across the picture.
func (f *ruleFinder) find(p *partition) []rule {
	f.rules = f.rules[:0]
	for _, upright := range []bool{false, true} {
		f.points = f.points[:0]
		length, breadth, _, _ := rule{upright: upright}.axes(p.Bounds.Size())
		for _, r := range p.Runs {
			if 8*longer(p.All[r.Component].Box) < length {
				continue
			}
			for x := int(r.Left); x < int(r.Right); x++ {
				u, v := x, int(r.Y)
				if upright {
					u, v = v, u
				}
				if u%voteSpacing == 0 {
					f.points = append(f.points, image.Pt(u-length/2, v))
				}
			}
		}
		f.vote(upright, length, breadth)
	}
	slices.SortStableFunc(f.rules, func(a, b rule) int { return cmp.Compare(b.votes, a.votes) })
	distinct := f.rules[:0]
	for _, r := range f.rules {
		if len(distinct) < maxRules && !slices.ContainsFunc(distinct, r.resembles) {
			distinct = append(distinct, r)
		}
	}
	return distinct
}

// voteSpacing: only every fourth column of a line votes, which is as good and quicker.
const voteSpacing = 4

func (f *ruleFinder) vote(upright bool, length, breadth int) {
	f.votes = slices.Grow(f.votes[:0], breadth+length+2)[:breadth+length+2]
	steps := max(length/3, 1) // each moves a line's ends by a pixel and a half
	for step := -steps; step <= steps; step++ {
		clear(f.votes)
		slope, offset := step<<16/steps, (length/2+1)<<16+1<<15
		for _, p := range f.points {
			f.votes[(p.Y<<16-slope*p.X+offset)>>16]++
		}
		for i, votes := range f.votes {
			if 3*voteSpacing*int(votes) >= length {
				// The middle of a thick line is the one whose neighbours do well too.
				around := int(f.votes[max(i-1, 0)]) + int(f.votes[min(i+1, len(f.votes)-1)])
				f.rules = append(f.rules, rule{upright, float64(i - length/2 - 1), float64(step) / float64(steps), 2*int(votes) + around})
			}
		}
	}
}

func (r rule) isParallel(other rule) bool {
	return r.upright == other.upright && math.Abs(r.slope-other.slope) < 0.08
}

func (r rule) resembles(other rule) bool {
	return r.isParallel(other) && math.Abs(r.middle-other.middle) <= 6
}
