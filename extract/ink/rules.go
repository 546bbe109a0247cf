package ink

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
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

const (
	// ruleSlack is how far, in pixels, a rule may bend away from straight.
	ruleSlack = 2
	// leastRuling is how many parallel lines must be ruling even though they end
	// within the picture. Some characters have four.
	leastRuling = 5
	// maxRules is more than the finest squared paper shows at the working size.
	maxRules = 200
)

// A ruleFinder finds long straight lines by Hough's transform.
type ruleFinder struct {
	points []image.Point
	votes  []uint16
	rules  []rule
}

// find returns the lines, best first, that have ink for nearly half of the way
// across the picture.
func (f *ruleFinder) find(p *partition) []rule {
	f.rules = f.rules[:0]
	for _, upright := range []bool{false, true} {
		f.points = f.points[:0]
		length, breadth, _, _ := rule{upright: upright}.axes(p.bounds.Size())
		for _, r := range p.runs {
			if 8*longer(p.parts[r.part].box) < length {
				continue
			}
			for x := int(r.left); x < int(r.right); x++ {
				u, v := x, int(r.y)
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
			if 20*voteSpacing*int(votes) >= 9*length {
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
	return r.isParallel(other) && math.Abs(r.middle-other.middle) <= 3*ruleSlack
}

// eraseRules takes the lines of ruled or squared paper, and the page's thin
// edges, out of p.shade.
func (p *photo) eraseRules() {
	p.measure(max(longer(p.shade.Rect)/strokeRadii[0], 2))
	p.bits.Threshold(&p.strength, uint8(p.floor))
	p.partition.split(&p.bits)
	rules := p.rules.find(&p.partition)
	type found struct {
		rule
		trace
	}
	var lines []found
	for _, r := range rules {
		if t := p.traceRule(r); t.coverage >= 0.5 {
			lines = append(lines, found{r, t})
		}
	}
	for _, line := range lines {
		parallel := 0
		for _, other := range lines {
			if line.isParallel(other.rule) {
				parallel++
			}
		}
		if line.crosses || parallel >= leastRuling {
			p.eraseRule(line.rule, line.trace)
		}
	}
}

// A trace is what is seen along a line.
type trace struct {
	coverage        float64 // the share of it that has ink
	crosses         bool    // from one edge of the page or picture to another
	strength, width int
}

func (p *photo) traceRule(r rule) trace {
	length, breadth, stepU, stepV := r.axes(p.shade.Rect.Size())
	var strengths, widths histogram
	var seen []bool
	for u := range length {
		v := r.at(u, length)
		if v < 0 || v >= breadth || 2*int(p.background.Pix[u*stepU+v*stepV]) < p.paperShade {
			continue
		}
		at := func(v int) int {
			if v < 0 || v >= breadth {
				return 0
			}
			return int(p.strength.Pix[u*stepU+v*stepV])
		}
		peak, width := 0, 0
		for dv := -ruleSlack; dv <= ruleSlack; dv++ {
			peak = max(peak, at(v+dv))
		}
		for dv := -3 * ruleSlack; dv <= 3*ruleSlack; dv++ {
			if 3*at(v+dv) > peak {
				width++
			}
		}
		inked := 3*peak > 2*p.floor
		if seen = append(seen, inked); inked {
			strengths[peak]++
			widths[width]++
		}
	}
	share := func(stretch []bool) float64 {
		inked := 0
		for _, ink := range stretch {
			if ink {
				inked++
			}
		}
		return float64(inked) / float64(max(len(stretch), 1))
	}
	end := len(seen) / 25
	t := trace{coverage: share(seen), strength: strengths.percentile(60), width: widths.percentile(40)}
	t.crosses = t.coverage > 0.85 && share(seen[:end]) > 0.6 && share(seen[len(seen)-end:]) > 0.6
	return t
}

// eraseRule clears a band along r, but for what is darker than the rule and for
// strokes that go in at one side and come out at the other.
func (p *photo) eraseRule(r rule, t trace) {
	length, breadth, stepU, stepV := r.axes(p.shade.Rect.Size())
	half := t.width/2 + ruleSlack
	at := func(u, dv int) int {
		if v := r.at(u, length) + dv; u >= 0 && u < length && v >= 0 && v < breadth {
			return u*stepU + v*stepV
		}
		return -1
	}
	for u := range length {
		for dv := -half; dv <= half; dv++ {
			i := at(u, dv)
			if i < 0 || p.strength.Pix[i] == 0 {
				continue
			}
			was, stroke := int(p.strength.Pix[i]), 0
			for slant := -4; slant <= 4; slant++ {
				before, after := at(u-slant*(half+1+dv)/2, -half-1), at(u+slant*(half+1-dv)/2, half+1)
				if before >= 0 && after >= 0 {
					stroke = max(stroke, int(min(p.strength.Pix[before], p.strength.Pix[after])))
				}
			}
			left := min(was, max(stroke, 3*(was-t.strength-t.strength/4)))
			p.shade.Pix[i] += uint8(int(p.background.Pix[i]-p.shade.Pix[i]) * (was - left) / (was + p.bare))
			p.strength.Pix[i] = uint8(left)
		}
	}
}

// hasStraightCrossing reports whether a straight line of ink joins opposite sides
// of b. It is the quick test that spares clean glyphs the search for rules.
func hasStraightCrossing(b *bitmap.Bitmap) bool {
	for _, upright := range []bool{false, true} {
		length, breadth, _, _ := rule{upright: upright}.axes(b.Bounds().Size())
		ink := func(u, v int) bool {
			if upright {
				u, v = v, u
			}
			return b.Ink(u, v)
		}
		crossings := func(u int) (middles []int) {
			for v, begin := 0, 0; v < breadth && len(middles) < maxRules; v++ {
				if !ink(u, v) {
					begin = v + 1
				} else if !ink(u, v+1) {
					middles = append(middles, (begin+v)/2)
				}
			}
			return middles
		}
		ends := crossings(length - 1)
		for _, from := range crossings(0) {
			for _, to := range ends {
				u := 0
				for ; u < length; u++ {
					if v := from + (to-from)*u/length; !ink(u, v) && !ink(u, v-1) && !ink(u, v+1) {
						break
					}
				}
				if u == length {
					return true
				}
			}
		}
	}
	return false
}
