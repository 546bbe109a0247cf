package layout

import "slices"

// A rule is a line on the page. It may bend, and is taken to run on to the page's edges.
type rule struct {
	// path holds where the rule crosses the middle of each strip.
	path []float64
	// step is the width of a strip.
	step float64
	// sightings counts, for each strip, those before it in which the rule was
	// seen. It is nil for a rule that is only inferred.
	sightings []int32
	// begin and end are the first strip in which it was seen, and the one after the last.
	begin, end      int
	strength, width int
	// unbroken is the length of its longest stretch without a gap.
	unbroken int
	// flanked is the share of it that has ink close beside it.
	flanked float64
}

func newRule(trace []sighting, strips int, slope float64) *rule {
	first, last := trace[0], trace[len(trace)-1]
	r := &rule{path: make([]float64, strips), step: stripWidth, sightings: make([]int32, strips+1), begin: first.strip, end: last.strip + 1}
	strengths, widths := make([]int, len(trace)), make([]int, len(trace))
	previous := first
	for i, s := range trace {
		strengths[i], widths[i], r.sightings[s.strip+1], r.path[s.strip] = s.strength/stripWidth, s.width, 1, s.across
		for strip := previous.strip + 1; strip < s.strip; strip++ {
			r.path[strip] = mix(previous.across, s.across, float64(strip-previous.strip)/float64(s.strip-previous.strip))
		}
		previous = s
	}
	r.strength, r.width = median(strengths), median(widths)
	for strip := range strips {
		r.sightings[strip+1] += r.sightings[strip]
	}
	r.smooth()
	r.extend(slope)
	return r
}

// smooth takes out the jogs where writing touches the rule: each place becomes the
// median of the means of the pairs round it, which leaves a straight stretch as it is.
func (r *rule) smooth() {
	seen := slices.Clone(r.path[r.begin:r.end])
	for i := 2; i < len(seen)-2; i++ {
		a, b, c := seen[i], mix(seen[i-1], seen[i+1], 0.5), mix(seen[i-2], seen[i+2], 0.5)
		r.path[r.begin+i] = max(min(a, b), min(max(a, b), c))
	}
}

// extend carries the path on from both ends. The shorter the rule, the more it goes by the page's slope.
func (r *rule) extend(slope float64) {
	const chord, doubt = 24, 3 // in strips
	first, last := r.begin, r.end-1
	n := min(last-first, chord)
	rise := func(from int) float64 {
		return (r.path[from+n] - r.path[from] + float64(slope*(doubt*stripWidth))) / float64(n+doubt)
	}
	for strip, rise := first-1, rise(first); strip >= 0; strip-- {
		r.path[strip] = r.path[strip+1] - rise
	}
	for strip, rise := last+1, rise(last-n); strip < len(r.path); strip++ {
		r.path[strip] = r.path[strip-1] + rise
	}
}

// at returns how far across the page the rule is, so far along it.
func (r *rule) at(along float64) float64 {
	place := along/r.step - 0.5
	strip := min(max(int(place), 0), len(r.path)-2)
	return mix(r.path[strip], r.path[strip+1], place-float64(strip))
}

// meets returns how far along r a rule of the other direction crosses it.
func (r *rule) meets(other *rule) float64 {
	along := other.path[(other.begin+other.end)/2]
	for range 4 { // each round leaves the product of the two slopes of the error
		along = other.at(r.at(along))
	}
	return along
}

// seen returns the number of strips in which the rule was seen.
func (r *rule) seen() int { return int(r.sightings[len(r.path)]) }

// presence returns the share of a stretch in which the rule was seen.
func (r *rule) presence(from, to float64) float64 {
	first := min(max(floor(from/r.step), 0), len(r.path)-1)
	end := min(max(floor(to/r.step), first)+1, len(r.path))
	return float64(r.sightings[end]-r.sightings[first]) / float64(end-first)
}

// inkAt returns the strength of the ink on the rule, so far along it.
func (r *rule) inkAt(v *view, along int) int {
	across := floor(r.at(float64(along)+0.5) - 0.5)
	return max(v.at(along, across), v.at(along, across+1))
}

// shows reports whether the rule stands out from the paper beside it over a short stretch.
func (r *rule) shows(v *view, first, last int) bool {
	contrast := 0
	for along := first; along <= last; along++ {
		before, after := r.flanks(v, along)
		contrast += min(r.inkAt(v, along)-max(before, after), r.strength)
	}
	return 4*contrast >= r.strength*(last+1-first)
}

// flanks returns the strength of the ink just clear of the rule on each side.
func (r *rule) flanks(v *view, along int) (before, after int) {
	across, reach := floor(r.at(float64(along)+0.5)), r.width/2+2
	return v.at(along, across-reach), v.at(along, across+reach)
}

// widestDash is the breadth, in pixels, above which a line that is broken may be glyphs.
const widestDash = 4

// examine measures the rule, and reports whether it may be one. A line of print or a
// row of like strokes breaks at every glyph, and is broad or has ink beside it. A rule may be either, but not both.
func (r *rule) examine(v view) bool {
	const (
		mostFlanked = 0.15
		leastInked  = 0.92
		slender     = 12 // times as long as it is broad, which no glyph is
		// A line breaks where its ink dips to a share of the usual. Blur makes glyphs broad, and the dips between them shallow.
		thinDip, broadDip = 1.0 / 3, 0.6
	)
	// Through blurred glyphs, the ink under a ridge is much stronger than the ridge.
	var inks []int
	for along := r.begin*stripWidth + stripWidth/2; along < r.end*stripWidth; along += stripWidth {
		inks = append(inks, r.inkAt(&v, along))
	}
	var length, inked, flanked, run int
	usual, dip := float64(max(r.strength, median(inks))), thinDip
	if r.width > widestDash {
		dip = broadDip
	}
	for along := r.begin * stripWidth; along < r.end*stripWidth; along++ {
		ink := float64(r.inkAt(&v, along))
		if run++; ink < dip*usual {
			run = 0
		}
		r.unbroken = max(r.unbroken, run)
		if strip := along / stripWidth; r.sightings[strip+1] == r.sightings[strip] {
			continue
		}
		if length++; ink >= thinDip*usual {
			inked++
		}
		// Another rule that crosses shows on both sides alike.
		if before, after := r.flanks(&v, along); max(before-after, after-before) > max(r.strength/2, faintestInk) {
			flanked++
		}
	}
	r.flanked = float64(flanked) / float64(length)
	return r.flanked <= mostFlanked && (r.width <= widestDash || r.unbroken >= slender*r.width) ||
		float64(inked) >= leastInked*float64(length)
}

// isRuling reports whether the rule is a line across the paper, where no table vouches for it. It must be unbroken
// for much longer than a stroke is, and for most of its length if it is broad; or be finely dashed and clear of other ink.
func (r *rule) isRuling(side int) bool {
	const (
		leastUnbroken            = 0.12 // of the picture's longer side
		leastDashed, mostFlanked = 0.9, 0.08
	)
	strips, unbroken := float64(r.end-r.begin), float64(r.unbroken)
	isBroad := float64(r.width) > widestDash*r.step/stripWidth
	if 2*strips <= float64(len(r.path)) || isBroad && 2*unbroken < strips*r.step {
		return false
	}
	isDashed := float64(r.seen()) >= leastDashed*strips && r.flanked <= mostFlanked && unbroken < 2*r.step
	return isDashed || unbroken >= leastUnbroken*float64(side)
}

// between returns a rule that is not seen, the given share of the way from a to b.
func between(a, b *rule, share float64) *rule {
	r := &rule{path: make([]float64, len(a.path)), step: a.step, end: len(a.path)}
	for i := range r.path {
		r.path[i] = mix(a.path[i], b.path[i], share)
	}
	return r
}

// shifted returns a rule that is not seen, and runs beside r.
func (r *rule) shifted(by float64) *rule {
	beside := between(r, r, 0)
	for i := range beside.path {
		beside.path[i] += float64(by)
	}
	return beside
}

// enlarge moves the rule to a picture that is so many times as long and as broad.
func (r *rule) enlarge(along, across float64) {
	r.step *= along
	r.width, r.unbroken = int(float64(r.width)*across), int(float64(r.unbroken)*along)
	for i := range r.path {
		r.path[i] *= across
	}
}
