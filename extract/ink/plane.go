package ink

import (
	"image"
	"slices"
)

// reshape gives g a new size and no particular content, reusing its memory.
func reshape(g *image.Gray, size image.Point) *image.Gray {
	n := size.X * size.Y
	g.Pix, g.Stride, g.Rect = slices.Grow(g.Pix[:0], n)[:n], size.X, image.Rectangle{Max: size}
	return g
}

// row returns the pixels that are y below the top of g.
func row(g *image.Gray, y int) []uint8 {
	return g.Pix[y*g.Stride:][:g.Rect.Dx()]
}

// longer and shorter return the lengths of a rectangle's sides.
func longer(r image.Rectangle) int  { return max(r.Dx(), r.Dy()) }
func shorter(r image.Rectangle) int { return min(r.Dx(), r.Dy()) }

// subtractPortable sets dst to (src xor flip) - floor, which must not be negative.
func subtractPortable(dst, src []uint8, flip, floor uint8) {
	for i, v := range src {
		dst[i] = (v ^ flip) - floor
	}
}

func invert(pixels []uint8) { subtract(pixels, pixels, 255, 0) }

// lightenPortable raises each pixel of dst to that of src, which may be a later
// part of the same slice.
func lightenPortable(dst, src []uint8) {
	for i, v := range src {
		dst[i] = uint8(max(int(dst[i]), int(v)))
	}
}

// A dilator does grey morphology with square windows, in time that grows with
// the logarithm of their width. bild's grows with its square, or faster.
type dilator struct{ padded image.Gray }

// dilate sets each pixel of dst to the lightest of src within radius of it.
// The two may be the same.
func (d *dilator) dilate(dst, src *image.Gray, radius int) *image.Gray {
	size := src.Rect.Size()
	// The padding before a row also serves as that after the row above.
	padded := reshape(&d.padded, size.Add(image.Pt(radius, radius)))
	clear(padded.Pix)
	for y := range size.Y {
		copy(row(padded, y+radius)[radius:], row(src, y))
	}
	for _, step := range []int{1, padded.Stride} {
		for covered, window := 1, 2*radius+1; covered < window; covered *= 2 {
			lighten(padded.Pix, padded.Pix[min(min(covered, window-covered)*step, len(padded.Pix)):])
		}
	}
	reshape(dst, size)
	for y := range size.Y {
		copy(row(dst, y), row(padded, y))
	}
	return dst
}

// closing sets dst to src without the dark marks that are narrower than the
// window. Wider things, such as shadows, keep their edges exactly.
func (d *dilator) closing(dst, src *image.Gray, radius int) *image.Gray {
	invert(d.dilate(dst, src, radius).Pix)
	invert(d.dilate(dst, dst, radius).Pix)
	return dst
}

// A histogram counts the pixels of each shade.
type histogram [256]int

func (h *histogram) add(pixels []uint8) {
	for _, v := range pixels {
		h[v]++
	}
}

// percentile returns the shade that the given share of the pixels do not pass.
func (h *histogram) percentile(percent int) int {
	total := 0
	for _, count := range h {
		total += count
	}
	v := 0
	for seen := h[0]; 100*seen < percent*total; seen += h[v] {
		v++
	}
	return v
}
