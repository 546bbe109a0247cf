package compose

import (
	"math"

	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
	"github.com/glyphgram/glyphgram/internal/dice"
)

// A style is what the glyphs of one line have in common.
type style struct {
	slant, stretch, gap float32
	pen                 contour.Point
	// unsteadiness scales how much each glyph strays from the style.
	unsteadiness float32
	ghosts       float32 // their darkness
}

func newStyle(d *dice.Dice, medium Medium) style {
	switch medium {
	case Print, Defocused:
		s := style{stretch: 1 + d.Normal(0.11), gap: d.From(-0.05, 0.06), pen: at(0.1, 0.1)}
		if d.Chance(0.15) {
			s.slant, s.gap = d.Normal(0.1), d.From(0, 0.6)
		}
		return s
	case Display:
		stretch, pen := d.Factor(0.8, 2.9), d.Factor(0.045, 0.17)
		return style{
			slant: stretch * d.From(-0.08, 0.3), stretch: stretch, gap: stretch * (d.From(0.02, 0.2) + pen),
			pen: at(pen*d.From(0.8, max(1.2, stretch)), pen), ghosts: d.From(0.05, 0.28),
		}
	}
	pen := d.Factor(0.035, 0.17)
	s := style{
		slant: 0.12 + d.Normal(0.2), stretch: d.Factor(0.62, 1.3), gap: d.From(-0.13, 0.2) + pen,
		pen: at(pen*(1+d.Normal(0.1)), pen), unsteadiness: d.From(0.4, 1.3),
	}
	if d.Chance(0.25) {
		s.gap = d.From(0.2, 1)
	}
	return s
}

// write lays chars in a row from x=0, through a map, and returns their width.
func (c *Composer) write(chars []Char, s style, toLine contour.Affine) (width float32) {
	var drift float32
	for i, char := range chars {
		vary := func(spread float32) float32 { return c.dice.Normal(spread * s.unsteadiness) }
		size := (1 - char.Shrink) * (1 + vary(0.08))
		across := size * s.stretch * (1 + char.Widen) * (1 + vary(0.1))
		if i > 0 {
			gap := s.gap + vary(0.07) + char.Space
			if char.Clear || chars[i-1].Clear {
				gap = max(gap, float32(1.1*s.pen.X)+0.04)
			}
			width += gap
		}
		width += float32(across * char.indent)
		drift = float32(0.7*drift) + vary(0.05)
		lean := vary(0.1)
		if c.dice.Chance(0.15) {
			lean = vary(0.25)
		}
		// The glyph is scaled about its middle, which then moves so that it stays on the baseline.
		place := figure.Shift(-char.width/2, -0.5).Then(contour.Affine{XX: across, XY: lean, YX: vary(0.06), YY: size}).
			Then(figure.Shift(width+float32(across*char.width/2), 0.5+float32(char.Shrink/2)-char.Rise+drift)).
			Then(contour.Affine{XX: 1, XY: -s.slant, X: s.slant / 2, YY: 1}).Then(toLine)
		if char.Ghost != nil {
			c.put(char.Ghost, s, figure.Shift(char.width-char.Ghost.width, 0).Then(place), s.ghosts)
		}
		last := len(c.writing) - 1
		if c.put(char.Glyph, s, place, 1); char.Joined && i > 0 {
			c.join(c.writing[last], c.writing[len(c.writing)-1])
		}
		if char.Label != "" {
			c.places = append(c.places, Place{char.Label, place.Apply(at(char.width/2, 0.5)), across * char.width})
		}
		width += float32(across * char.width)
	}
	return width
}

// put adds a glyph to the writing, bent a little if a hand writes it.
func (c *Composer) put(g *Glyph, s style, place contour.Affine, darkness float32) {
	var bends [6]float32
	for i := range bends {
		bends[i] = c.dice.Normal(0.16 * s.unsteadiness)
	}
	first := len(c.dots)
	for _, dot := range g.dots {
		x, y := dot.X-float32(g.width/2), dot.Y-0.5
		if g.width < 1.5 { // a long dash would curl up
			dot.X += float32(bends[0]*x*x) + float32(bends[1]*x*y) + float32(bends[2]*y*y)
			dot.Y += float32(bends[3]*x*x) + float32(bends[4]*x*y) + float32(bends[5]*(float32(y*y)-0.25))
		}
		c.dots = append(c.dots, place.Apply(dot))
	}
	// A point is pressed harder than a stroke.
	const pointDots = 8
	if len(g.dots) < pointDots {
		grown := 1 + float32(s.unsteadiness*c.dice.From(0, 0.6))
		s.pen = at(max(0.09, s.pen.X*grown), max(0.09, s.pen.Y*grown))
	}
	c.writing = append(c.writing, mark{g.picture, g.fromPicture.Then(place), first, len(c.dots), s.pen, darkness})
}

// join draws the stroke of a pen that was not lifted between two glyphs, mostly along their tops.
func (c *Composer) join(left, right mark) {
	if left.picture != nil || right.picture != nil {
		return
	}
	d := c.dice
	furthest := func(m mark, x, y float32) (found contour.Point) {
		best := float32(-math.MaxFloat32)
		for _, dot := range c.dots[m.first:m.end] {
			if reach := float32(x*dot.X) + float32(y*dot.Y); reach > best {
				best, found = reach, dot
			}
		}
		return found
	}
	from, to := furthest(left, d.From(-0.3, 1), -1), furthest(right, d.From(-0.6, 0.5), -1)
	if d.Chance(0.2) {
		from = furthest(left, 1, d.From(0, 1))
	} else if d.Chance(0.25) {
		from, to = furthest(left, -1, d.From(-1.5, -0.3)), furthest(right, -1, d.From(-1.5, -0.3))
	}
	sag := figure.Between(from, to, d.From(0.3, 0.6))
	sag.Y += d.From(-0.1, 0.4)
	var curve [8]contour.Point
	for i := range curve {
		along := float32(i) / float32(len(curve)-1)
		curve[i] = figure.Between(figure.Between(from, sag, along), figure.Between(sag, to, along), along)
	}
	// It goes before the right glyph, which the next join starts from.
	last := len(c.writing) - 1
	c.writing = append(c.writing[:last], c.stroke(left.pen.Y*d.From(0.7, 1), d.From(0.6, 1), curve[:]...), right)
}
