package ink

import (
	"image"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

const (
	// maxFrameSlope is 5 degrees.
	maxFrameSlope = 0.09
	// maxWaver is how far a rule strays from straight: a pixel, and this share of its length.
	maxWaver = 1.0 / 128
	// On average it strays less: this much, and a quarter of that share.
	maxMeanWaver = 0.3
	// maxSkew is how far two rules are from parallel or square.
	maxSkew = 0.01
	// leastSolid is the share of a rule that has ink, from its first to its last.
	leastSolid = 0.85
	// maxFrameRules allows a double rule and a scrap at each of two opposite sides.
	maxFrameRules = 6
)

// A frameRule is a thin, straight line near a side of the picture.
type frameRule struct {
	straight
	length, breadth int // of the picture
	begin, end      int // the range of u that has ink
	width           int
	solid           bool
	// spans tells that each end runs out of the picture or meets another rule.
	spans bool
}

// A section is a short run of ink across the direction in which lines are sought.
type section struct{ u, start, end int }

func (s section) middle() float64 { return float64(float64(s.start+s.end-1) / 2) }

func (r *frameRule) waver() float64 { return 1 + float64(maxWaver*float64(r.length)) }

// reach returns how far from its middle the rule's ink may lie.
func (r *frameRule) reach() float64 { return float64(float64(r.width-1)/2) + r.waver() }

func (r *frameRule) offset(u int, v float64) float64 {
	return math.Abs(v - r.middle - float64(r.slope*float64(u-r.length/2)))
}

func (r *frameRule) covers(p image.Point) bool {
	u, v := r.coordinates(p)
	return r.offset(u, float64(v)) <= r.reach()
}

// isPrinted reports whether r may be ruling. A bold line that stops short, away from
// the border, is a stroke.
func (r *frameRule) isPrinted() bool {
	const leastBoldWidth = 1.0 / 14 // of the picture
	return r.spans || ratio(r.width, r.breadth) < leastBoldWidth || r.width <= 2*fringe || r.hugsBorder()
}

// hugsBorder reports whether the picture's edge may have cut r lengthwise, which changes its slope.
func (r *frameRule) hugsBorder() bool {
	return min(r.middle, float64(r.breadth-1)-r.middle) <= float64(r.width)/2
}

// side returns 0 to 3 for the left, top, right and bottom.
func (r *frameRule) side() (side int) {
	if !r.upright {
		side++
	}
	if 2*r.middle > float64(r.breadth) {
		side += 2
	}
	return side
}

// tilt returns the slope of the level line that is parallel or square to r.
func (r *frameRule) tilt() float64 {
	if r.upright {
		return -r.slope
	}
	return r.slope
}

// findRules sets f.rules to the lines of b that are no wider than widest.
func (f *frame) findRules(b *bitmap.Bitmap, widest int) {
	f.transposed.Reset(b.Height, b.Width)
	middle := middleOf(b.Bounds(), frameDepth).Inset(widest) // where no line is sought
	for y := range b.Height {
		if y >= middle.Min.Y && y < middle.Max.Y {
			continue
		}
		column, bit := f.transposed.Words[y/64:], uint64(1)<<(y%64)
		for start, end := range b.Runs(y) {
			for x := start; x < end; x++ {
				column[x*f.transposed.Stride] |= bit
			}
		}
	}
	f.rules = f.rules[:0]
	f.findAlong(b, true, widest)
	f.findAlong(&f.transposed, false, widest)

	if len(f.rules) > 1 {
		first := slices.MaxFunc(f.rules, func(a, b frameRule) int { return a.votes - b.votes })
		f.rules = slices.DeleteFunc(f.rules, func(r frameRule) bool {
			return math.Abs(r.tilt()-first.tilt()) > f.allow(maxSkew+ratio(1, r.votes)) && !r.hugsBorder() && !first.hugsBorder()
		})
	}
	slack := borderSlack(b.Bounds())
	for i := range f.rules {
		r := &f.rules[i]
		meets := func(u int) bool {
			end := r.point(u, r.at(u, r.length))
			return slices.ContainsFunc(f.rules, func(other frameRule) bool { return other.upright != r.upright && other.covers(end) })
		}
		r.spans = r.solid && ratio(r.end-r.begin, r.length) > 1-2*frameDepth &&
			(r.begin <= slack || meets(r.begin)) && (r.end >= r.length-slack || meets(r.end-1))
	}
}

// findAlong adds the lines that run down b, which is transposed unless they are upright.
func (f *frame) findAlong(b *bitmap.Bitmap, upright bool, widest int) {
	const maxSectionsInRow = 4 // bounds the time spent on noise
	depth := float64(frameDepth * float64(b.Width))
	f.sections = f.sections[:0]
	for u := range b.Height {
		for start, end := range b.Runs(u) {
			if s := (section{u, start, end}); end-start <= widest && (s.middle() < depth || s.middle() > float64(b.Width-1)-depth) {
				f.sections = append(f.sections, s)
			}
		}
		if len(f.sections) > maxSectionsInRow*maxFrameRules*b.Height {
			return
		}
	}
	least := max(share(leastScrap, b.Height), leastGlyphSide)
	for range maxFrameRules {
		r := frameRule{straight: straight{upright: upright}, length: b.Height, breadth: b.Width}
		if len(f.sections) < least {
			return
		}
		f.vote(&r)
		if r.votes < least {
			return
		}
		meanWaver := f.fit(&r)
		isLevel := math.Abs(r.slope) <= maxFrameSlope+ratio(1, r.votes)
		if isLevel && meanWaver <= f.allow(maxMeanWaver+float64(float64(maxWaver*float64(r.length))/4)) {
			r.measure(b)
			f.rules = append(f.rules, r)
		}
	}
}

// vote moves r to where most sections lie on it.
func (f *frame) vote(r *frameRule) {
	const voters = 64 // of a longer list, an odd spacing takes from each of two sides
	waver, spacing := r.waver(), len(f.sections)/voters|1
	perBin := 1 / waver
	steps := int(maxFrameSlope*float64(r.length)/waver) + 1
	margin := float64(maxFrameSlope*float64(r.length)) + 2*waver
	bins := int((float64(r.breadth)+2*margin)/waver) + 1
	f.votes = slices.Grow(f.votes[:0], bins)[:bins]
	for i := range 2*steps + 1 {
		slope := maxFrameSlope * ratio((i+1)/2*(1-i%2*2), steps) // the most level first
		clear(f.votes)
		for i := 0; i < len(f.sections); i += spacing {
			s := f.sections[i]
			f.votes[int((s.middle()-float64(slope*float64(s.u-r.length/2))+margin)*perBin)] += spacing
		}
		for bin := 1; bin < bins; bin++ {
			if votes := f.votes[bin-1] + f.votes[bin]; votes > r.votes {
				r.votes, r.slope, r.middle = votes, slope, float64(float64(bin)*waver)-margin
			}
		}
	}
}

// fit lays r through the sections that lie on it, by least squares, and takes them
// away. It returns their mean distance from it.
func (f *frame) fit(r *frameRule) (meanWaver float64) {
	const rounding, widthPercentile = 1e-6, 75
	f.onRule = f.onRule[:0]
	f.sections = slices.DeleteFunc(f.sections, func(s section) bool {
		isOn := r.offset(s.u, s.middle()) <= r.waver()+rounding
		if isOn {
			f.onRule = append(f.onRule, s)
		}
		return isOn
	})
	var us, vs, uus, uvs int // with v doubled
	var widths grey.Histogram
	for _, s := range f.onRule {
		u, v := s.u-r.length/2, s.start+s.end-1
		us, vs, uus, uvs = us+u, vs+v, uus+u*u, uvs+u*v
		widths[min(s.end-s.start, len(widths)-1)]++
	}
	n := len(f.onRule)
	if spread := n*uus - us*us; spread > 0 {
		r.slope = ratio(n*uvs-us*vs, 2*spread)
		r.middle = ratio(vs, 2*n) - float64(r.slope*ratio(us, n))
	}
	r.width = widths.Percentile(widthPercentile)
	for _, s := range f.onRule {
		meanWaver += r.offset(s.u, s.middle()) / float64(n)
	}
	return meanWaver
}

// measure finds where r has ink in the bitmap that it runs down.
func (r *frameRule) measure(b *bitmap.Bitmap) {
	inked, near := 0, int(r.waver())
	for u := range r.length {
		if v := r.at(u, r.length); b.CountRun(u, v-near, v+near+1) > 0 {
			if inked == 0 {
				r.begin = u
			}
			inked, r.end = inked+1, u+1
		}
	}
	r.solid = ratio(inked, r.end-r.begin) >= leastSolid
}

// erase takes r out of f.writing, but for where a stroke of b makes it thicker.
func (f *frame) erase(r *frameRule, b *bitmap.Bitmap) {
	if !r.upright {
		b = &f.transposed
	}
	for u := r.begin; u < r.end; u++ {
		for start, end := range b.Runs(u) {
			if max(r.offset(u, float64(start)), r.offset(u, float64(end-1))) > r.reach() {
				continue
			}
			for v := start; v < end; v++ {
				at := r.point(u, v)
				f.writing.SetInk(at.X, at.Y, false)
			}
		}
	}
}
