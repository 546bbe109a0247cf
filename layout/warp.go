package layout

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// warpBlock is the side of the squares over which a map is taken to be bilinear.
const warpBlock = 16

// warp sets each pixel of dst to what src has at the place that it maps to, interpolated.
// Both are placed by their bounds, and src counts as 0 outside its own.
func warp(dst, src *image.Gray, mapped func(point) point) {
	// A node is where a pixel's centre maps to, in fixed point from the centre of src's first pixel.
	node := func(x, y int) image.Point {
		fixed := func(v float64, origin int) int {
			const far = 1 << 20 * grey.Unit
			if v = float64((v - float64(origin) - 0.5) * grey.Unit); v > -far && v < far {
				return floor(v + grey.Unit/512)
			}
			return -far
		}
		p := mapped(point{float64(x) + 0.5, float64(y) + 0.5})
		return image.Pt(fixed(p.x, src.Rect.Min.X), fixed(p.y, src.Rect.Min.Y))
	}
	columns := (dst.Rect.Dx()+warpBlock-1)/warpBlock + 1
	nodes := make([]image.Point, 2*columns)
	above, below := nodes[:columns], nodes[columns:]
	inner := image.Rect(0, 0, (src.Rect.Dx()-1)*grey.Unit, (src.Rect.Dy()-1)*grey.Unit)
	for top := dst.Rect.Min.Y - warpBlock; top < dst.Rect.Max.Y; top += warpBlock {
		above, below = below, above
		for i := range below {
			below[i] = node(dst.Rect.Min.X+i*warpBlock, top+warpBlock)
		}
		for i := 0; i+1 < columns && top >= dst.Rect.Min.Y; i++ {
			block := image.Rect(0, 0, warpBlock, warpBlock).Add(image.Pt(dst.Rect.Min.X+i*warpBlock, top)).Intersect(dst.Rect)
			sample := sampleAnywhere
			if above[i].In(inner) && above[i+1].In(inner) && below[i].In(inner) && below[i+1].In(inner) {
				sample = grey.InterpolateWithin
				if isFlat(src, above[i], above[i+1], below[i], below[i+1]) {
					sample = sampleFlat
				}
			}
			left, right := below[i].Sub(above[i]).Div(warpBlock), below[i+1].Sub(above[i+1]).Div(warpBlock)
			from, to, at := above[i], above[i+1], dst.PixOffset(block.Min.X, top)
			for range block.Dy() {
				sample(dst.Pix[at:at+block.Dx()], src, from, to.Sub(from).Div(warpBlock))
				from, to, at = from.Add(left), to.Add(right), at+dst.Stride
			}
		}
	}
}

// isFlat reports whether src has one shade all round some places in fixed point, as most of a scan has.
func isFlat(src *image.Gray, a, b, c, d image.Point) bool {
	left, right := min(a.X, b.X, c.X, d.X)>>16, max(a.X, b.X, c.X, d.X)>>16+2
	top, bottom := min(a.Y, b.Y, c.Y, d.Y)>>16, max(a.Y, b.Y, c.Y, d.Y)>>16+2
	first := grey.Row(src, top)[left:right]
	isFlat := bytes.Equal(first[1:], first[:len(first)-1])
	for y := top + 1; y < bottom && isFlat; y++ {
		isFlat = bytes.Equal(grey.Row(src, y)[left:right], first)
	}
	return isFlat
}

func sampleFlat(pixels []uint8, src *image.Gray, place, _ image.Point) {
	var row [warpBlock]uint8
	eight := 0x0101010101010101 * uint64(src.Pix[place.Y>>16*src.Stride+place.X>>16])
	binary.LittleEndian.PutUint64(row[:], eight)
	binary.LittleEndian.PutUint64(row[8:], eight)
	copy(pixels, row[:])
}

func sampleAnywhere(pixels []uint8, src *image.Gray, place, step image.Point) {
	at := func(x, y int) uint8 {
		if uint(x) >= uint(src.Rect.Dx()) || uint(y) >= uint(src.Rect.Dy()) {
			return 0
		}
		return src.Pix[y*src.Stride+x]
	}
	for i := range pixels {
		x, y := place.X>>16, place.Y>>16
		pixels[i] = grey.Blend(at(x, y), at(x+1, y), at(x, y+1), at(x+1, y+1), place.X, place.Y)
		place = place.Add(step)
	}
}
