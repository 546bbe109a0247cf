package layout

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/pen"
)

var vocabulary = strings.Fields("Name Date Amount Total Number Postcode Weight Order Room Score Hours Paid Due Code Region Account Yes No Other Quantity")

func inventWords(random *rand.Rand, count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

// inventForm designs an A4 form at 150 dots an inch, with its boxes in reading order.
func inventForm(random *rand.Rand) pen.Form {
	f := pen.Form{Size: image.Pt(1240, 1754), LineWidth: 1 + random.IntN(3)}
	say := func(x, y, size, count int) {
		f.Words = append(f.Words, pen.Words{At: image.Pt(x, y), Size: size, Text: inventWords(random, count)})
	}
	add := func(x, y, width, height int, style pen.Style, cells int) {
		f.Boxes = append(f.Boxes, pen.Box{Rectangle: image.Rect(x, y, x+width, y+height), Style: style, Cells: cells})
	}
	say(100+random.IntN(300), 130, 44, 3)
	height := 48 + random.IntN(20)
	for y, end := 220, 700+random.IntN(800); y < end; y += height + 45 + random.IntN(40) {
		switch kind := random.IntN(8); kind {
		case 0: // prose
			say(100, y+10, 20, 12)
			say(100, y+38, 20, 9)
		case 1: // tick boxes
			style := pen.Square + pen.Style(random.IntN(2))
			for x := 100; x < 1000; x += 220 {
				add(x, y, 30, 30, style, 0)
				say(x+44, y+23, 21, 1)
			}
		case 2: // a table
			for row := 0; row < 4; row, y = row+1, y+height-f.LineWidth {
				for x := 100; x < 900; x += 260 - f.LineWidth {
					if add(x, y, 260, height, pen.Outline, 0); row == 0 {
						say(x+10, y-10, 21, 1)
					}
				}
			}
			y -= height
		case 3: // a line to write on
			say(100, y+height-6, 22, 1)
			add(130+11*len(f.Words[len(f.Words)-1].Text), y+height-48, 400, 48, pen.Underline, 0)
		default: // combs and boxes under their labels
			for x := 100; x < 800; x = f.Boxes[len(f.Boxes)-1].Max.X + 80 + random.IntN(90) {
				cells, style := 3+random.IntN(4), pen.Style(random.IntN(3))
				if say(x, y-10, 21, 1); kind < 6 {
					add(x, y, cells*height*9/10, height, style, cells)
				} else {
					add(x, y, (cells-1)*height+40, height, pen.Outline, 0)
				}
			}
		}
	}
	return f
}

// A filling is a form filled in, with what was written in each box and how much ink that took.
type filling struct {
	page  *image.Gray
	texts []string
	ink   []float64
}

func fillIn(f pen.Form, blank *image.Gray, random *rand.Rand, stray float64) filling {
	filled := filling{page: grey.Subtract(new(image.Gray), blank, 0, 0)}
	for _, box := range f.Boxes {
		text := []string{"", "", "v", "x", "#"}[random.IntN(5)]
		if !box.IsTick() {
			digits := make([]byte, min(random.IntN(6), max(box.Cells, box.Dx()/box.Dy())))
			for i := range digits {
				digits[i] = '0' + byte(random.IntN(10))
			}
			text = string(digits)
		}
		alone := image.NewGray(box.Inset(-2 * box.Dy()))
		draw.Draw(alone, alone.Rect, image.White, image.Point{}, draw.Src)
		box.Write(alone, random, text, stray)
		for i, shade := range alone.Pix {
			if p := alone.Rect.Min.Add(image.Pt(i%alone.Stride, i/alone.Stride)); shade < filled.page.GrayAt(p.X, p.Y).Y {
				filled.page.Pix[filled.page.PixOffset(p.X, p.Y)] = shade
			}
		}
		filled.texts, filled.ink = append(filled.texts, text), append(filled.ink, inkIn(alone))
	}
	return filled
}

// inkIn returns the area of the ink in a picture, which may be nil.
func inkIn(g *image.Gray) (area float64) {
	for i := 0; g != nil && i < len(g.Pix); i++ {
		area += float64(255-g.Pix[i]) / 255
	}
	return area
}

// A capture is a way to scan or photograph a page.
type capture struct {
	scale, degrees    float64
	perspective, curl float64
	// border is the desk, or the scanner's lid, round the page: a share of its size.
	border           float64
	bilevel, isPhoto bool
}

// of returns the picture of a page, and the map to it from the page as it would be if flat.
func (c capture) of(page *image.Gray, random *rand.Rand) (*image.Gray, homography) {
	sin, cos := math.Sincos(c.degrees * math.Pi / 180)
	corners, middle := cornersOf(page.Rect), middleOf(page.Rect)
	for i, corner := range corners {
		corner = corner.minus(middle)
		if i < 2 {
			corner.x *= 1 - c.perspective
		}
		if i%3 == 0 {
			corner.y *= 1 - c.perspective/3
		}
		corners[i] = corner.turned(point{cos, sin}).times(c.scale)
	}
	frame := corners.bounds()
	frame = frame.Inset(-int(c.border * float64(longer(frame))))
	toPicture := homographyOf(cornersOf(page.Rect), corners).then(translation(frame.Min.Mul(-1).Add(image.Pt(random.IntN(30)-15, random.IntN(30)-15))))
	toPage, picture := toPicture.inverse(), image.NewGray(frame.Sub(frame.Min))

	// The paper is never quite black, which tells it from what is beyond it.
	lit := grey.Subtract(new(image.Gray), page, 0, 0)
	for i, v := range lit.Pix {
		lit.Pix[i] = uint8(40 + int(v)*215/255)
	}
	warp(picture, lit, func(p point) point {
		p = toPage.apply(p)
		return p.plus(point{math.Sin(p.y / middle.y * 2), math.Sin(p.x / middle.x * 2.5)}.times(c.curl * middle.x))
	})
	for i, v := range picture.Pix {
		x, y, shade := i%picture.Stride, i/picture.Stride, float64(v)
		switch {
		case v == 0 && c.isPhoto: // planks
			shade = float64(70 + (x+3*y)/9%7*9 + (x+3*y)/400%2*40)
		case v == 0:
			shade = 255
		}
		if c.isPhoto {
			light := 0.9 - 0.3*float64(x)/float64(picture.Stride)
			shadow := min(max(float64(x+2*y-picture.Stride*3/2)/30, 0), 1)
			shade = shade*light*(0.6+0.4*shadow) + float64(random.Uint32()%9) - 4
		}
		if picture.Pix[i] = uint8(min(max(shade, 0), 255)); c.bilevel {
			picture.Pix[i] = uint8(min(int(shade)/170, 1) * 255)
		}
	}
	return picture, toPicture
}
