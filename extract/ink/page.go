package ink

import (
	"image"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
)

// pageSide is the largest size at which a page is cleaned. It holds an A4 sheet
// at over 200 dots an inch, and bounds the memory used.
const pageSide = 2560

// findAll sets dst to all the ink in img, and reports whether there is any.
func (p *photo) findAll(dst *bitmap.Bitmap, img image.Image, polarity Polarity) bool {
	whole := image.Rectangle{Max: img.Bounds().Size()}
	full := p.shrinker.shrink(img, whole, pageSide)
	p.load(imaging.Blur(p.shrinker.shrink(full, full.Rect, workingSide), grain), polarity)
	radius, pen := p.findPen()
	if pen == 0 {
		return false
	}
	radius = max(radius*longer(full.Rect)/longer(p.shade.Rect), longer(full.Rect)/strokeRadii[0], 2)

	p.load(full, p.polarity())
	p.measure(radius)
	// The pen is judged by all the writing but the scenery, which is often darker.
	p.bits.Threshold(&p.strength, uint8(p.floor))
	if parts := p.partition.split(&p.bits); len(parts) > 0 {
		pen = p.strengthOf(func(i int) bool { return p.partition.isWriting(&parts[i]) })
	}
	p.evenOut(radius, pen)
	enlarge(dst, &p.strength, whole.Size())
	parts := p.partition.split(dst)
	for i := range parts {
		parts[i].kept = parts[i].area > 2 && !p.partition.isScenery(&parts[i])
	}
	p.partition.eraseDropped(dst)
	return dst.Count() > 0
}

// enlarge sets dst to the ink of strength, interpolated to the given size.
func enlarge(dst *bitmap.Bitmap, strength *image.Gray, size image.Point) {
	// between places the centre of a pixel between two of a coarser row, in 256ths.
	between := func(i, fine, coarse int) (first, second, share int) {
		at := max((2*i+1)*coarse*128/fine-128, 0)
		return at >> 8, min(at>>8+1, coarse-1), at & 255
	}
	columns := make([][3]int, size.X)
	for x := range columns {
		columns[x][0], columns[x][1], columns[x][2] = between(x, size.X, strength.Rect.Dx())
	}
	dst.Reset(size.X, size.Y)
	blend := make([]int, strength.Rect.Dx())
	for y := range size.Y {
		first, second, share := between(y, size.Y, strength.Rect.Dy())
		above, below, words := row(strength, first), row(strength, second), dst.Row(y)
		for x := range blend {
			blend[x] = int(above[x])*(256-share) + int(below[x])*share
		}
		for x, c := range columns {
			if (blend[c[0]]*(256-c[2])+blend[c[1]]*c[2])>>16 > inkLevel {
				words[x>>6] |= 1 << (x & 63)
			}
		}
	}
}
