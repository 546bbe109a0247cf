package ink

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// strokeRadii are the windows that are tried, as fractions of the picture. The
// first suits a pencil, and the last a solid shape.
var strokeRadii = [...]int{48, 16, 6, 3}

func (p *photo) radius(fraction int) int { return max(longer(p.gray.Rect)/fraction, 2) }

// findPen looks for the glyph with windows of several sizes. It returns the
// radius that suits its strokes and their strength, which is 0 on blank paper.
// A window must be wider than a stroke, but the wider it is, the more shadows it
// takes for ink.
func (p *photo) findPen() (radius, penStrength int) {
	const (
		leastGain      = 1.25 // a wider window has to show this much more of the glyph
		radiusInWidths = 1.5  // of the pen
	)
	p.findEdges()
	best := 0
	for _, fraction := range strokeRadii {
		r := p.radius(fraction)
		p.measure(r)
		toBeat := share(leastGain, best)
		for level := p.floor; level < 255; level *= 2 {
			main, score := p.bestPart(level)
			if len(p.parts.All) == 0 {
				break
			}
			if score <= toBeat {
				continue
			}
			if strength := p.strengthOf(func(i int) bool { return i == main }); strength >= p.leastPen() {
				best, toBeat, penStrength = score, score, strength
				radius = max(r, min(int(radiusInWidths*p.parts.All[main].StrokeWidth()), 2*r))
			}
		}
	}
	return radius, penStrength
}

// findEdges sets p.edges. Writing has sharp edges and is seldom at the border,
// which sets it apart from shadows and from a notebook's binding.
func (p *photo) findEdges() {
	size := p.gray.Rect.Size()
	clear(grey.Reshape(&p.edges, size).Pix)
	var all grey.Histogram
	for y := 1; y < size.Y-1; y++ {
		above, middle, below, edges := grey.Row(&p.gray, y-1), grey.Row(&p.gray, y), grey.Row(&p.gray, y+1), grey.Row(&p.edges, y)
		for x := 1; x < size.X-1; x++ {
			across, down := int(middle[x+1])-int(middle[x-1]), int(below[x])-int(above[x])
			edges[x] = uint8(max(across, -across, down, -down))
		}
		if y%sampledRows == 1 {
			all.Add(edges)
		}
	}
	median := all.Percentile(50)
	noise, weights := 2*median+1, make([]int, size.X)
	for x := range weights {
		weights[x] = centrality(x, size.X)
	}
	for y := range size.Y {
		edges, weight := grey.Row(&p.edges, y), centrality(y, size.Y)
		for x, edge := range edges {
			edges[x] = uint8((max(int(edge)-noise, 0)*weights[x]*weight + 1<<15) >> 16)
		}
	}
}

// bestPart splits what is stronger than level into parts, and returns the one
// most like a glyph with its score, or -1 and 0.
func (p *photo) bestPart(level int) (index, score int) {
	const leastEdge = 0.5 // for each pixel of a part's outline
	parts := p.splitAt(level)
	p.scores = slices.Grow(p.scores[:0], len(parts))[:len(parts)]
	clear(p.scores)
	for _, r := range p.parts.Runs {
		sum := 0
		for _, edge := range r.Pixels(&p.edges) {
			sum += int(edge)
		}
		p.scores[r.Component] += sum
	}
	index = -1
	for i := range parts {
		part, s := &parts[i], p.scores[i]
		if !p.parts.isWriting(part) || s < share(leastEdge, part.Perimeter) {
			continue
		}
		s /= 1 + sidesTouched(part.Box, p.gray.Rect)
		if s > score && !p.parts.reachesIn(part) && p.isOutlined(i) {
			index, score = i, s
		}
	}
	return index, score
}

// splitAt sets p.bits to what is stronger than level, and returns its parts.
func (p *photo) splitAt(level int) []part {
	p.bits.Threshold(&p.strength, uint8(level))
	return p.parts.split(&p.bits)
}

// corePercentile of a part's pixels, by darkness, is the middle of its strokes.
const corePercentile = 90

// depthOf returns how much darker than the background the middle of a part's strokes is.
func (p *photo) depthOf(index int) int {
	var depths grey.Histogram
	for r := range p.parts.RunsOf(index) {
		background := r.Pixels(&p.background)
		for x, shade := range r.Pixels(&p.gray) {
			depths[background[x]-shade]++
		}
	}
	return depths.Percentile(corePercentile)
}

// isOutlined reports whether the shade steps up nearly all round a part. It does not
// round glare, nor where the window has cut the corner off a shadow.
func (p *photo) isOutlined(index int) bool {
	const (
		leastStep = 1.0 / 7 // of the part's depth
		// maxBlur is a share of the part's size. Strokes may be out of focus, but are sharp for that.
		maxBlur    = 1.0 / 20
		leastSharp = 0.7 // of the outline
	)
	part := &p.parts.All[index]
	step, reach := share(leastStep, p.depthOf(index)), max(min(int(part.StrokeWidth()/2), share(maxBlur, longer(part.Box))), fringe)
	var outline, sharp int
	for r := range p.parts.RunsOf(index) {
		for at := r.Box().Min; at.X < int(r.Right); at.X++ {
			for _, d := range neighbours {
				outside, behind := at.Add(d.Mul(reach)), at.Sub(d)
				if p.bits.Ink(at.X+d.X, at.Y+d.Y) || !outside.In(p.gray.Rect) {
					continue
				}
				inside := p.shadeAt(at)
				if p.bits.Ink(behind.X, behind.Y) {
					inside = min(inside, p.shadeAt(behind))
				}
				outline++
				if p.shadeAt(outside)-inside > step {
					sharp++
				}
			}
		}
	}
	return outline == 0 || ratio(sharp, outline) >= leastSharp
}

func everyPart(int) bool { return true }

// strengthOf returns the strength in the middle of the chosen parts' strokes.
func (p *photo) strengthOf(chosen func(part int) bool) int {
	var strengths grey.Histogram
	for _, r := range p.parts.Runs {
		if chosen(int(r.Component)) {
			strengths.Add(r.Pixels(&p.strength))
		}
	}
	return strengths.Percentile(corePercentile)
}
