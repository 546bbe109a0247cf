package grey

import "image"

// A layer sums up the pixels of a picture that are opaque enough to be seen.
type layer struct {
	seeThrough        bool // some pixel is not
	count             int
	box               image.Rectangle
	darkest, lightest uint32
	sum               uint64
}

const (
	// leastVisibleAlpha keeps out pixels whose colour is mostly rounding error.
	leastVisibleAlpha = opaque / 8
	// A sheet of paper fills its box, as even a disc does, and has marks on it.
	sheetFill, sheetContrast = 0.75, opaque / 12
)

func (c *Converter) surveyLayer(img image.Image) layer {
	l := layer{darkest: opaque}
	for y := range img.Bounds().Dy() {
		left, right := img.Bounds().Dx(), 0
		for x, t := range c.readRow(img, y) {
			if t.alpha < leastVisibleAlpha {
				l.seeThrough = true
				continue
			}
			if t.alpha < opaque {
				t.luma = min(t.luma, t.alpha) * opaque / t.alpha
			}
			l.darkest, l.lightest = min(l.darkest, t.luma), max(l.lightest, t.luma)
			l.count, l.sum = l.count+1, l.sum+uint64(t.luma)
			left, right = min(left, x), x+1
		}
		l.box = l.box.Union(image.Rectangle{image.Pt(left, y), image.Pt(right, y+1)})
	}
	return l
}

// backdrop returns the shade to lay the picture on. It returns false if the
// colours say too little, so that the shape is in the alpha channel.
func (l layer) backdrop() (shade uint32, ok bool) {
	if l.count == 0 {
		return 0, false
	}
	contrast := l.lightest - l.darkest
	if contrast < sheetContrast && l.seeThrough {
		return 0, false
	}
	if float64(l.count) < sheetFill*float64(l.box.Dx()*l.box.Dy()) {
		return opaque, contrast > opaque/2 // strokes, of which the white ones are an eraser's
	}
	if mean := uint32(l.sum / uint64(l.count)); mean-l.darkest < l.lightest-mean {
		return l.darkest, true
	}
	return l.lightest, true
}

// An exposure brings a tone to 8 bits: it is laid on the backdrop, and scaled in 65,536ths.
type exposure struct{ backdrop, scale uint32 }

func (e exposure) shade(t tone) uint8 {
	return uint8(min((t.luma+e.backdrop*(opaque-t.alpha)/opaque)*e.scale>>16, 255))
}

// flatten is the general way to grey, for pictures with alpha or deep samples.
func (c *Converter) flatten(img image.Image, lightShape bool) {
	l := c.surveyLayer(img)
	backdrop, useColours := l.backdrop()
	// Scaling by the lightest pixel also serves data that use only 10 or 12 bits.
	c.exposure = exposure{backdrop, (255<<16 + opaque) / max(l.lightest, backdrop, 255)}
	c.readable = Reshape(&c.own, img.Bounds().Size())
	if _, isGray := img.(*image.Gray16); useColours && !isGray {
		c.readable = nil
	}
	for y := range c.own.Rect.Dy() {
		dst := Row(&c.own, y)
		for x, t := range c.readRow(img, y) {
			if useColours {
				dst[x] = c.exposure.shade(t)
			} else {
				dst[x] = uint8(t.alpha >> 8)
			}
		}
	}
	if !useColours && !lightShape {
		Invert(&c.own, &c.own)
	}
}
