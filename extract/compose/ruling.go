package compose

import (
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/figure"
)

// margins returns a frame round f: mostly close, sometimes tight, sometimes wide.
func (c *Composer) margins(f frame) frame {
	d := c.dice
	least, most := float32(0.03), float32(0.55)
	if d.Chance(0.15) {
		least, most = -0.04, 0.08
	} else if d.Chance(0.2) {
		most = 1.3
	}
	return frame{f.left - d.From(least, 2*most), f.top - d.From(least, most), f.right + d.From(least, 2*most), f.bottom + d.From(least, most)}
}

// rule may add underlines, a box, a grid or scraps of a table to a line of a width, and returns its frame.
func (c *Composer) rule(width float32, medium Medium) frame {
	d, lean := c.dice, float32(max(c.style.slant, -c.style.slant)/2)+float32(c.style.pen.X/2)
	text := frame{-lean, -c.style.pen.Y / 2, max(width, 0.3) + lean, 1 + float32(c.style.pen.Y/2)}
	f := c.margins(text)
	pen, darkness := d.Factor(0.03, 0.12), d.From(0.3, 1)
	across := func(y float32) {
		c.ruleFrom(pen, darkness, at(f.left-1, y+d.Normal(0.04)), at(f.right+1, y+d.Normal(0.04)))
	}
	switch kind := d.Uniform(); {
	case medium == Defocused:
	case medium == Display:
		// The edges of the glass.
		for _, y := range [...]float32{d.From(-0.65, -0.18), d.From(1.2, 1.7)} {
			if pen = d.From(0.05, 0.3); d.Chance(0.4) {
				across(y)
			}
		}
		for _, x := range [...]float32{min(f.left, text.left-0.3) + d.From(0, 0.1), max(f.right, text.right+0.3) - d.From(0, 0.1)} {
			if d.Chance(0.25) {
				f.left, f.right = min(f.left, x-d.From(0, 0.2)), max(f.right, x+d.From(0, 0.2))
				c.ruleFrom(d.From(0.05, 0.4), darkness, at(x+d.Normal(0.15), -1), at(x+d.Normal(0.15), 2))
			}
		}
	case kind < 0.3:
		y := d.From(0.95, 1.4)
		if d.Chance(0.15) {
			y = d.From(0.7, 0.95)
		}
		if across(y); d.Chance(0.2) {
			across(y + d.From(0.1, 0.3))
		}
		if d.Chance(0.2) {
			across(d.From(-0.6, 0.05))
		}
		f.bottom = max(f.bottom, y+d.From(-0.1, 0.3))
	case kind < 0.48:
		box := frame{text.left - d.From(0.15, 1.2), d.From(-0.7, -0.08), text.right + d.From(0.15, 1.5), d.From(1.05, 1.6)}
		c.box(box, pen, darkness, d.Chance(0.5))
		f = c.margins(box)
	case kind < 0.53:
		pitch, darkness := d.From(0.5, 1.6), d.From(0.12, 0.5)
		for y := f.top + d.From(0, pitch); y < f.bottom+0.3; y += pitch {
			c.ruleFrom(pen/2, darkness, at(f.left-1, y), at(f.right+1, y))
		}
		for x := f.left + d.From(0, pitch); x < f.right && kind < 0.51; x += pitch {
			c.ruleFrom(pen/2, darkness, at(x, f.top-1), at(x, f.bottom+1))
		}
	}
	return f
}

// box adds a box. As a table's cell it has sides that run on, of which a crop may show only some.
func (c *Composer) box(b frame, pen, darkness float32, isCell bool) {
	d, lean := c.dice, c.dice.Normal(0.025)
	corners := [...]contour.Point{at(b.left+lean, b.top), at(b.right+lean, b.top), at(b.right-lean, b.bottom), at(b.left-lean, b.bottom)}
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		if isCell {
			if d.Chance(0.3) {
				continue
			}
			from, to = figure.Between(from, to, -0.5), figure.Between(from, to, 1.5)
		}
		c.ruleFrom(pen*(1+d.Normal(0.1)), darkness, from, to)
	}
}

// ruleFrom adds a printed line, which now and then is dotted.
func (c *Composer) ruleFrom(pen, darkness float32, from, to contour.Point) {
	m := c.stroke(pen, darkness, from, to)
	if d := c.dice; from.X+3 < to.X && d.Chance(0.12) {
		period, kept := d.Between(8, 20), c.dots[:m.first]
		dash := d.Between(1, period/2)
		for i, dot := range c.dots[m.first:] {
			if i%period < dash {
				kept = append(kept, dot)
			}
		}
		c.dots, m.end = kept, len(kept)
	}
	c.print = append(c.print, m)
}

// writeInBoxes gives each char a box, or the teeth of a comb, and leaves some boxes empty.
func (c *Composer) writeInBoxes(line Line) frame {
	d, s := c.dice, c.style
	s.slant, s.stretch = s.slant/3, min(s.stretch, 1.15)
	tall := d.From(1.2, 2.1)
	wide, top := max(1.05, tall*d.From(0.7, 1.1)), float32((1-tall)/2)
	pen, darkness, comb := d.Factor(0.04, 0.14), d.From(0.5, 1), d.Chance(0.12)
	gap := float32(0)
	if d.Chance(0.6) {
		gap = d.From(0.08, 0.35)
	}
	guides := d.From(-0.25, 0.3) // the darkness of the dots that some boxes have, to write over
	var left float32
	next := func() (centre float32) {
		if comb {
			c.ruleFrom(pen, darkness, at(left, top+tall), at(left+wide+gap, top+tall))
			c.ruleFrom(pen, darkness, at(left, top+tall), at(left, top+float32(tall*0.7)))
		} else {
			c.box(frame{left, top, left + wide, top + tall}, pen, darkness, false)
		}
		centre, left = left+float32(wide/2), left+wide+gap
		for i := 0; i < 3*7 && guides > 0; i++ {
			if i%3 != 1 || i/3%3 == 0 {
				c.print = append(c.print, c.stroke(0.06, guides, at(centre+float32(float32(i%3-1)*0.3), float32(i/3)/6)))
			}
		}
		return centre
	}
	for range max(0, d.Between(-5, 2)) {
		next()
	}
	for _, char := range line.Chars {
		centre := next()
		char.Joined, char.Space, char.Widen, char.Rise, char.Shrink = false, 0, 0, 0, max(0, char.Shrink/2)
		place := figure.Shift(centre-float32(s.stretch*char.width*(1-char.Shrink)/2)+d.Normal(0.06*wide), d.Normal(0.05*tall))
		if char.Label == line.Crossed && d.Chance(0.45) {
			fill := d.From(0.85, 1.05)
			place = figure.Shift(-s.stretch*char.width/2, -0.5).
				Then(contour.Affine{XX: fill * wide / (s.stretch * char.width), YY: fill * tall, X: centre, Y: 0.5})
		}
		c.write([]Char{char}, s, place)
	}
	for range max(0, d.Between(-5, 2), 1-len(line.Chars)) {
		next()
	}
	margin := func() float32 { return d.From(-0.08, 0.35) }
	if d.Chance(0.2) {
		return c.margins(frame{0, top, left - gap, top + tall})
	}
	return frame{-margin(), top - margin(), left - gap + margin(), top + tall + margin()}
}

// clutter fills a frame with strokes and blots of all sizes, as a photo of anything but text has them.
func (c *Composer) clutter() frame {
	d := c.dice
	f := frame{0, 0, d.From(1.5, 5), d.From(1.2, 3)}
	broadest, longest := d.Factor(0.1, 0.9), d.Factor(0.1, 1.2)
	for range 8 + int(f.right*f.bottom*d.From(0.5, 1.5)/(broadest*(broadest+longest))) {
		points := []contour.Point{at(d.From(0, f.right), d.From(0, f.bottom))}
		for i := range d.Between(1, 3) {
			points = append(points, at(points[i].X+d.Normal(longest/2), points[i].Y+d.Normal(longest/2)))
		}
		c.writing = append(c.writing, c.stroke(broadest*d.Factor(0.15, 1), d.From(0.3, 1), points...))
	}
	return f
}

// surround adds the neighbours, captions and dirt of a line.
func (c *Composer) surround(f *frame, line Line) {
	d := c.dice
	for side, chars := range [...][]Char{line.Above, line.Below} {
		if len(chars) == 0 {
			continue
		}
		y := float32(d.From(1.12, 1.7) * float32(2*side-1))
		width := c.write(chars, c.style, figure.Shift(d.Normal(0.5), y))
		switch {
		case line.Whole:
			f.top, f.bottom, f.right = min(f.top, y-0.2), max(f.bottom, y+1.2), max(f.right, width)
		case side == 0:
			f.top = y + d.From(0.55, 1)
		default:
			f.bottom = y + d.From(0, 0.45)
		}
	}
	for _, chars := range line.Captions {
		size, first := d.From(0.18, 0.36), len(c.writing)
		place := at(d.From(f.left, f.right-1), d.From(-0.25, -0.08)-size)
		// Each share is of the captions that the cases before it leave.
		const below, right, left = 0.45, 0.5, 0.5
		switch {
		case d.Chance(below):
			place.Y = d.From(1.08, 1.3)
		case d.Chance(right):
			size = d.From(0.2, 0.42)
			place = at(f.right-0.1, d.From(-0.1, 0.8))
			f.right += d.From(0.3, 1.5)
		case d.Chance(left):
			size, chars = d.From(0.25, 0.48), chars[:min(len(chars), 2)]
			place = at(f.left-float32(size*c.style.stretch*float32(len(chars))), d.From(-0.2, 0.8))
			if d.Chance(0.5) {
				place.Y = d.From(-0.2, 0.1)
				c.write(chars[len(chars)/2:], style{stretch: c.style.stretch}, figure.Scaling(size).Then(figure.Shift(place.X, place.Y+float32(1.3*size))))
			}
			f.left = place.X + d.From(-0.2, 0.3)
		}
		c.write(chars, style{stretch: c.style.stretch}, figure.Scaling(size).Then(figure.Shift(place.X, place.Y)))
		c.print, c.writing = append(c.print, c.writing[first:]...), c.writing[:first]
		f.top, f.bottom = min(f.top, place.Y+float32(size*d.From(-0.3, 0.6))), max(f.bottom, place.Y+float32(size*d.From(0.4, 1.3)))
	}
	// A speck is finer or paler than a point, or else off the line.
	for range max(0, d.Between(-14, 6)) {
		p, pen, darkness := at(d.From(f.left, f.right), d.From(f.top, f.bottom)), d.From(0.02, 0.05), d.From(0.3, 1)
		if p.Y < 0.1 || p.Y > 1.3 {
			pen = d.From(0.03, 0.14)
		} else if d.Chance(0.4) {
			pen, darkness = d.From(0.05, 0.15), d.From(0.1, 0.3)
		}
		c.print = append(c.print, c.stroke(pen, darkness, p, at(p.X+d.Normal(0.02), p.Y+d.Normal(0.02))))
	}
}
