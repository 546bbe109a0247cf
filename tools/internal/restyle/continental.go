// Package restyle alters handwritten digits, light on 0 and of the size of MNIST's,
// into styles and pens that the training data has too few of.
package restyle

import (
	"image"
	"image/draw"
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// MNIST was written in the United States, and has few digits in the styles that
// most of the world learns at school. These are made by adding a stroke to some
// of its own.
var styles = map[string]struct {
	share float64
	add   func(d *digit)
}{
	"1": {0.07, (*digit).addFlag},
	"7": {0.02, (*digit).addCrossbar},
	"9": {0.03, (*digit).addTail},
}

// Continental now and then returns a copy of a digit in another style, and else nil.
func Continental(img image.Image, label string, random *rand.Rand) image.Image {
	style, ok := styles[label]
	if !ok || random.Float64() >= style.share {
		return nil
	}
	d := newDigit(img, random)
	style.add(d)
	return d.picture
}

// A digit is a picture of light ink whose lower part is a stem. Places are
// complex numbers, so that multiplying turns them: x is real and y imaginary.
type digit struct {
	picture *image.Gray
	random  *rand.Rand
	// The stem runs from top to bottom. The top is as high as the ink, whether or
	// not the stem reaches it.
	top, bottom complex128
	penWidth    float64
}

func newDigit(img image.Image, random *rand.Rand) *digit {
	const room = 10 // pixels on each side for the new stroke
	d := &digit{picture: image.NewGray(img.Bounds().Inset(-room)), random: random}
	draw.Draw(d.picture, img.Bounds(), img, img.Bounds().Min, draw.Src)
	var centres []complex128
	var widths []float64
	for y := d.picture.Rect.Min.Y; y < d.picture.Rect.Max.Y; y++ {
		var width, moment float64
		for x := d.picture.Rect.Min.X; x < d.picture.Rect.Max.X; x++ {
			ink := float64(d.picture.GrayAt(x, y).Y) / math.MaxUint8
			width, moment = width+ink, moment+ink*float64(x)
		}
		if width > 0.5 {
			centres, widths = append(centres, complex(moment/width, float64(y))), append(widths, width)
		}
	}
	last := len(centres) - 1
	d.bottom = centres[last-1]
	slope := (d.bottom - centres[last*2/3]) / complex(imag(d.bottom-centres[last*2/3]), 0)
	d.top = d.bottom - slope*complex(imag(d.bottom-centres[1]), 0)
	d.penWidth = widths[last*4/5] / cmplx.Abs(slope)
	// A stem that is the whole digit is followed to its real end.
	if widths[2] < 2*d.penWidth {
		d.top = centres[1]
	}
	return d
}

func (d *digit) from(low, high float64) float64 { return low + (high-low)*d.random.Float64() }

// addFlag gives a 1 an upstroke, and sometimes a foot.
func (d *digit) addFlag() {
	stem := d.bottom - d.top
	d.curve(d.top, stem*cmplx.Rect(d.from(0.25, 0.65), d.from(0.35, 0.8)), d.from(-0.1, 0.4))
	if d.random.Float64() < 0.3 {
		d.cross(d.bottom, d.from(0.2, 0.45))
	}
}

// addCrossbar crosses a 7.
func (d *digit) addCrossbar() {
	d.cross(d.top+(d.bottom-d.top)*complex(d.from(0.42, 0.6), 0), d.from(0.18, 0.38))
}

// addTail curls the stem of a 9 to the left.
func (d *digit) addTail() {
	stem := d.bottom - d.top
	d.curve(d.bottom, stem*cmplx.Rect(d.from(0.45, 0.85), d.from(0, 0.3)), d.from(1.8, 3))
}

// cross draws a nearly level bar that reaches a share of the stem's length to each side.
func (d *digit) cross(centre complex128, share float64) {
	half := cmplx.Rect(share*cmplx.Abs(d.bottom-d.top), d.from(-0.2, 0.08))
	d.curve(centre-half*complex(d.from(0.8, 1.2), 0), 2*half, 0)
}

// curve draws a stroke that sets out along a vector, is as long as it, and turns
// clockwise by an angle on the way.
func (d *digit) curve(at, along complex128, angle float64) {
	const steps = 60
	step := along / steps
	for range steps {
		d.dot(at)
		at, step = at+step, step*cmplx.Rect(1, angle/steps)
	}
}

func (d *digit) dot(at complex128) {
	radius := min(d.penWidth, 3) / 2
	reach := image.Rect(-3, -3, 5, 5).Add(image.Pt(int(real(at)), int(imag(at)))).Intersect(d.picture.Rect)
	for y := reach.Min.Y; y < reach.Max.Y; y++ {
		for x := reach.Min.X; x < reach.Max.X; x++ {
			cover := max(0, min(radius+0.5-cmplx.Abs(complex(float64(x), float64(y))-at), 1))
			pixel := &d.picture.Pix[d.picture.PixOffset(x, y)]
			*pixel = max(*pixel, uint8(cover*math.MaxUint8))
		}
	}
}
