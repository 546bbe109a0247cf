package compose

import (
	"image"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A Char is a glyph as it is to stand in a line.
type Char struct {
	*Glyph
	// Label is what it is read as, or "" if it is to be passed over.
	Label string
	// Shrink is the share of its height that it loses, towards the baseline, and Rise lifts it.
	Shrink, Rise float32
	// Widen is the share of its width that it gains.
	Widen float32
	// Space is added to the gap before it.
	Space float32
	// Clear keeps it from touching its neighbours, which would hide a small mark.
	Clear bool
	// Joined links it to the last one by a stroke of the pen.
	Joined bool
	// Ghost, if not nil, shows faintly under it, as a display's unlit segments do.
	Ghost *Glyph
}

// A Medium is what puts a line down.
type Medium int

// The media.
const (
	Hand Medium = iota
	Print
	Display
	// Defocused is bold print far out of focus, and perhaps sharpened, as in the cell of a photographed table.
	Defocused
)

// A Line is what to compose.
type Line struct {
	Chars  []Char
	Medium Medium
	// Above and Below, if not empty, are neighbours that the picture may cut.
	Above, Below []Char
	// Captions are small print that stands somewhere round the line.
	Captions [][]Char
	// Boxed gives each char a box of its own, and Crossed is the label that fills one from corner to corner.
	Boxed   bool
	Crossed string
	// Whole leaves the neighbours uncut.
	Whole bool
	// Clutter, in place of all the above, asks for a picture of no text.
	Clutter bool
}

// A Place is where a labelled char came to stand in a picture.
type Place struct {
	Label  string
	Centre contour.Point
	Width  float32
}

// A Picture is a composed line: dark on light, and valid until the composer's next call.
type Picture struct {
	*image.Gray
	Places []Place
	// Height is that of the line, in pixels.
	Height float32
}

// A Composer serves one goroutine at a time. The zero value is ready to use.
type Composer struct {
	dice  *dice.Dice
	style style

	// Marks, dots and places are in line heights until the picture is painted.
	writing, print []mark
	dots           []contour.Point
	places         []Place

	ink, picture image.Gray
	light, spare []float32

	finder  strip.Finder
	strip   strip.Strip
	counter strip.Counter
}

// A frame is the part of the plane that a picture shows.
type frame struct{ left, top, right, bottom float32 }

// Compose draws a line. The picture depends only on the line and the dice.
func (c *Composer) Compose(d *dice.Dice, line Line) Picture {
	c.dice, c.writing, c.print, c.dots, c.places = d, c.writing[:0], c.print[:0], c.dots[:0], c.places[:0]
	c.style = newStyle(d, line.Medium)
	var f frame
	switch {
	case line.Clutter:
		f = c.clutter()
	case line.Boxed:
		f = c.writeInBoxes(line)
	default:
		f = c.rule(c.write(line.Chars, c.style, figure.Scaling(1)), line.Medium)
	}
	labelled := len(c.places)
	c.surround(&f, line)
	c.places = c.places[:labelled]

	const mostRows = 110 // which bounds the time spent
	height := min(d.From(22, 44), mostRows/(f.bottom-f.top))
	if d.Chance(0.2) {
		height = min(height, d.From(11, 22))
	} else if line.Boxed && d.Chance(0.1) {
		height = d.From(7, 12)
	}
	toPixels := c.aim(f, height)
	c.paintMarks(c.writing, toPixels)
	c.fade(line.Medium, height)
	c.paintMarks(c.print, toPixels)
	for i := range c.places {
		p := &c.places[i]
		p.Centre, p.Width = toPixels.Apply(p.Centre), p.Width*height
	}
	c.photograph(line.Medium, height)
	return Picture{&c.picture, c.places, height}
}

// aim blanks the ink, and returns the map onto it of a frame that is a little tilted.
func (c *Composer) aim(f frame, height float32) contour.Affine {
	d, width := c.dice, f.right-f.left
	angle := d.Normal(0.012)
	if d.Chance(0.25) {
		angle = d.Normal(min(0.09, 0.4/width))
	}
	tall := f.bottom - f.top + float32(max(angle, -angle)*width*d.From(0.5, 1))
	size := image.Pt(int(width*height)+2, int(tall*height)+2)
	clear(grey.Reshape(&c.ink, size).Pix)
	return figure.Shift(-(f.left+f.right)/2, -(f.top+f.bottom)/2).Then(figure.Turn(angle)).
		Then(figure.Scaling(height)).Then(figure.Shift(float32(size.X)/2, float32(size.Y)/2))
}

// stroke returns the mark of a pen that joins the points.
func (c *Composer) stroke(pen, darkness float32, points ...contour.Point) mark {
	first := len(c.dots)
	c.dots = appendStroke(c.dots, points...)
	return mark{first: first, end: len(c.dots), pen: contour.Point{X: pen, Y: pen}, darkness: darkness}
}

func at(x, y float32) contour.Point { return contour.Point{X: x, Y: y} }
