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
)

// A line is a rule as it runs in the picture.
type line struct {
	rule
	size            image.Point
	path            []int   // v for each u
	begin, end      int     // the range of u
	breaks          int     // how often its ink leaves off
	coverage        float64 // the share of it that has ink
	crosses         bool    // it runs from one edge of the page or picture to another
	strength, width int
}

// line returns r as it runs across a picture of the given size.
func (r rule) line(size image.Point) *line {
	length, _, _, _ := r.axes(size)
	l := &line{rule: r, size: size, path: make([]int, length), end: length}
	for u := range l.path {
		l.path[u] = r.at(u, length)
	}
	return l
}

// pixel returns the index of the pixel dv beside the line, or -1 outside the picture.
func (l *line) pixel(u, dv int) int {
	_, breadth, stepU, stepV := l.axes(l.size)
	if u < l.begin || u >= l.end || l.path[u]+dv < 0 || l.path[u]+dv >= breadth {
		return -1
	}
	return u*stepU + (l.path[u]+dv)*stepV
}

func (p *photo) strengthBeside(l *line, u, dv int) int {
	if i := l.pixel(u, dv); i >= 0 {
		return int(p.strength.Pix[i])
	}
	return 0
}

// eraseLines takes printed lines out of p.shade, and returns them.
func (p *photo) eraseLines() []*line {
	p.measure(p.radius(strokeRadii[0]))
	lines := p.eraseRules()
	p.ruled = len(lines) >= leastRuling
	return append(lines, p.eraseForm()...)
}

// eraseRules erases the lines of ruled or squared paper, and the page's thin edges.
func (p *photo) eraseRules() (erased []*line) {
	p.splitAt(p.floor)
	lines, crossing := p.findLines()
	pen := p.strengthOf(everyPart)
	// The strokes of a glyph that is cropped tight cross the picture too.
	cropped := crossing <= maxCrossingStrokes && p.partition.isFilledByOnePart()
	for _, l := range lines {
		parallel := 0
		for _, other := range lines {
			if l.isParallel(other.rule) {
				parallel++
			}
		}
		// A lone upright line as dark as the pen may be the stem of a tall glyph.
		stroke := crossing == 1 && l.upright && 4*l.strength >= 3*pen || cropped && 2*l.strength >= pen
		if l.crosses && !stroke || parallel >= leastRuling {
			p.erase(l)
			erased = append(erased, l)
		}
	}
	return erased
}

// findLines returns the long lines in p.partition, and how many of them cross the page.
func (p *photo) findLines() (lines []*line, crossing int) {
	clear(grey.Reshape(&p.claimed, p.shade.Rect.Size()).Pix)
	// Lines that cross claim their ink first, since a tangent explains a bent one only in part.
	var rest []*line
	for _, r := range p.rules.find(&p.partition) {
		l := r.line(p.shade.Rect.Size())
		p.follow(l)
		if p.examine(l); l.crosses {
			lines = append(lines, p.claim(l))
		} else {
			rest = append(rest, l)
		}
	}
	crossing = len(lines)
	for _, l := range rest {
		if p.examine(l); l.coverage >= 0.5 {
			lines = append(lines, p.claim(l))
		}
	}
	return lines, crossing
}

// claim marks the band along l as explained, so that no line is found twice.
func (p *photo) claim(l *line) *line {
	for u := range l.path {
		for dv := -l.width; dv <= l.width; dv++ {
			if i := l.pixel(u, dv); i >= 0 {
				p.claimed.Pix[i] |= l.mark()
			}
		}
	}
	return l
}

// mark tells the two directions apart, since their lines share pixels by right.
func (l *line) mark() uint8 {
	if l.upright {
		return 2
	}
	return 1
}

// follow moves l.path to the gently bending way nearby that has the most ink.
func (p *photo) follow(l *line) {
	length := len(l.path)
	var straight grey.Histogram
	for u := l.begin; u < l.end; u++ {
		straight[p.strengthBeside(l, u, 0)]++
	}
	// Ink stronger than the rule earns no more, lest the pen lure the path away.
	l.strength = max(straight.Percentile(75), p.floor)

	const stride, offsets = 4, 2*maxBend + 1 // the path may shift by a pixel at each stride
	best := make([][offsets]int, (length+stride-1)/stride+1)
	cameFrom := func(step, offset int) (from, score int) {
		from, score = offset, best[step][offset]
		for _, other := range [...]int{max(offset-1, 0), min(offset+1, offsets-1)} {
			if bent := best[step][other] - l.strength/3; bent > score {
				from, score = other, bent
			}
		}
		return from, score
	}
	for step := range len(best) - 1 {
		for offset := range offsets {
			_, score := cameFrom(step, offset)
			best[step+1][offset] = score + min(p.strengthBeside(l, step*stride, offset-maxBend), l.strength)
		}
	}
	last := best[len(best)-1][:]
	offset := slices.Index(last, slices.Max(last))
	for u := length - 1; u >= 0; u-- {
		if l.path[u] += offset - maxBend; u%stride == 0 {
			offset, _ = cameFrom(u/stride, offset)
		}
	}
}

// examine measures the ink along l, leaving out where it is off the page.
func (p *photo) examine(l *line) {
	var strengths, widths grey.Histogram
	var inked []bool
	l.breaks = 0
	for u := range l.path {
		i := l.pixel(u, 0)
		if i < 0 || 2*int(p.background.Pix[i]) < p.paperShade {
			continue
		}
		peak, width := max(p.strengthBeside(l, u, -1), p.strengthBeside(l, u, 0), p.strengthBeside(l, u, 1)), 1
		ink := 3*peak > max(2*p.floor, l.strength) && p.claimed.Pix[i]&l.mark() == 0
		if !ink && len(inked) > 0 && inked[len(inked)-1] {
			l.breaks++
		}
		if inked = append(inked, ink); !ink {
			continue
		}
		for _, side := range [...]int{-1, 1} {
			for dv := side; width < max(maxBend, len(l.path)/32) && 3*p.strengthBeside(l, u, dv) > peak; dv += side {
				width++
			}
		}
		strengths[peak]++
		widths[min(width, len(widths)-1)]++
	}
	end := len(inked) / 25
	l.coverage, l.strength, l.width = share(inked), strengths.Percentile(60), widths.Percentile(40)
	l.crosses = l.coverage > 0.85 && share(inked[:end]) > 0.6 && share(inked[len(inked)-end:]) > 0.6
}

func share(flags []bool) float64 {
	count := 0
	for _, flag := range flags {
		if flag {
			count++
		}
	}
	return float64(count) / float64(max(len(flags), 1))
}

// erase clears a band along l, but for what is darker than the line and for
// strokes that go in at one side and come out at the other.
func (p *photo) erase(l *line) {
	beyond := 2*l.width/3 + 2
	for u := range l.path {
		for dv := 1 - beyond; dv < beyond; dv++ {
			was := p.strengthBeside(l, u, dv)
			if was == 0 {
				continue
			}
			left := 3 * (was - l.strength - l.strength/4)
			for slant := -4; slant <= 4; slant++ {
				left = max(left, min(
					p.strengthBeside(l, u-slant*(beyond+dv)/2, -beyond),
					p.strengthBeside(l, u+slant*(beyond-dv)/2, beyond)))
			}
			i, left := l.pixel(u, dv), min(left, was)
			p.shade.Pix[i] += uint8(int(p.background.Pix[i]-p.shade.Pix[i]) * (was - left) / (was + p.bare))
			p.strength.Pix[i] = uint8(left)
		}
	}
}
