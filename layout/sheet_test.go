package layout

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/glyphgram/glyphgram/internal/pen"
)

// A sheet describes a page to draw. Its zero values give a clean scan of a ruled table of single digits.
type sheet struct {
	rows, columns  int
	glyph          int     // the height of a digit; cells are about twice as high
	digits         int     // the most in an item
	blanks         float64 // the share of empty cells
	stray          float64 // how far writing may lie off a cell's middle, in glyphs
	symbols        []pen.Symbol
	printed        bool
	uneven, packed bool

	plain, lined, squared, open, dashed, double, broken bool
	ruleWidth                                           int
	ruleShade, inkShade                                 uint8
	caption                                             bool
	wander                                              float64 // the slope by which each row may differ

	on *sheet // the paper that a table is drawn on

	tilt, perspective, bend float64
	photo                   bool
}

// A drawing is a sheet as drawn.
type drawing struct {
	*image.Gray
	// ink is the area of the writing in each cell, and centres where that is on the page.
	ink     [][]float64
	centres [][]point
}

var typeface, _ = opentype.Parse(goregular.TTF)

func (s sheet) draw(random *rand.Rand) drawing {
	if s.glyph == 0 {
		s.glyph = 24
	}
	s.digits, s.ruleWidth = max(s.digits, 1), max(s.ruleWidth, 1)
	edges := func(count int, usual float64) []int {
		edges := []int{3 * s.glyph}
		for i := range count {
			breadth := usual
			if s.uneven {
				breadth *= 0.9 + random.Float64()
			}
			edges = append(edges, edges[i]+int(breadth))
		}
		return edges
	}
	height, width := 2*float64(s.glyph), float64(s.glyph)*(1.3+0.8*float64(s.digits))
	switch {
	case s.packed:
		height, width = 1.4*float64(s.glyph), 1.05*float64(s.glyph)
	case s.printed:
		height *= 0.85
	case s.plain:
		width += 0.6 * float64(s.glyph)
	}
	ys, xs := edges(s.rows, height), edges(s.columns, width)
	flat := image.NewGray(image.Rect(0, 0, xs[s.columns]+xs[0], ys[s.rows]+ys[0]))
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	if s.on != nil {
		s.on.rule(flat, random, horizontal, nil, xs)
		if !s.on.lined {
			s.on.rule(flat, random, vertical, nil, ys)
		}
	}
	s.rule(flat, random, horizontal, ys, xs)
	s.rule(flat, random, vertical, xs, ys)

	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 1.35 * float64(s.glyph), DPI: 72})
	if s.caption {
		for _, y := range []int{ys[0] - s.glyph, ys[s.rows] + 2*s.glyph} {
			(&font.Drawer{Dst: flat, Src: image.Black, Face: face, Dot: fixed.P(xs[0], y)}).DrawString("Table 11. Little hills, filled in by the millers of Tullibee")
		}
	}
	d := drawing{ink: make([][]float64, s.rows), centres: make([][]point, s.rows)}
	for row := range s.rows {
		slope := s.wander * (2*random.Float64() - 1)
		for column := range s.columns {
			off := func() float64 { return s.stray * float64(s.glyph) * (2*random.Float64() - 1) }
			centre := point{float64(xs[column]+xs[column+1])/2 + off(), float64(ys[row]+ys[row+1])/2 + off()}
			centre.y += slope * (centre.x - float64(flat.Rect.Dx())/2)
			area := 0.0
			if random.Float64() >= s.blanks || row%s.columns == column || column%s.rows == row {
				area = stamp(flat, s.item(random, face), centre, s.inkShade)
			}
			d.ink[row], d.centres[row] = append(d.ink[row], area), append(d.centres[row], centre)
		}
	}
	s.capture(&d, flat, random)
	return d
}

// rule draws the lines of one direction, which end at the first and the last of the others.
func (s sheet) rule(flat *image.Gray, random *rand.Rand, d direction, lines, others []int) {
	v := viewOf(flat, d)
	from, to := others[0], others[len(others)-1]+s.ruleWidth
	switch {
	case s.squared:
		lines, from, to = nil, 0, v.length
		for across := 3; across < v.breadth; across += 2 * s.glyph / 3 {
			lines = append(lines, across)
		}
	case s.lined && d == vertical:
		lines, from, to = []int{lines[0] - s.glyph/2}, 0, v.length
	case s.lined:
		from, to = 0, v.length
	case s.plain:
		return
	case s.open:
		lines = lines[1 : len(lines)-1]
	case s.double:
		lines = append([]int{lines[0] - 3 - s.ruleWidth, lines[len(lines)-1] + 3 + s.ruleWidth}, lines...)
	}
	for _, across := range lines {
		for along := from; along < to; along++ {
			if s.broken && random.IntN(3*s.glyph) == 0 {
				along += random.IntN(s.glyph)
			} else if !s.dashed || along%9 < 6 {
				for i := range s.ruleWidth {
					v.limit(along, across+i, int(s.ruleShade))
				}
			}
		}
	}
}

// item returns the cover of a number or a symbol, about the picture's middle.
func (s sheet) item(random *rand.Rand, face font.Face) *image.Alpha {
	count, side := 1+random.IntN(s.digits), 3*s.glyph/2
	pitch := 4 * s.glyph / 5
	cover := image.NewAlpha(image.Rect(0, 0, side+(count-1)*pitch, side))
	for i := range count {
		digit := random.IntN(14) % 10 * random.IntN(2) // mostly 0 or 1, whose strokes line up
		if digit == 0 {
			digit = random.IntN(2)
		}
		if s.printed {
			(&font.Drawer{Dst: cover, Src: image.Opaque, Face: face, Dot: fixed.P(i*pitch+side/4, (side+s.glyph)/2)}).DrawString(strconv.Itoa(digit))
			continue
		}
		symbol := pen.Digits[digit]
		if s.symbols != nil {
			symbol = s.symbols[random.IntN(len(s.symbols))]
		}
		for j, shade := range symbol.Draw(random, side).Pix {
			at := cover.PixOffset(i*pitch+j%side, j/side)
			cover.Pix[at] = max(cover.Pix[at], 255-shade)
		}
	}
	return cover
}

// stamp inks a cover about a centre, and returns its area.
func stamp(flat *image.Gray, cover *image.Alpha, centre point, shade uint8) (area float64) {
	corner := image.Pt(int(centre.x), int(centre.y)).Sub(cover.Rect.Max.Div(2))
	draw.DrawMask(flat, cover.Rect.Add(corner), image.NewUniform(color.Gray{shade}), image.Point{}, cover, image.Point{}, draw.Over)
	for _, alpha := range cover.Pix {
		area += float64(alpha) / 255
	}
	return area
}

func (d drawing) blur(rounds int) {
	values := make([]int, len(d.Pix))
	for i, shade := range d.Pix {
		values[i] = int(255-shade) << 8
	}
	for i, ink := range blurred(values, d.Stride, rounds) {
		d.Pix[i] = uint8(255 - ink>>8)
	}
}

// capture scans or photographs the flat page.
func (s sheet) capture(d *drawing, flat *image.Gray, random *rand.Rand) {
	width, height := float64(flat.Rect.Dx()), float64(flat.Rect.Dy())
	sin, cos := math.Sincos(s.tilt * math.Pi / 180)
	d.Gray = image.NewGray(image.Rect(0, 0, int(width*cos+height*math.Abs(sin)), int(height*cos+width*math.Abs(sin))))
	corners := cornersOf(flat.Rect)
	for i, c := range corners {
		x, y := c.x-width/2, c.y-height/2
		if i < 2 {
			x *= 1 - s.perspective
		}
		corners[i] = point{float64(d.Rect.Dx())/2 + cos*x - sin*y, float64(d.Rect.Dy())/2 + sin*x + cos*y}
	}
	toPhoto := homographyOf(cornersOf(flat.Rect), corners)
	sag := func(x float64) float64 { return s.bend * width * math.Sin(4*x/width) }
	bent := image.NewGray(flat.Rect)
	for i := range bent.Pix {
		x := i % bent.Stride
		y := float64(i/bent.Stride) - sag(float64(x))
		if top := floor(y); top >= 0 && top+1 < flat.Rect.Dy() {
			bent.Pix[i] = 255 - uint8(mix(float64(flat.GrayAt(x, top).Y), float64(flat.GrayAt(x, top+1).Y), y-float64(top)))
		}
	}
	warp(d.Gray, bent, toPhoto.inverse().apply)
	for _, row := range d.centres {
		for i, c := range row {
			row[i] = toPhoto.apply(point{c.x, c.y + sag(c.x)})
		}
	}
	for i, ink := range d.Pix {
		shade := float64(255 - ink)
		if s.photo {
			light := 0.85 - 0.35*float64(i%d.Stride)/float64(d.Stride)
			if i%d.Stride+2*(i/d.Stride) < d.Stride { // a shadow
				light *= 0.75
			}
			shade = light*(40+0.8*shade) + 2.5*random.NormFloat64()
		}
		d.Pix[i] = uint8(min(max(shade, 0), 255))
	}
}
