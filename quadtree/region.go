package quadtree

import (
	"image"
	"math/bits"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A region is the part of the picture under a cell. Its sides may cut through
// pixels, so it is measured in units of 2^-shift pixels.
type region struct {
	left, top, right, bottom int64
	shift                    uint
}

func (t *Tree) region(c Cell) region {
	width, height := int64(t.Root.Dx()), int64(t.Root.Dy())
	left := int64(t.Root.Min.X)<<c.Depth + int64(c.Column)*width
	top := int64(t.Root.Min.Y)<<c.Depth + int64(c.Row)*height
	// Coarser units, where they are exact, keep the areas of a full tree small.
	spare := min(c.Depth, bits.TrailingZeros64(uint64(width|height)))
	return region{left >> spare, top >> spare, (left + width) >> spare, (top + height) >> spare, uint(c.Depth - spare)}
}

// touched returns the pixels that lie at least partly in r.
func (r region) touched() image.Rectangle {
	return r.round(0, 1<<r.shift-1)
}

// centres returns the pixels whose centres lie in r.
func (r region) centres() image.Rectangle {
	underHalf := (int64(1)<<r.shift - 1) / 2
	return r.round(underHalf, underHalf)
}

func (r region) round(nearBias, farBias int64) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(int((r.left+nearBias)>>r.shift), int((r.top+nearBias)>>r.shift)),
		Max: image.Pt(int((r.right+farBias)>>r.shift), int((r.bottom+farBias)>>r.shift)),
	}
}

// soleColour returns the colour of a region that has only one, and else Split.
func (r region) soleColour(b *bitmap.Bitmap) Node {
	pixels := r.touched()
	ink, area := 0, 0
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		ink += b.CountRun(y, pixels.Min.X, pixels.Max.X)
		area += pixels.Dx()
		if 0 < ink && ink < area {
			return Split
		}
	}
	if ink == 0 {
		return White
	}
	return Black
}

// prevailingColour applies the 75% rule. A pixel counts by its area within r.
func (r region) prevailingColour(b *bitmap.Bitmap) Node {
	pixels := r.touched()
	leftOut, rightOut := r.left-int64(pixels.Min.X)<<r.shift, int64(pixels.Max.X)<<r.shift-r.right
	var ink int64
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		width := int64(b.CountRun(y, pixels.Min.X, pixels.Max.X)) << r.shift
		if leftOut > 0 && b.Ink(pixels.Min.X, y) {
			width -= leftOut
		}
		if rightOut > 0 && b.Ink(pixels.Max.X-1, y) {
			width -= rightOut
		}
		ink += width * (min(r.bottom, int64(y+1)<<r.shift) - max(r.top, int64(y)<<r.shift))
	}
	switch area := (r.right - r.left) * (r.bottom - r.top); {
	case 4*ink <= area:
		return White
	case 4*ink >= 3*area:
		return Black
	}
	return Grey
}
