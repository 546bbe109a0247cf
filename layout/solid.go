package layout

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
)

const (
	// litPercent is the percentile of a page's shades at which its paper is well lit.
	litPercent = 75
	// darkestShadow is the least share of that light that paper in a shadow returns.
	darkestShadow = 0.45
)

// addSolids adds to the measured ink what was too broad to be told from the paper: filled
// shapes, which are darker than a shadow, narrower than twice the radius, and clear of the picture's edge.
func (p *page) addSolids(strength *image.Gray, radius int) {
	shades := shadesOf(&p.paper, strength.Rect)
	if lit := shades.Percentile(litPercent); !slices.ContainsFunc(shades[:int(darkestShadow*float64(lit))], func(count int) bool { return count > 0 }) {
		return
	}
	paper, dark := p.dilator.Closing(new(image.Gray), &p.paper, radius), bitmap.New(strength.Rect.Dx(), strength.Rect.Dy())
	for i, shade := range p.paper.Pix {
		if 100*int(shade) < 100*darkestShadow*int(paper.Pix[i]) {
			dark.SetInk(i%paper.Stride, i/paper.Stride, true)
		}
	}
	solids := bitmap.Components{MaxRuns: mostRuns}
	solids.Find(dark)
	for _, r := range solids.Runs {
		if solids.All[r.Component].Contact == 0 {
			copy(r.Pixels(&p.paper), r.Pixels(paper))
			compare(r.Pixels(strength), r.Pixels(p.shade), r.Pixels(paper))
		}
	}
}
