package layout

import (
	"cmp"
	"slices"
)

const (
	// leastStrips is the length of the shortest rule: the side of one small cell.
	leastStrips = 3
	// A trace takes a ridge within traceReach of where it expects one, and
	// reachPerGap more for each strip that had none.
	traceReach, reachPerGap = 1.3, 0.12
	// firstReach is added for the first step, since in perspective a rule may be far from the page's slope.
	firstReach = 1.2
	// traceMemory is the number of ridges by which a trace steers.
	traceMemory = 9
	// longestGap is the number of strips for which a rule may vanish.
	longestGap = 24
)

// A sighting is a ridge on a trace.
type sighting struct {
	strip int
	*ridge
}

// traceRules returns whatever may be a rule among the lines that run along a view
// near the given slope, the longest first.
func traceRules(v view, slope float64, faintest int) (rules []*rule) {
	strips := findRidges(v, slope, faintest)
	var traces [][]sighting
	var trace []sighting
	for strip, ridges := range strips {
		for i := range ridges {
			if ridges[i].visited {
				continue
			}
			// The start may be a stroke beside the rule, so the trace is made again from its far end.
			trace = follow(append(trace[:0], sighting{strip, &ridges[i]}), strips, 1, slope)
			if len(trace) < leastStrips {
				continue
			}
			for _, s := range trace {
				s.visited = true
			}
			slices.Reverse(trace)
			trace = follow(trace[:(len(trace)+1)/2], strips, -1, slope)
			slices.Reverse(trace)
			if len(trace) >= leastStrips {
				traces = append(traces, slices.Clone(trace))
			}
		}
	}
	slices.SortStableFunc(traces, func(a, b []sighting) int { return cmp.Compare(len(b), len(a)) })
	for _, trace := range traces {
		// What is much fainter than the trace's better part is the paper's grain.
		const fadedShare = 6
		strengths := make([]int, len(trace))
		for i, s := range trace {
			strengths[i] = s.strength
		}
		slices.Sort(strengths)
		faded := strengths[2*len(strengths)/3] / fadedShare
		if trace = slices.DeleteFunc(trace, func(s sighting) bool { return s.taken || s.strength < faded }); len(trace) < max(leastStrips, len(strengths)/3) {
			continue
		}
		if r := newRule(trace, len(strips), slope); r.examine(v) {
			rules = append(rules, r)
			for _, s := range trace {
				s.taken = true
			}
		}
	}
	return rules
}

// A course is the straight line that best fits the latest ridges of a trace: an alpha-beta filter.
type course struct {
	strip        int
	across, rise float64 // the rise is for each strip
	weight       int
}

func (c *course) at(strip int) float64 { return c.across + float64(c.rise*float64(strip-c.strip)) }

func (c *course) steer(s sighting) {
	c.weight = min(c.weight+1, traceMemory)
	n, expected := float64(c.weight), c.at(s.strip)
	c.rise += (s.across - expected) * 6 / (n * (n + 1)) / float64(s.strip-c.strip)
	c.strip, c.across = s.strip, mix(expected, s.across, float64(4*c.weight-2)/(n*(n+1)))
}

// follow extends a trace by steps of one strip, to the right or the left. The
// more of a rule it has seen, the longer a gap it bridges.
func follow(trace []sighting, strips strips, step int, slope float64) []sighting {
	c := course{trace[0].strip, trace[0].across, slope * stripWidth, 1}
	if last := trace[len(trace)-1]; len(trace) > 1 {
		c.rise = (last.across - c.across) / float64(last.strip-c.strip)
	}
	for _, s := range trace[1:] {
		c.steer(s)
	}
	for gap := 0; gap <= min(len(trace)-1, longestGap); gap++ {
		strip := c.strip + step*(gap+1)
		found := strips.nearest(strip, c.at(strip), traceReach+float64(reachPerGap*float64(gap))+firstReach/float64(len(trace)*len(trace)))
		// After a gap, one ridge may be any stroke.
		if found != nil && (gap <= 1 || strips.nearest(strip+step, found.across+float64(c.rise*float64(step)), traceReach/2) != nil) {
			trace = append(trace, sighting{strip, found})
			c.steer(trace[len(trace)-1])
			gap = -1
		} else if gap == creaseStrips && len(trace) >= traceMemory {
			if resumed, s, ok := c.pastCrease(strips, step, trace[len(trace)-traceMemory].strength); ok {
				trace, c, gap = append(trace, s), resumed, -1
			}
		}
	}
	return trace
}

// A crease may hide a rule for creaseStrips, and move it by creaseShift pixels.
const creaseStrips, creaseShift = 4, 6

// pastCrease looks for a rule of like strength that goes on, a little aside or askew, from where the course lost one.
func (c *course) pastCrease(strips strips, step, strength int) (resumed course, start sighting, ok bool) {
	const proof = 6 // strips that it must run straight for
	for gap := range creaseStrips {
		start.strip = c.strip + step*(gap+1)
		if start.ridge = strips.nearest(start.strip, c.at(start.strip), creaseShift); start.ridge == nil || 2*start.strength < strength {
			continue
		}
		resumed = course{start.strip, start.across, c.rise, 1}
		for ahead := resumed; ; {
			next := sighting{ahead.strip + step, strips.nearest(ahead.strip+step, ahead.at(ahead.strip+step), traceReach)}
			if next.ridge == nil {
				break
			}
			if ahead.steer(next); ahead.weight == proof {
				resumed.rise, resumed.weight = ahead.rise, leastStrips
				return resumed, start, true
			}
		}
	}
	return resumed, start, false
}
