package layout

import "image"

const (
	// warpBlock is the side of the squares over which a map is taken to be bilinear.
	warpBlock = 16
	// warpUnit is a pixel in fixed point.
	warpUnit = 1 << 16
)

// warp sets each pixel of dst to what src has at the place that it maps to, interpolated.
// Both are placed by their bounds, and src counts as 0 outside its own.
func warp(dst, src *image.Gray, mapped func(point) point) {
	// A node is where a pixel's centre maps to, in fixed point from the centre of src's first pixel.
	node := func(x, y int) image.Point {
		fixed := func(v float64, origin int) int {
			const far = 1 << 20 * warpUnit
			if v = float64((v - float64(origin) - 0.5) * warpUnit); v > -far && v < far {
				return floor(v + warpUnit/512)
			}
			return -far
		}
		p := mapped(point{float64(x) + 0.5, float64(y) + 0.5})
		return image.Pt(fixed(p.x, src.Rect.Min.X), fixed(p.y, src.Rect.Min.Y))
	}
	width, columns := dst.Rect.Dx(), (dst.Rect.Dx()+warpBlock-1)/warpBlock+1
	nodes := make([]image.Point, 2*columns)
	above, below := nodes[:columns], nodes[columns:]
	for top := dst.Rect.Min.Y - warpBlock; top < dst.Rect.Max.Y; top += warpBlock {
		above, below = below, above
		for i := range below {
			below[i] = node(dst.Rect.Min.X+i*warpBlock, top+warpBlock)
		}
		for y := max(top, dst.Rect.Min.Y); y < min(top+warpBlock, dst.Rect.Max.Y); y++ {
			row := dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):][:width]
			at := func(i int) image.Point { return above[i].Add(below[i].Sub(above[i]).Mul(y - top).Div(warpBlock)) }
			for i, from := 1, at(0); i < columns; i++ {
				to := at(i)
				sample(row[(i-1)*warpBlock:min(i*warpBlock, width)], src, from, to)
				from = to
			}
		}
	}
}

// sample fills up to warpBlock pixels from even steps along a line in src.
func sample(pixels []uint8, src *image.Gray, from, to image.Point) {
	step, size := to.Sub(from).Div(warpBlock), src.Rect.Size()
	x, y := from.X, from.Y
	if inner := image.Rect(0, 0, (size.X-1)*warpUnit, (size.Y-1)*warpUnit); from.In(inner) && to.In(inner) {
		pix, stride := src.Pix, src.Stride
		for i := range pixels {
			at := y>>16*stride + x>>16
			pixels[i] = blend(pix[at], pix[at+1], pix[at+stride], pix[at+stride+1], x, y)
			x, y = x+step.X, y+step.Y
		}
		return
	}
	at := func(x, y int) uint8 {
		if uint(x) >= uint(size.X) || uint(y) >= uint(size.Y) {
			return 0
		}
		return src.Pix[y*src.Stride+x]
	}
	for i := range pixels {
		left, top := x>>16, y>>16
		pixels[i] = blend(at(left, top), at(left+1, top), at(left, top+1), at(left+1, top+1), x, y)
		x, y = x+step.X, y+step.Y
	}
}

// blend interpolates between four pixels by the fractions of a place in fixed point.
func blend(topLeft, topRight, bottomLeft, bottomRight uint8, x, y int) uint8 {
	across, down := x>>8&255, y>>8&255
	above := int(topLeft)<<8 + (int(topRight)-int(topLeft))*across
	below := int(bottomLeft)<<8 + (int(bottomRight)-int(bottomLeft))*across
	return uint8((above<<8 + (below-above)*down + 1<<15) >> 16)
}
