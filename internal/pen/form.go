package pen

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A Form is a design for a printed form, in pixels.
type Form struct {
	Size      image.Point
	LineWidth int
	Words     []Words
	Boxes     []Box
}

// Words are a line of print that starts at a point of its baseline.
type Words struct {
	At   image.Point
	Size int
	Text string
}

// A Box is a place to write in.
type Box struct {
	image.Rectangle
	Style Style
	// Cells, unless 0, is the number of glyphs that it is divided for.
	Cells int
}

// A Style is a way to print a box.
type Style int

// The styles. The last two are for ticks.
const (
	Outline   Style = iota // with walls between its cells
	Teeth                  // an outline with short teeth between its cells
	Spaced                 // a box for each cell, with gaps between them
	Underline              // only the bottom, and any teeth
	Square
	Ring
)

// IsTick reports whether the box is one to tick.
func (b Box) IsTick() bool { return b.Style >= Square }

// Blank prints the form.
func (f Form) Blank() *image.Gray {
	page := image.NewGray(image.Rectangle{Max: f.Size})
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	for _, b := range f.Boxes {
		b.print(page, f.LineWidth)
	}
	typeface, _ := opentype.Parse(goregular.TTF)
	for _, w := range f.Words {
		face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(w.Size), DPI: 72})
		(&font.Drawer{Dst: page, Src: image.Black, Face: face, Dot: fixed.P(w.At.X, w.At.Y)}).DrawString(w.Text)
	}
	return page
}

func (b Box) print(page *image.Gray, width int) {
	fill := func(r image.Rectangle, ink image.Image) { draw.Draw(page, r, ink, image.Point{}, draw.Src) }
	outline := func(r image.Rectangle) {
		fill(r, image.Black)
		fill(r.Inset(width), image.White)
	}
	tooth := b.Dy() / 4
	switch b.Style {
	case Ring:
		radius := float64(b.Dx()-width) / 2
		for angle := 0.0; angle < 2*math.Pi; angle += 0.5 / radius {
			dab(page, float64(b.Min.X+b.Max.X)/2+radius*math.Cos(angle), float64(b.Min.Y+b.Max.Y)/2+radius*math.Sin(angle), float64(width)/2)
		}
	case Spaced:
		for i, gap := 0, b.Dy()/8; i < b.Cells; i++ {
			outline(image.Rect(b.Min.X+i*(b.Dx()+gap)/b.Cells, b.Min.Y, b.Min.X+(i+1)*(b.Dx()+gap)/b.Cells-gap, b.Max.Y))
		}
		return
	case Underline:
		fill(image.Rect(b.Min.X, b.Max.Y-width, b.Max.X, b.Max.Y), image.Black)
	case Outline:
		tooth = b.Dy()
		fallthrough
	default:
		outline(b.Rectangle)
	}
	for i := 0; i <= b.Cells && b.Cells > 0; i++ {
		x := b.Min.X + i*(b.Dx()-width)/b.Cells
		fill(image.Rect(x, b.Max.Y-tooth, x+width, b.Max.Y), image.Black)
	}
}

// Write writes digits and points in the box, off its middle by up to stray times its height. In a
// tick box, "v" is a tick, "x" a cross, "#" a filling, "." a slip of the pen and "o" a ring round it.
func (b Box) Write(page *image.Gray, random *rand.Rand, text string, stray float64) {
	off := func() int { return int(stray * float64(b.Dy()) * (2*random.Float64() - 1)) }
	if b.IsTick() {
		if mark, ok := ticks[text]; ok {
			side := b.Dy() * mark.tenths / 10
			stampOn(page, mark.Draw(random, side), b.Min.Add(b.Size().Sub(image.Pt(side, side)).Div(2)).Add(image.Pt(off()/2, off()/2)))
		}
		return
	}
	side := b.Dy() * (8 + random.IntN(3)) / 10
	corner := image.Pt(b.Min.X+b.Dy()/8+max(off(), -b.Dy()/4), (b.Min.Y+b.Max.Y-side)/2+off())
	for i, r := range text {
		if b.Cells > 0 {
			corner.X = b.Min.X + (2*i+1)*b.Dx()/(2*b.Cells) - side/2 + off()/2
		}
		if r == '.' {
			dab(page, float64(corner.X+side/3), float64(corner.Y+side*4/5), float64(side)/16)
			corner.X += side / 3
			continue
		}
		stampOn(page, Digits[r-'0'].Draw(random, side), corner)
		corner.X += side * 13 / 20
	}
}

// ticks holds the marks for a tick box, each with its size in tenths of the box's.
var ticks = map[string]struct {
	Symbol
	tenths int
}{
	"v": {Symbol{{1, 5, 3.5, 8}, {3.5, 8, 6, 4, 10, 0}}, 16},
	"x": {Symbol{{0, 0, 10, 10}, {10, 0, 0, 10}}, 13},
	"#": {Symbol{{0, 1, 10, 0, 0, 3, 10, 2, 0, 5, 10, 4, 0, 7, 10, 6, 0, 9, 10, 8, 0, 10, 10, 10}, {1, 0, 2, 10, 4, 0, 5, 10, 7, 0, 9, 10}}, 12},
	".": {Symbol{{5, 5, 5.2, 5.2}}, 13},
	"o": {Symbol{{5, 0, 1.4, 1.4, 0, 5, 1.4, 8.6, 5, 10, 8.6, 8.6, 10, 5, 8.6, 1.4, 5, 0}}, 24},
}

func stampOn(page, glyph *image.Gray, corner image.Point) {
	for i, shade := range glyph.Pix {
		if p := corner.Add(image.Pt(i%glyph.Stride, i/glyph.Stride)); p.In(page.Rect) {
			page.Pix[page.PixOffset(p.X, p.Y)] = min(page.Pix[page.PixOffset(p.X, p.Y)], shade)
		}
	}
}

// dab inks a disc.
func dab(page *image.Gray, x, y, radius float64) {
	box := image.Rect(int(x-radius), int(y-radius), int(x+radius)+1, int(y+radius)+1)
	rasterizer := vector.NewRasterizer(box.Dx(), box.Dy())
	dot(rasterizer, x-float64(box.Min.X), y-float64(box.Min.Y), radius)
	rasterizer.Draw(page, box, image.Black, image.Point{})
}
