package compose

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// wave returns a smooth wave from -1 to 1 with a period of 1, at a phase above -1000.
func wave(phase float32) float32 {
	phase += 1000
	t := float32(2*(phase-float32(int(phase)))) - 1
	return float32(4 * t * (1 - math.Float32frombits(math.Float32bits(t)&math.MaxInt32)))
}

// fade makes the writing uneven: a pen skips, and a display is dim at one end.
func (c *Composer) fade(medium Medium, height float32) {
	d := c.dice
	depth, grain, overall := d.From(0, 0.55), d.Factor(0.3, 2)/height, float32(1)
	switch {
	case medium == Display:
		depth, grain = d.From(0, 0.75), d.Factor(0.04, 0.4)/height
	case medium != Hand:
		depth /= 2
	case d.Chance(0.07):
		depth = d.From(0.5, 0.8)
	}
	if len(c.print) > 0 && d.Chance(0.3) {
		overall = d.From(0.4, 1)
	}
	ax, ay, bx, by, phase := d.Normal(grain), d.Normal(grain), d.Normal(grain), d.Normal(grain), d.Uniform()
	for y := range c.ink.Rect.Dy() {
		row := grey.Row(&c.ink, y)
		for x, shade := range row {
			if shade > 0 {
				u, v := float32(x), float32(y)
				lost := (2 + wave(float32(ax*u)+float32(ay*v)+phase) + wave(float32(bx*u)+float32(by*v))) / 4
				row[x] = uint8(float32(shade) * overall * (1 - float32(depth*lost)))
			}
		}
	}
}

// photograph turns the ink into the picture.
func (c *Composer) photograph(medium Medium, height float32) {
	d, size := c.dice, c.ink.Rect.Size()
	c.light = slices.Grow(c.light[:0], len(c.ink.Pix))[:len(c.ink.Pix)]
	for i, shade := range c.ink.Pix {
		c.light[i] = float32(shade) / math.MaxUint8
	}
	grey.Reshape(&c.picture, size)
	onPaper := medium == Hand || medium == Print
	if onPaper && d.Chance(0.22) {
		c.scan(height)
		return
	}
	blur := height * d.Factor(0.008, 0.045)
	switch {
	case medium == Defocused:
		c.defocus(height)
		blur /= 2
	case medium == Display:
		blur *= 1.2
	case medium == Print && d.Chance(0.5):
		// Print stays legible further out of focus, and a lone glyph furthest.
		blur = height * d.From(0.03, 0.07+0.06/float32(max(1, len(c.places))))
	}
	c.blur(blur)
	// Patterns and noise are in proportion to what is left of the ink.
	if darkest := slices.Max(c.light); darkest > 0 {
		for i := range c.light {
			c.light[i] /= max(darkest, 0.35)
		}
	}
	if onPaper && d.Chance(0.35) {
		c.addPattern(height)
	}

	if d.Chance(0.25) || medium == Display && d.Chance(0.5) {
		c.darkenEdges(height)
	}

	paper := d.From(90, 255)
	contrast := d.From(0.15, 0.9)
	if medium == Display {
		contrast = d.Factor(0.07, 0.9)
	}
	noise := d.Factor(0.005, 0.07)
	// A shadow or a glare has an edge that is sharp or soft, somewhere in or near the picture.
	shadow, steepness := d.From(-0.1, 0.45)*d.Uniform(), d.Factor(0.1, 8)/height
	acrossEdge, downEdge := d.Normal(steepness), d.Normal(steepness)
	edge := float32(acrossEdge*d.From(0, float32(size.X))) + float32(downEdge*d.From(0, float32(size.Y)))
	if coarse := d.Chance(0.25); coarse || medium == Display && d.Chance(0.5) {
		c.addNoise(3 * noise)
		c.blur(d.From(0.6, 1.1))
	} else {
		c.addNoise(noise)
	}
	for y := range size.Y {
		row := grey.Row(&c.picture, y)
		for x, ink := range c.light[y*size.X:][:size.X] {
			const steps = 256
			shaded := float32(max(0, min(int(steps*(float32(acrossEdge*float32(x))+float32(downEdge*float32(y))-edge)), steps))) / steps
			row[x] = uint8(max(0, min(int(paper*(1-float32(shadow*shaded))*(1-float32(contrast*ink))), math.MaxUint8)))
		}
	}
}

// scan makes a picture of two shades, with ragged edges.
func (c *Composer) scan(height float32) {
	d := c.dice
	c.blur(height * d.Factor(0.008, 0.03))
	// No stroke of the writing may vanish, so the level follows the palest glyph.
	level := float32(0.5)
	for _, p := range c.places {
		var darkest float32
		for y := range c.ink.Rect.Dy() {
			row := c.light[y*c.ink.Stride:][:c.ink.Stride]
			left := max(0, min(int(p.Centre.X-float32(p.Width/2))-2, len(row)-1))
			if dy := float32(y) - p.Centre.Y; max(dy, -dy) < 0.6*height {
				darkest = max(darkest, slices.Max(row[left:min(len(row), left+int(p.Width)+5)]))
			}
		}
		level = min(level, max(0.1, 0.55*darkest))
	}
	level *= d.From(0.55, 1)
	c.addNoise(level * d.From(0, 0.2))
	for i, ink := range c.light {
		if c.picture.Pix[i] = math.MaxUint8; ink > level {
			c.picture.Pix[i] = 0
		}
	}
}

// addPattern prints fine lines under the writing, straight or wavy and perhaps crossed, as on a cheque.
func (c *Composer) addPattern(height float32) {
	d, width := c.dice, c.ink.Rect.Dx()
	for range d.Between(1, 2) {
		frequency, strength := 1/max(2.2, height*d.Factor(0.07, 0.4)), d.Factor(0.03, 0.26)
		across, down := frequency*d.From(-1, 1), frequency*d.From(-1, 1)
		if d.Chance(0.3) {
			across, down = 0, frequency
		}
		sway, swayAcross, swayDown := d.From(0, 3)*d.Uniform(), d.Normal(0.25/height), d.Normal(0.25/height)
		for y := range c.ink.Rect.Dy() {
			row, v := c.light[y*width:][:width], float32(y)
			for x, ink := range row {
				u := float32(x)
				phase := float32(across*u) + float32(down*v) + float32(sway*wave(float32(swayAcross*u)+float32(swayDown*v)))
				row[x] += float32(strength * (1 - ink) * (1 + wave(phase)) / 2)
			}
		}
	}
}

func (c *Composer) defocus(height float32) {
	d := c.dice
	c.blur(0.05 * height)
	boldness := d.From(1, 2.6) / max(slices.Max(c.light), 0.1)
	for i, ink := range c.light {
		c.light[i] = min(1, boldness*ink)
	}
	spread := height * d.From(0.06, 0.175)
	c.blur(spread)
	c.addNoise(d.Factor(0.004, 0.04))
	if c.blur(0.9); d.Chance(0.7) {
		unsharp, amount := slices.Clone(c.light), d.From(1, 2.5)
		c.blur(spread * d.From(0.5, 0.9))
		for i, ink := range unsharp {
			c.light[i] = max(0, ink+float32(amount*(ink-c.light[i])))
		}
	}
}

// darkenEdges shades the picture's sides, as a lens, a scanner's lid or a display's frame does.
func (c *Composer) darkenEdges(height float32) {
	d, size := c.dice, c.ink.Rect.Size()
	for side := range 4 {
		width, darkness := d.Factor(1, max(2, 0.6*height)), d.From(-0.6, 0.9)*d.Uniform()
		length, depth := size.Y, size.X
		if side >= 2 {
			length, depth = depth, length
		}
		for i := 0; i < min(int(width)+1, depth) && darkness > 0; i++ {
			at := []int{i, size.X - 1 - i, i * size.X, (size.Y - 1 - i) * size.X}[side]
			for range length {
				c.light[at] += float32(darkness * (1 - float32(i)/width) * (1 - c.light[at]))
				at += []int{size.X, 1}[side/2]
			}
		}
	}
}

// blur spreads the light by a standard deviation in pixels, in passes over three pixels.
func (c *Composer) blur(spread float32) {
	const mostVariance = 0.6 // of one pass
	passes := 1 + int(spread*spread/mostVariance)
	side := spread * spread / float32(passes) / 2
	c.spare = slices.Grow(c.spare[:0], len(c.light))[:len(c.light)]
	for range passes {
		for _, step := range [...]int{1, c.ink.Stride} {
			copy(c.spare, c.light)
			before, after, middle := c.spare[:len(c.spare)-step], c.spare[min(2*step, len(c.spare)):], c.light[step:]
			for i, next := range after {
				middle[i] += float32(side * (before[i] + next - float32(2*middle[i])))
			}
		}
	}
}

// addNoise adds grain with about the given standard deviation, in which neighbours may be alike.
func (c *Composer) addNoise(spread float32) {
	const byteSpread = 74
	var bits uint64
	var grain float32
	kept := c.dice.From(0, 0.7)
	for i := range c.light {
		if bits >>= 8; i%8 == 0 {
			bits = c.dice.Uint64()
		}
		grain = float32(kept*grain) + float32(float32(int8(bits))*(spread/byteSpread))
		c.light[i] += grain
	}
}
