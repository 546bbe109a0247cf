package ink

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

const (
	// maxBend is how far, in pixels, a curled page may take a rule from straight.
	maxBend = 14
	// leastRuling is how many parallel lines must be ruling even though they end
	// within the picture. Some characters have four.
	leastRuling = 5
	// maxCrossingStrokes is how many straight strokes span a glyph such as 4, 7 or Z.
	maxCrossingStrokes = 3
	// leastCoverage is the share of a line that has ink. One that crosses the page has
	// more, and at both ends too.
	leastCoverage, leastCrossingCoverage = 0.5, 0.85
	endLength, leastEndCoverage          = 1.0 / 25, 0.6
	// A line may be a stroke if it has this share of the pen's strength: a lone upright
	// one, or any in a tight crop.
	leastStemStrength, leastCroppedStrength = 3.0 / 4, 1.0 / 2
)

// A track is a line as it runs in the picture, with its bends.
type track struct {
	straight
	size          image.Point
	path          []int   // v for each u
	begin, end    int     // the range of u
	breaks        int     // how often its ink leaves off
	coverage      float64 // the share of it that has ink
	crosses       bool    // it runs from one edge of the page or picture to another
	strength      int
	width, widest int // as a rule, and but for a tenth of it
}

// track returns r as it runs across a picture of the given size.
func (r straight) track(size image.Point) *track {
	length, _, _, _ := r.axes(size)
	t := &track{straight: r, size: size, path: make([]int, length), end: length}
	for u := range t.path {
		t.path[u] = r.at(u, length)
	}
	return t
}

// pixel returns the index of the pixel dv beside the line, or -1 outside the picture.
func (t *track) pixel(u, dv int) int {
	_, breadth, stepU, stepV := t.axes(t.size)
	if u < t.begin || u >= t.end || t.path[u]+dv < 0 || t.path[u]+dv >= breadth {
		return -1
	}
	return u*stepU + (t.path[u]+dv)*stepV
}

func (p *photo) strengthBeside(t *track, u, dv int) int {
	if i := t.pixel(u, dv); i >= 0 {
		return int(p.strength.Pix[i])
	}
	return 0
}

// eraseLines takes printed lines out of p.gray and adds them to p.ruling. It returns
// those that it followed.
func (p *photo) eraseLines() []*track {
	p.framed = !p.keepBox && p.eraseFrame()
	p.measure(p.radius(strokeRadii[0]))
	tracks := p.eraseRules()
	p.ruled = p.ruled || len(tracks) >= leastRuling
	if !p.keepBox {
		tracks = append(tracks, p.eraseForm()...)
	}
	for _, t := range tracks {
		from, to := t.point(t.begin, t.path[t.begin]), t.point(t.end-1, t.path[t.end-1])
		p.ruling = append(p.ruling, Rule{from, to, max(t.width-smoothedWidth, 1)})
	}
	return tracks
}

// eraseFrame erases the sides of a table's cell, which may be thick, and reports whether
// there were any.
func (p *photo) eraseFrame() (found bool) {
	p.measure(widestRule(p.gray.Rect) + 1)
	for _, level := range p.lineLevels() {
		p.splitAt(level)
		if p.frame.find(&p.bits, &p.parts) == uncluttered || slices.ContainsFunc(p.frame.rules, p.isDimBorder) {
			continue
		}
		p.frame.eachErased(&p.bits, func(i int) { p.weaken(i, 0) })
		p.ruling, p.boxed, found = p.frame.ruling(p.ruling), p.boxed || p.frame.isClosed(), true
	}
	return found
}

// isDimBorder reports whether what passed for a wide rule is the light fading towards
// the picture's border, and has no edge.
func (p *photo) isDimBorder(r frameRule) bool {
	const leastWidth, leastStep = 8, 1.0 / 3 // in pixels; of its depth
	if r.width < leastWidth {
		return false
	}
	inwards := 1 - r.side()&2
	var step, depth int
	for u := r.begin; u < r.end; u++ {
		middle := r.at(u, r.length)
		edge := middle + inwards*r.width/2
		step += p.shadeAt(r.point(u, edge+inwards*fringe)) - p.shadeAt(r.point(u, edge-inwards*fringe))
		depth += p.depthAt(r.point(u, middle))
	}
	return step < share(leastStep, depth)
}

// lineLevels returns where to cut p.strength in search of lines. A dark one is
// straightest well above the noise, and a pale one is whole only just above it.
func (p *photo) lineLevels() [2]int {
	const darkLineLevel = 1.0 / 3
	p.splitAt(p.floor)
	return [2]int{max(p.floor, share(darkLineLevel, p.strengthOf(everyPart))), p.floor}
}

// eraseRules erases the lines of ruled or squared paper, and the page's thin edges.
func (p *photo) eraseRules() (erased []*track) {
	p.splitAt(p.floor)
	lines, crossing := p.findLines()
	penStrength := p.strengthOf(everyPart)
	// The strokes of a glyph that is cropped tight cross the picture too.
	cropped := crossing <= maxCrossingStrokes && p.parts.isFilledByOnePart()
	for _, t := range lines {
		parallel := 0
		for _, other := range lines {
			if t.isParallel(other.straight) {
				parallel++
			}
		}
		darkness := ratio(t.strength, penStrength)
		// The upright strokes of a number that is cropped tight cross the picture, but are stouter than rules.
		isStem := t.upright && darkness >= leastStemStrength && (crossing == 1 || barSlenderness*(t.width-smoothedWidth) > len(t.path))
		stroke := isStem || cropped && darkness >= leastCroppedStrength
		if t.crosses && !stroke || parallel >= leastRuling {
			p.erase(t)
			erased = append(erased, t)
		}
	}
	return erased
}

// findLines returns the long lines in p.parts, and how many of them cross the page.
func (p *photo) findLines() (lines []*track, crossing int) {
	clear(grey.Reshape(&p.claimed, p.gray.Rect.Size()).Pix)
	// Lines that cross claim their ink first, since a tangent explains a bent one only in part.
	var rest []*track
	for _, r := range p.hough.find(&p.parts) {
		t := r.track(p.gray.Rect.Size())
		p.follow(t)
		p.examine(t)
		if t.crosses {
			lines = append(lines, p.claim(t))
		} else {
			rest = append(rest, t)
		}
	}
	crossing = len(lines)
	for _, t := range rest {
		p.examine(t)
		if t.coverage >= leastCoverage {
			lines = append(lines, p.claim(t))
		}
	}
	return lines, crossing
}

// claim marks the band along t as explained, so that no line is found twice.
func (p *photo) claim(t *track) *track {
	for u := range t.path {
		for dv := -t.width; dv <= t.width; dv++ {
			if i := t.pixel(u, dv); i >= 0 {
				p.claimed.Pix[i] |= t.mark()
			}
		}
	}
	return t
}

// mark tells the two directions apart, since their lines share pixels by right.
func (t *track) mark() uint8 {
	if t.upright {
		return 2
	}
	return 1
}

// follow moves t.path to the gently bending way nearby that has the most ink.
func (p *photo) follow(t *track) {
	const usualPercentile, bendCost = 75, 1.0 / 3 // of the strengths along it; of the usual one
	length := len(t.path)
	var unbent grey.Histogram
	for u := t.begin; u < t.end; u++ {
		unbent[p.strengthBeside(t, u, 0)]++
	}
	// Ink stronger than the rule earns no more, lest the pen lure the path away.
	t.strength = max(unbent.Percentile(usualPercentile), p.floor)

	cost := share(bendCost, t.strength)
	const stride, offsets = 4, 2*maxBend + 1 // the path may shift by a pixel at each stride
	best := make([][offsets]int, (length+stride-1)/stride+1)
	cameFrom := func(step, offset int) (from, score int) {
		from, score = offset, best[step][offset]
		for _, other := range [...]int{max(offset-1, 0), min(offset+1, offsets-1)} {
			if bent := best[step][other] - cost; bent > score {
				from, score = other, bent
			}
		}
		return from, score
	}
	for step := range len(best) - 1 {
		for offset := range offsets {
			_, score := cameFrom(step, offset)
			best[step+1][offset] = score + min(p.strengthBeside(t, step*stride, offset-maxBend), t.strength)
		}
	}
	last := best[len(best)-1][:]
	offset := slices.Index(last, slices.Max(last))
	for u := length - 1; u >= 0; u-- {
		t.path[u] += offset - maxBend
		if u%stride == 0 {
			offset, _ = cameFrom(u/stride, offset)
		}
	}
}

// examine measures the ink along t, leaving out where it is off the page.
func (p *photo) examine(t *track) {
	const (
		darkestPage = 1.0 / 2 // of the paper's shade
		// A line goes on, and is wide, for as long as it has this share of its strength.
		faintestLine = 1.0 / 3
		maxWidth     = 1.0 / 32 // of its length
		// Strokes that cross make a line seem wider, and gaps weaker.
		strengthPercentile, widthPercentile, widestPercentile = 60, 40, 90
	)
	var strengths, widths grey.Histogram
	var inked []bool
	t.breaks = 0
	faintest, widest := share(faintestLine, max(2*p.floor, t.strength)), max(maxBend, share(maxWidth, len(t.path)))
	for u := range t.path {
		i := t.pixel(u, 0)
		if i < 0 || ratio(int(p.background.Pix[i]), p.paperShade) < darkestPage {
			continue
		}
		peak, width := max(p.strengthBeside(t, u, -1), p.strengthBeside(t, u, 0), p.strengthBeside(t, u, 1)), 1
		ink := peak > faintest && p.claimed.Pix[i]&t.mark() == 0
		if !ink && len(inked) > 0 && inked[len(inked)-1] {
			t.breaks++
		}
		inked = append(inked, ink)
		if !ink {
			continue
		}
		for _, side := range [...]int{-1, 1} {
			for dv := side; width < widest && p.strengthBeside(t, u, dv) > share(faintestLine, peak); dv += side {
				width++
			}
		}
		strengths[peak]++
		widths[min(width, len(widths)-1)]++
	}
	t.coverage, t.strength = coverageOf(inked), strengths.Percentile(strengthPercentile)
	t.width, t.widest = widths.Percentile(widthPercentile), widths.Percentile(widestPercentile)
	end := share(endLength, len(inked))
	t.crosses = t.coverage > leastCrossingCoverage && min(coverageOf(inked[:end]), coverageOf(inked[len(inked)-end:])) > leastEndCoverage
}

func coverageOf(flags []bool) float64 {
	count := 0
	for _, flag := range flags {
		if flag {
			count++
		}
	}
	return ratio(count, max(len(flags), 1))
}

// erase clears a band along t, but for what is darker than the line and for
// strokes that go in at one side and come out at the other.
func (p *photo) erase(t *track) {
	const (
		halfBand = 2.0 / 3 // of the line's width
		// What is this much stronger than the line is a stroke on it, and is brought back steeply.
		leastOverlay, overlayGain = 5.0 / 4, 3
		maxSlant                  = 4 // of a stroke that crosses, in half pixels along for each across
	)
	beyond, overlay := share(halfBand, t.width)+fringe, share(leastOverlay, t.strength)
	for u := range t.path {
		for dv := 1 - beyond; dv < beyond; dv++ {
			was := p.strengthBeside(t, u, dv)
			if was == 0 {
				continue
			}
			left := overlayGain * (was - overlay)
			for slant := -maxSlant; slant <= maxSlant; slant++ {
				left = max(left, min(
					p.strengthBeside(t, u-slant*(beyond+dv)/2, -beyond),
					p.strengthBeside(t, u+slant*(beyond-dv)/2, beyond)))
			}
			p.weaken(t.pixel(u, dv), left)
		}
	}
}

// weaken lightens the pixel with the given index until it has at most the strength left.
func (p *photo) weaken(i, left int) {
	if was := int(p.strength.Pix[i]); was > left {
		p.gray.Pix[i] += uint8(int(p.background.Pix[i]-p.gray.Pix[i]) * (was - left) / (was + p.bare))
		p.strength.Pix[i] = uint8(left)
	}
}
