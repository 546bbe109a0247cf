package grey

import "image"

// A Dilator does grey morphology with square windows, in time that grows with
// the logarithm of their width. bild's grows with its square, or faster.
type Dilator struct{ padded image.Gray }

// Dilate sets each pixel of dst to the lightest of src within radius of it.
// The two may be the same.
func (d *Dilator) Dilate(dst, src *image.Gray, radius int) *image.Gray {
	size := src.Rect.Size()
	// The padding before a row also serves as that after the row above.
	padded := Reshape(&d.padded, size.Add(image.Pt(radius, radius)))
	clear(padded.Pix)
	for y := range size.Y {
		copy(Row(padded, y+radius)[radius:], Row(src, y))
	}
	for _, step := range []int{1, padded.Stride} {
		for covered, window := 1, 2*radius+1; covered < window; covered *= 2 {
			lighten.Best(padded.Pix, padded.Pix[min(min(covered, window-covered)*step, len(padded.Pix)):])
		}
	}
	Reshape(dst, size)
	for y := range size.Y {
		copy(Row(dst, y), Row(padded, y))
	}
	return dst
}

// Closing sets dst to src without the dark marks that are narrower than the
// window. Wider things, such as shadows, keep their edges exactly.
func (d *Dilator) Closing(dst, src *image.Gray, radius int) *image.Gray {
	Invert(dst, d.Dilate(dst, src, radius))
	return Invert(dst, d.Dilate(dst, dst, radius))
}
