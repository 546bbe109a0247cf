// Package grey works on pictures of 8-bit grey: it makes them from any picture,
// reduces them, counts their shades, and dilates and closes them.
//
// Places are measured from a picture's top left, whatever its bounds. Types that
// keep buffers serve one goroutine, and their zero values are ready to use.
package grey

import (
	"image"
	"slices"
)

// Reshape gives g a new size and no particular content, reusing its memory.
func Reshape(g *image.Gray, size image.Point) *image.Gray {
	n := size.X * size.Y
	g.Pix, g.Stride, g.Rect = slices.Grow(g.Pix[:0], n)[:n], size.X, image.Rectangle{Max: size}
	return g
}

// Row returns the pixels that are y below the top of g.
func Row(g *image.Gray, y int) []uint8 {
	return g.Pix[y*g.Stride:][:g.Rect.Dx()]
}

// Subtract sets dst, which may be src, to (src xor flip) - floor. No pixel may fall below 0.
func Subtract(dst, src *image.Gray, flip, floor uint8) *image.Gray {
	if dst != src {
		Reshape(dst, src.Rect.Size())
	}
	if size := src.Rect.Size(); src.Stride == size.X {
		subtract.Best(dst.Pix, src.Pix[:size.X*size.Y], flip, floor)
		return dst
	}
	for y := range src.Rect.Dy() {
		subtract.Best(Row(dst, y), Row(src, y), flip, floor)
	}
	return dst
}

// Invert sets dst, which may be src, to the negative of src.
func Invert(dst, src *image.Gray) *image.Gray { return Subtract(dst, src, 255, 0) }
