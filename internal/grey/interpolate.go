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
	at, across, down := y>>16*g.Stride+x>>16, x>>8&255, y>>8&255
	right, below := min(across, 1), min(down, 1)*g.Stride
	upper := int(g.Pix[at])*(256-across) + int(g.Pix[at+right])*across
	lower := int(g.Pix[at+below])*(256-across) + int(g.Pix[at+below+right])*across
	return uint8((upper*(256-down) + lower*down) >> 16), true
}
