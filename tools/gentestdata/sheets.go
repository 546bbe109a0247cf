package main

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"strings"

	"github.com/glyphgram/glyphgram/internal/pen"
)

// symbols are a circle, a cross, a triangle, an arrow and a division sign.
var symbols = []pen.Symbol{
	{{5, 0.5, 1.6, 2, 0.5, 5, 2, 8.4, 5, 9.5, 8.4, 8, 9.5, 5, 8, 1.6, 5, 0.5}},
	{{1, 1, 9, 9}, {9, 1, 1, 9}},
	{{5, 0.5, 0.5, 9}, {0.5, 9, 9.5, 9}, {9.5, 9, 5, 0.5}},
	{{0, 5, 10, 5}, {6, 1.5, 10, 5}, {6, 8.5, 10, 5}},
	{{5, 1, 5.2, 1.3}, {1, 5, 9, 5}, {5, 9, 5.2, 9.3}},
}

// drawSheet draws a row of each symbol on plain paper, each row sloping in its own way.
func drawSheet(random *rand.Rand) image.Image {
	const columns, side, pitch = 8, 48, 72
	page := paper(pitch*(columns+1), pitch*(len(symbols)+1))
	for row, symbol := range symbols {
		rise := random.IntN(4) - 1
		for column := range columns {
			at := image.Pt(pitch*column+random.IntN(12), pitch*row+rise*column+random.IntN(8))
			write(page, symbol.Draw(random, side), at.Add(image.Pt(40, 40)))
		}
	}
	return fourShades(page)
}

// drawTable draws a ruled table of numbers, with two empty cells.
func drawTable(random *rand.Rand) image.Image {
	const width, height, margin, side, advance = 130, 56, 24, 48, 28
	rows := []string{"12,305,7", "48,,96", "2051,63,", "9,170,84"}
	page := paper(3*width+2*margin, len(rows)*height+2*margin)
	for row, line := range rows {
		for column, number := range strings.Split(line, ",") {
			corner := image.Pt(margin+column*width, margin+row*height)
			draw.Draw(page, image.Rect(0, 0, width+2, height+2).Add(corner), image.Black, image.Point{}, draw.Src)
			draw.Draw(page, image.Rect(2, 2, width, height).Add(corner), image.White, image.Point{}, draw.Src)
			for i, digit := range number {
				at := image.Pt((width-side-(len(number)-1)*advance)/2+i*advance, 2+random.IntN(6))
				write(page, pen.Digits[digit-'0'].Draw(random, side), corner.Add(at))
			}
		}
	}
	return fourShades(page)
}

func paper(width, height int) *image.Gray {
	page := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	return page
}

func write(page, glyph *image.Gray, corner image.Point) {
	for i, shade := range glyph.Pix {
		at := page.PixOffset(corner.X+i%glyph.Stride, corner.Y+i/glyph.Stride)
		page.Pix[at] = min(page.Pix[at], shade)
	}
}

// fourShades keeps the file small.
func fourShades(page *image.Gray) image.Image {
	small := image.NewPaletted(page.Rect, color.Palette{color.Gray{0}, color.Gray{85}, color.Gray{170}, color.Gray{255}})
	draw.Draw(small, small.Rect, page, image.Point{}, draw.Src)
	return small
}
