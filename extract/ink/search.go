package ink

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// strokeRadii are the windows that are tried, as fractions of the picture. The
// first suits a pencil, and the last a solid shape.
var strokeRadii = [...]int{48, 16, 6, 3}

func (p *photo) radius(fraction int) int { return max(longer(p.shade.Rect)/fraction, 2) }

// findPen looks for the glyph with windows of several sizes. It returns the
// radius that suits its strokes and their strength, which is 0 on blank paper.
// A window must be wider than a stroke, but the wider it is, the more shadows it
// takes for ink.
func (p *photo) findPen() (radius, pen int) {
	p.findEdges()
	best := 0
	for _, fraction := range strokeRadii {
		r := p.radius(fraction)
		p.measure(r)
		// A wider window has to show clearly more of the glyph.
		toBeat := best + best/4
		for level := p.floor; level < 255; level *= 2 {
			main, score := p.bestPart(level)
			if len(p.partition.All) == 0 {
				break
			}
			if score <= toBeat {
				continue
			}
			if strength := p.strengthOf(func(i int) bool { return i == main }); 2*strength >= 3*p.floor {
				best, toBeat, pen = score, score, strength
				radius = max(r, min(int(1.5*p.partition.All[main].StrokeWidth()), 2*r))
			}
		}
	}
	return radius, pen
}

// findEdges sets p.edges. Writing has sharp edges and is seldom at the border,
// which sets it apart from shadows and from a notebook's binding.
func (p *photo) findEdges() {
	size := p.shade.Rect.Size()
	clear(grey.Reshape(&p.edges, size).Pix)
	var all grey.Histogram
	for y := 1; y < size.Y-1; y++ {
		above, middle, below, edges := grey.Row(&p.shade, y-1), grey.Row(&p.shade, y), grey.Row(&p.shade, y+1), grey.Row(&p.edges, y)
		for x := 1; x < size.X-1; x++ {
			across, down := int(middle[x+1])-int(middle[x-1]), int(below[x])-int(above[x])
			edges[x] = uint8(max(across, -across, down, -down))
		}
		if y%4 == 1 {
			all.Add(edges)
		}
	}
	noise, weights := 2*all.Percentile(50)+1, make([]int, size.X)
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
	parts := p.splitAt(level)
	p.scores = slices.Grow(p.scores[:0], len(parts))[:len(parts)]
	clear(p.scores)
	for _, r := range p.partition.Runs {
		sum := 0
		for _, edge := range r.Pixels(&p.edges) {
			sum += int(edge)
		}
		p.scores[r.Component] += sum
	}
	index = -1
	for i := range parts {
		part, s := &parts[i], p.scores[i]
		if !p.partition.isWriting(part) || s < part.Perimeter/2 {
			continue
		}
		if s /= 1 + sidesTouched(part.Box, p.shade.Rect); s > score && !p.partition.reachesIn(part) && p.isOutlined(i) {
			index, score = i, s
		}
	}
	return index, score
}

// splitAt sets p.bits to what is stronger than level, and returns its parts.
func (p *photo) splitAt(level int) []part {
	p.bits.Threshold(&p.strength, uint8(level))
	return p.partition.split(&p.bits)
}

// isOutlined reports whether the shade steps up nearly all round a part. It does not
// round glare, nor where the window has cut the corner off a shadow.
func (p *photo) isOutlined(index int) bool {
	var depths grey.Histogram
	for _, r := range p.partition.Runs {
		if int(r.Component) == index {
			background := r.Pixels(&p.background)
			for x, shade := range r.Pixels(&p.shade) {
				depths[background[x]-shade]++
			}
		}
	}
	// Strokes may be out of focus, but are sharp for the size of the glyph.
	part := &p.partition.All[index]
	step, reach := depths.Percentile(90)/7, max(min(int(part.StrokeWidth()/2), longer(part.Box)/20), fringe)
	var outline, sharp int
	for _, r := range p.partition.Runs {
		for x, y := int(r.Left), int(r.Y); x < int(r.Right) && int(r.Component) == index; x++ {
			for _, d := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				outside := image.Pt(x, y).Add(d.Mul(reach))
				if p.bits.Ink(x+d.X, y+d.Y) || !outside.In(p.shade.Rect) {
					continue
				}
				inside := p.shade.GrayAt(x, y).Y
				if p.bits.Ink(x-d.X, y-d.Y) {
					inside = min(inside, p.shade.GrayAt(x-d.X, y-d.Y).Y)
				}
				if outline++; int(p.shade.GrayAt(outside.X, outside.Y).Y)-int(inside) > step {
					sharp++
				}
			}
		}
	}
	return 10*sharp >= 7*outline
}

func everyPart(int) bool { return true }

// strengthOf returns the strength in the middle of the chosen parts' strokes.
func (p *photo) strengthOf(chosen func(part int) bool) int {
	var strengths grey.Histogram
	for _, r := range p.partition.Runs {
		if chosen(int(r.Component)) {
			strengths.Add(r.Pixels(&p.strength))
		}
	}
	return strengths.Percentile(90)
}
