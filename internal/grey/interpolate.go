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
	return Blend(g.Pix[at], g.Pix[at+right], g.Pix[at+below], g.Pix[at+below+right], x, y), true
}

// Blend returns the shade between four pixels, by the fractions of a place.
func Blend(topLeft, topRight, bottomLeft, bottomRight uint8, x, y int) uint8 {
	across, down := x>>8&255, y>>8&255
	upper := int(topLeft)<<8 + (int(topRight)-int(topLeft))*across
	lower := int(bottomLeft)<<8 + (int(bottomRight)-int(bottomLeft))*across
	return uint8((upper<<8 + (lower-upper)*down) >> 16)
}

// InterpolateRow sets dst to the shades at even steps from a place, and inside to 255
// where they are within the picture and else to 0.
func InterpolateRow(dst, inside []uint8, g *image.Gray, from, step image.Point) {
	bounds := image.Rectangle{Max: g.Rect.Size().Mul(Unit)}
	first, end := stepsIn(bounds, from, step, 0, len(dst))
	clear(inside[:len(dst)])
	subtract.Best(inside[first:end], inside[first:end], 255, 0)

	firstClear, endClear := stepsIn(bounds.Inset(Unit/2), from, step, first, end)
	InterpolateWithin(dst[firstClear:endClear], g, from.Add(step.Mul(firstClear)).Sub(image.Pt(Unit/2, Unit/2)), step)
	for _, rim := range [...][2]int{{first, firstClear}, {endClear, end}} {
		for i := rim[0]; i < rim[1]; i++ {
			dst[i], _ = Interpolate(g, from.X+i*step.X, from.Y+i*step.Y)
		}
	}
}

// stepsIn narrows a range of numbers of steps to those that lead into a rectangle.
func stepsIn(r image.Rectangle, from, step image.Point, first, end int) (int, int) {
	narrow := func(low, high, step int) {
		if step < 0 {
			low, high, step = 1-high, 1-low, -step
		}
		reaching := func(edge int) int {
			if edge <= 0 {
				return first
			} else if edge > end*step {
				return end
			}
			return max(first, (edge+step-1)/step)
		}
		first, end = reaching(low), reaching(high)
	}
	narrow(r.Min.X-from.X, r.Max.X-from.X, step.X)
	narrow(r.Min.Y-from.Y, r.Max.Y-from.Y, step.Y)
	return first, end
}

// InterpolateWithin sets dst to the shades at even steps from a place, which is here measured from the
// first pixel's centre. Each place must have the centres of four pixels round it.
func InterpolateWithin(dst []uint8, g *image.Gray, from, step image.Point) {
	interpolate.Best(dst, g, from, step)
}

func interpolatePortable(dst []uint8, g *image.Gray, place, step image.Point) {
	pix, stride := g.Pix, g.Stride
	for i := range dst {
		at := place.Y>>16*stride + place.X>>16
		above, below := pix[at:at+2:at+2], pix[at+stride:at+stride+2:at+stride+2]
		dst[i] = Blend(above[0], above[1], below[0], below[1], place.X, place.Y)
		place = place.Add(step)
	}
}
