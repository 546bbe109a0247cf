package layout

import (
	"cmp"
	"math"
	"slices"
)

// withBorders returns the rules of a direction, and a border on each side where the
// others run on well past the last.
func (u *ruling) withBorders(g grid, d direction, beyond [2]*rule) []*rule {
	const leastOpenBand = 0.55 // of the usual band. Less is a pen that overshot.
	rules, others := g[d], g[d.other()]
	usual := min(cmp.Or(median(g.breadths(d)), math.Inf(1)), cmp.Or(median(g.breadths(d.other())), math.Inf(1)))
	for side, step := range []int{-1, 1} {
		outer := rules[side*(len(rules)-1)]
		overhangs := make([]float64, len(others))
		for i, r := range others {
			overhangs[i] = r.overhang(&u.views[d.other()], outer, step)
			if beyond[side] != nil && overhangs[i] >= math.Abs(r.meets(beyond[side])-r.meets(outer))-stripWidth {
				overhangs[i] = 0
			}
		}
		slices.Sort(overhangs)
		if overhang := overhangs[(len(others)-1)/2]; overhang >= max(leastOpenBand*usual, 2*stripWidth) {
			rules = slices.Insert(slices.Clone(rules), side*len(rules), outer.shifted(float64(step)*overhang))
		}
	}
	return rules
}

// overhang returns how far the rule is seen to run on past another, forwards or backwards.
func (r *rule) overhang(v *view, past *rule, step int) float64 {
	const (
		longestBreak = 3 // strips
		// If it breaks off just past the other, what goes on may be a line of print.
		leastSeen, leastAfterBreak = 0.7, 0.88
	)
	from := r.meets(past)
	start := floor(from / r.step)
	last, seen := start, 0
	for strip := start + step; strip >= 0 && strip < len(r.path) && (strip-last)*step <= longestBreak+1; strip += step {
		if r.sightings[strip+1] > r.sightings[strip] {
			last, seen = strip, seen+1
		}
	}
	least, just := leastSeen, floor(from)+step*(past.width+stripWidth/2)
	if !r.shows(v, just-stripWidth/4, just+stripWidth/4) {
		least = leastAfterBreak
	}
	if float64(seen) <= least*float64((last-start)*step) {
		return 0
	}
	return math.Abs(float64((float64(last)+0.5)*r.step)-from) + float64(r.step/2)
}
