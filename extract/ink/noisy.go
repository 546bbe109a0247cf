package ink

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// How far apart the means of ink and paper must be, in standard deviations of
// the paper. Otsu's level splits Gaussian noise by 2.7 and an even slope by 3.5.
const (
	leastSeparation = 3.7
	// leastCropSeparation is for where the shape of the ink says little.
	leastCropSeparation = 6
)

// cutNoisy sets f.ink by Otsu's level, and returns how far apart that puts the two
// shades, or 0 if it finds only one.
func (f *Finder) cutNoisy(gray *image.Gray, darkBias float64) (separation float64) {
	f.frame.noisy = true
	level := bitmap.Otsu(gray)
	f.bits.Threshold(gray, level)
	if f.bits.Count() == 0 {
		return 0
	}
	var flip uint8
	if f.inkIsDark(&f.bits, borderCount(&f.bits), darkBias) {
		flip, level = 255, 254-level
		f.bits.Invert()
	}
	var count, sum, squares [2]int64 // of paper, then ink
	for shade, n := range grey.HistogramOf(gray) {
		v, n := int64(uint8(shade)^flip), int64(n)
		class := (v + 255 - int64(level)) >> 8
		count[class], sum[class], squares[class] = count[class]+n, sum[class]+n*v, squares[class]+n*v*v
	}
	mean := func(sums [2]int64, class int) float64 { return float64(sums[class]) / float64(count[class]) }
	paper := mean(sum, 0)
	contrast, deviation := mean(sum, 1)-paper, math.Sqrt(max(mean(squares, 0)-float64(paper*paper), 0))
	if contrast < leastContrast {
		return 0
	}
	f.ink.Gray, f.ink.Level = grey.Reshape(&f.strength, gray.Rect.Size()), level-uint8(paper)
	for y := range f.bits.Height {
		strength := grey.Row(f.ink.Gray, y)
		for x, v := range grey.Row(gray, y) {
			strength[x] = max(v^flip, uint8(paper)) - uint8(paper)
		}
	}
	return contrast / deviation
}

// cutNoisyCrop is cutNoisy for a picture that is nearly all glyph, which shows too
// little paper for the photo path. It sets c.clean if it is one.
func (f *Finder) cutNoisyCrop(c *cut) {
	const (
		maxCropSide      = 1024 // bounds the time lost on other photos
		maxPlainCropSide = 256  // beyond this a bold shape at the border is more likely a desk
		leastBoldCover   = 1.0 / 8
	)
	if longer(c.gray.Rect) > maxCropSide {
		return
	}
	separation := f.cutNoisy(c.gray, photoDarkBias)
	if separation < leastSeparation {
		return
	}
	if f.isBoldCrop() {
		c.clean, c.cropped = true, true
		return
	}
	if longer(c.gray.Rect) > maxPlainCropSide || separation < leastCropSeparation {
		return
	}
	sides := sidesTouched(f.bits.InkBounds().Inset(-fringe), f.bits.Bounds())
	bold := ratio(f.bits.Count(), area(f.bits.Bounds())) > leastBoldCover
	c.noisy = sides == 4 || bold && borderCount(&f.bits) == 0
	c.clean = c.noisy
}

// isBoldCrop reports whether f.bits is one bold mark that fills the picture and cuts
// the paper in its box to pieces. A shadow or a desk leaves the paper whole.
func (f *Finder) isBoldCrop() bool {
	const (
		leastLevel = 28 // half of what uneven light makes of one paper
		// Rules are more slender than a bold pen, and a sheet on a pale desk is less.
		leastSlenderness, maxSlenderness = 2.5, 16
		// maxThinInk: more ink of under half the pen's width is rules or writing that join a shadow.
		maxThinInk      = 1.0 / 64
		leastPaperPiece = 1.0 / 100
	)
	p := &f.spare
	if f.ink.Level < leastLevel {
		return false
	}
	p.split(&f.bits)
	if !p.isFilledByOnePart() {
		return false
	}
	body := p.All[p.Largest()]
	if s := slenderness(&body); s < leastSlenderness || s > maxSlenderness {
		return false
	}
	if ratio(p.countThinner(&f.bits, int(body.StrokeWidth()/2)), body.Area) > maxThinInk {
		return false
	}
	if isBar(f.bits.Bounds()) {
		return true
	}
	leastOpen := 2
	if body.Contact >= body.Box.Dx()+body.Box.Dy() { // a shadow that spans the picture may leave two
		leastOpen = 3
	}
	box := body.Box.Inset(1)
	f.faint.Reset(box.Dx(), box.Dy())
	for i := range area(box) {
		x, y := i%box.Dx(), i/box.Dx()
		f.faint.SetInk(x, y, !f.bits.Ink(box.Min.X+x, box.Min.Y+y))
	}
	open := 0 // pieces of paper, other than holes
	for _, paper := range p.split(&f.faint) {
		if paper.Contact > 0 && ratio(paper.Area, area(box)) >= leastPaperPiece {
			open++
		}
	}
	return open >= leastOpen && len(p.All) <= maxGlyphParts
}

// countThinner counts the pixels of b, whose runs p holds, where the ink is thinner than width.
func (p *partition) countThinner(b *bitmap.Bitmap, width int) (count int) {
	reach := (width + 1) / 2
	for _, r := range p.Runs {
		for x, y := int(r.Left), int(r.Y); x < int(r.Right); x++ {
			if !b.Ink(x-reach, y) && !b.Ink(x+reach, y) || !b.Ink(x, y-reach) && !b.Ink(x, y+reach) {
				count++
			}
		}
	}
	return count
}
