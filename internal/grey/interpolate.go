package grey

import "image"

// Unit is a pixel's side in the fixed-point places that [Interpolate] takes.
const Unit = 1 << 16

// Interpolate returns the shade at a place, taken as linear between the centres of
// the pixels, and whether the place is within the picture.
func Interpolate(g *image.Gray, x, y int) (shade uint8, inside bool) {
	width, height := (g.Rect.Max.X-g.Rect.Min.X)*Unit, (g.Rect.Max.Y-g.Rect.Min.Y)*Unit
	if uint(x) >= uint(width) || uint(y) >= uint(height) {
		return 0, false
	}
	x, y = max(0, min(x-Unit/2, width-Unit)), max(0, min(y-Unit/2, height-Unit))
	at, right, below := y>>16*g.Stride+x>>16, min(x>>8&255, 1), min(y>>8&255, 1)*g.Stride
	return uint8(Blend(g.Pix[at], g.Pix[at+right], g.Pix[at+below], g.Pix[at+below+right], x, y) >> 16), true
}

// Blend returns the shade between four pixels, by the fractions of a place. The shade is in fixed point too.
func Blend(topLeft, topRight, bottomLeft, bottomRight uint8, x, y int) int {
	across, down := x>>8&255, y>>8&255
	upper := int(topLeft)<<8 + (int(topRight)-int(topLeft))*across
	lower := int(bottomLeft)<<8 + (int(bottomRight)-int(bottomLeft))*across
	return upper<<8 + (lower-upper)*down
}

// InterpolateRow sets dst to the shades at even steps from a place, and inside to 255
// where they are within the picture and else to 0.
func InterpolateRow(dst, inside []uint8, g *image.Gray, from, step image.Point) {
	pix, stride, inside := g.Pix, g.Stride, inside[:len(dst)]
	width, height := uint((g.Rect.Dx()-1)*Unit), uint((g.Rect.Dy()-1)*Unit)
	x, y := from.X-Unit/2, from.Y-Unit/2
	for i := range dst {
		inside[i] = 255
		if uint(x) < width && uint(y) < height {
			near := pix[y>>16*stride+x>>16:][:stride+2]
			dst[i] = uint8(Blend(near[0], near[1], near[stride], near[stride+1], x, y) >> 16)
		} else if shade, within := Interpolate(g, x+Unit/2, y+Unit/2); within {
			dst[i] = shade
		} else {
			inside[i] = 0
		}
		x, y = x+step.X, y+step.Y
	}
}
