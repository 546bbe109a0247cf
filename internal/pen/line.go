package pen

import (
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
)

// LineHeight is about how tall the digits of a line are, in pixels.
const LineHeight = 44

// marks stand where they do among digits.
var marks = map[rune]Symbol{
	'.': {{5, 9.6, 5.1, 9.7}},
	',': {{5.4, 9, 5.2, 10.3, 4.5, 11.4}},
	'-': {{3, 5.4, 7, 5.2}},
	'/': {{8, -0.8, 2, 10.8}},
	':': {{5, 3.3, 5.1, 3.4}, {5, 8.6, 5.1, 8.7}},
	'x': {{1.5, 0, 8.5, 10}, {8.5, 0, 1.5, 10}},
}

// Line writes digits and marks in a row, black on white, and returns the box of each.
// If glyph is not nil, it is asked first for the picture of a character.
func Line(random *rand.Rand, text string, glyph func(rune) *image.Gray) (*image.Gray, []image.Rectangle) {
	const side, margin = 2 * LineHeight * 3 / 4, LineHeight / 2
	var pictures []*image.Gray
	var boxes []image.Rectangle
	x, gap := margin, 2+random.IntN(LineHeight/4)
	for _, r := range text {
		var picture *image.Gray
		if glyph != nil {
			picture = glyph(r)
		}
		if picture == nil && marks[r] != nil {
			picture = marks[r].Draw(random, side)
		} else if picture == nil {
			picture = Digits[r-'0'].Draw(random, side)
		}
		ink := inkBounds(picture)
		top := margin + LineHeight/2 + ink.Min.Y - (picture.Rect.Min.Y+picture.Rect.Max.Y)/2 + random.IntN(5) - 2
		pictures = append(pictures, picture.SubImage(ink).(*image.Gray))
		boxes = append(boxes, image.Rectangle{Max: ink.Size()}.Add(image.Pt(x, top)))
		x += ink.Dx() + gap + random.IntN(4)
	}
	page := image.NewGray(image.Rect(0, 0, x+margin, LineHeight+2*margin))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	for i, picture := range pictures {
		draw.Draw(page, boxes[i], picture, picture.Rect.Min, draw.Src)
	}
	return page, boxes
}

func inkBounds(picture *image.Gray) (ink image.Rectangle) {
	isInk := func(shade uint8) bool { return shade < 200 }
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):][:picture.Rect.Dx()]
		if left := slices.IndexFunc(row, isInk); left >= 0 {
			right := len(row)
			for !isInk(row[right-1]) {
				right--
			}
			ink = ink.Union(image.Rect(left, y, right, y+1).Add(image.Pt(picture.Rect.Min.X, 0)))
		}
	}
	return ink
}
