package layout

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A pyramid is a page reduced by whole factors, each when it is first needed.
type pyramid struct {
	whole page
	// bits is the picture, if that is a bitmap.
	bits       *bitmap.Bitmap
	reductions map[int]*reduction
}

// A reduction is a page at some size, and the strength of its ink at that size and at half.
type reduction struct {
	page
	cover, strength, coarse image.Gray
	isLoaded, isInked       bool
}

func (p *pyramid) load(img image.Image) {
	const mostKept = 4
	p.whole.load(img, ink.Dark, longer(img.Bounds()))
	p.bits, _ = img.(*bitmap.Bitmap)
	if p.reductions == nil || len(p.reductions) > mostKept {
		p.reductions = map[int]*reduction{}
	}
	for _, r := range p.reductions {
		r.isLoaded, r.isInked = false, false
	}
}

// reduced returns the page reduced by a factor.
func (p *pyramid) reduced(factor int) *reduction {
	size := p.whole.shade.Rect.Size()
	factor = max(min(factor, min(size.X, size.Y)/landmarkSide), 1)
	if p.reductions[factor] == nil {
		p.reductions[factor] = new(reduction)
	}
	r := p.reductions[factor]
	switch {
	case r.isLoaded:
	case p.bits != nil && factor > 1:
		r.shade, r.toPicture = shrinkBits(&r.cover, p.bits, factor), scaling(float64(factor))
	default:
		r.load(p.whole.shade, ink.Dark, (max(size.X, size.Y)+factor-1)/factor)
		r.toPicture = r.toPicture.then(p.whole.toPicture)
	}
	r.isLoaded = true
	return r
}

// inked returns the page reduced by about a factor, with its ink measured.
func (p *pyramid) inked(factor float64) *reduction {
	r := p.reduced(int(math.Round(min(factor, formSide))))
	if !r.isInked {
		removeGrain(r.measure(&r.strength, printRadius/fineStep), r.strength.Rect)
		halve(&r.coarse, &r.strength)
		r.isInked = true
	}
	return r
}

// shrinkBits sets each pixel of dst to the mean shade of a square of b. Going by runs, it takes a quarter of a [grey.Shrinker]'s time.
func shrinkBits(dst *image.Gray, b *bitmap.Bitmap, factor int) *image.Gray {
	grey.Reshape(dst, b.Bounds().Size().Div(factor))
	// steps holds, for each pixel of a row, how much more ink it has than the one before.
	steps, unit, side := make([]int32, b.Width/factor+2), int32(math.MaxUint8<<16/(factor*factor)), uint32(factor)
	for y := range dst.Rect.Dy() {
		clear(steps)
		for row := y * factor; row < (y+1)*factor; row++ {
			for left, right := range b.Runs(row) {
				first, before, last, after := uint32(left)/side, int32(uint32(left)%side), uint32(right)/side, int32(uint32(right)%side)
				steps[first] += int32(side) - before
				steps[first+1] += before
				steps[last] -= int32(side) - after
				steps[last+1] -= after
			}
		}
		shades, count := grey.Row(dst, y), int32(0)
		for x, step := range steps[:len(shades)] {
			count += step
			shades[x] = math.MaxUint8 - uint8((count*unit+1<<15)>>16)
		}
	}
	return dst
}

// halve sets each pixel of dst to the mean of four of src.
func halve(dst, src *image.Gray) *image.Gray {
	grey.Reshape(dst, src.Rect.Size().Div(2))
	for y := range dst.Rect.Dy() {
		above, below := grey.Row(src, 2*y), grey.Row(src, 2*y+1)
		for x, row := 0, grey.Row(dst, y); x < len(row); x++ {
			row[x] = uint8((uint(above[2*x]) + uint(above[2*x+1]) + uint(below[2*x]) + uint(below[2*x+1])) / 4)
		}
	}
	return dst
}
