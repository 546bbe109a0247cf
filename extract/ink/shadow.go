package ink

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
)

// Where a shadow comes to a point, it is narrower than the window and passes for ink.
// Such a tip is told from a stroke by its base, where the shade does not step up,
// and by its taper.
const (
	// leastTipBase is the width, in pixels, under which a tip does no harm.
	leastTipBase = 6
	// taperSteps is the least distance within which a tip must have grown narrower.
	taperSteps = 8
	// maxTaper is the width of a tip's end, as a share of its base. A stroke keeps its width.
	maxTaper = 1.0 / 2
	// A tip covers about half of the rectangle on its base, or less if the window's corner has notched that.
	leastFill, leastNotchedFill, maxFill = 0.35, 0.15, 0.8
	// A base on the picture's border may be a glyph's foot, unless it is this share of the
	// picture, and the tip this many times as long as that.
	leastWedgeBase, leastWedgeLength = 1.0 / 10, 0.8
)

var neighbours = [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// A tipEraser holds the memory for following tips.
type tipEraser struct {
	bases   bitmap.Bitmap
	parts   partition
	flooded []image.Point
}

// eraseShadowTips takes the tips of shadows out of p.strength.
func (p *photo) eraseShadowTips() {
	p.bits.Threshold(&p.strength, inkLevel/2)
	t := &p.tips
	t.bases.Reset(p.bits.Width, p.bits.Height)
	for y := range p.bits.Height {
		for start, end := range p.bits.Runs(y) {
			for x := start; x < end; x++ {
				if p.bordersShadow(image.Pt(x, y)) {
					t.bases.SetInk(x, y, true)
				}
			}
		}
	}
	for i, base := range t.parts.split(&t.bases) {
		if longer(base.Box) >= leastTipBase {
			p.eraseTip(i)
		}
	}
}

func (p *photo) shadeAt(at image.Point) int { return int(p.gray.GrayAt(at.X, at.Y).Y) }

func (p *photo) depthAt(at image.Point) int {
	return int(p.background.GrayAt(at.X, at.Y).Y) - p.shadeAt(at)
}

// bordersShadow reports whether the ink ends at a pixel though the shade stays the
// same, or runs out of the picture there.
func (p *photo) bordersShadow(at image.Point) bool {
	const reach, maxStep = 3, 1.0 / 3 // in pixels; of the pixel's depth
	const leastDepth = 12             // the fringe of pale pencil has no step either
	if p.depthAt(at) < leastDepth {
		return false
	}
	if !at.In(p.gray.Rect.Inset(1)) {
		return true
	}
	for _, step := range neighbours {
		beside, beyond, behind := at.Add(step), at.Add(step.Mul(reach)), at.Sub(step.Mul(reach))
		if !p.bits.Ink(beside.X, beside.Y) && beyond.In(p.gray.Rect) && p.bits.Ink(behind.X, behind.Y) &&
			abs(p.shadeAt(beyond)-p.shadeAt(behind)) <= share(maxStep, p.depthAt(at)) {
			return true
		}
	}
	return false
}

// eraseTip floods the ink from a base, a step at a time, for as long as the front narrows.
func (p *photo) eraseTip(base int) {
	t := &p.tips
	t.flooded = t.flooded[:0]
	darkest, tolerance := 255, 0
	for r := range t.parts.RunsOf(base) {
		for at := r.Box().Min; at.X < int(r.Right); at.X++ {
			t.flooded = append(t.flooded, at)
			p.bits.SetInk(at.X, at.Y, false)
			darkest, tolerance = min(darkest, p.shadeAt(at)), max(tolerance, p.depthAt(at)/2)
		}
	}
	// ends holds where each front ends in t.flooded, and tip how many of them tapered.
	ends, tip := []int{0, len(t.flooded)}, 0
	var widest, narrowest int
	for len(ends)-tip <= max(taperSteps, narrowest)+2 {
		for _, from := range t.flooded[ends[len(ends)-2]:] {
			for _, step := range neighbours {
				if at := from.Add(step); p.bits.Ink(at.X, at.Y) && p.shadeAt(at) >= darkest-tolerance {
					p.bits.SetInk(at.X, at.Y, false)
					t.flooded = append(t.flooded, at)
				}
			}
		}
		// At first the front spreads, since the base was found only in part.
		switch front := len(t.flooded) - ends[len(ends)-1]; {
		case front > widest && len(ends) <= max(widest, taperSteps):
			tip, widest, narrowest = len(ends), front, front
		case front < narrowest:
			tip, narrowest = len(ends), front
		}
		ends = append(ends, len(t.flooded))
	}
	fill := ratio(ends[tip], widest*tip)
	isTriangle := ratio(narrowest, widest) <= maxTaper && fill >= leastNotchedFill && fill <= maxFill
	isLarge := ratio(widest, longer(p.gray.Rect)) >= leastWedgeBase && ratio(tip, widest) >= leastWedgeLength && fill >= leastFill
	if !isTriangle || t.parts.All[base].Contact > 0 && !isLarge {
		return
	}
	for _, at := range t.flooded[:ends[tip]] {
		p.strength.Pix[p.strength.PixOffset(at.X, at.Y)] = 0
	}
}
