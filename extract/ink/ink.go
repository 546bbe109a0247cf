// Package ink finds the writing in a picture.
package ink

import (
	"errors"
	"image"
	"image/color"

	"github.com/glyphgram/glyphgram/bitmap"
)

// Polarity says whether the ink is darker or lighter than the paper.
type Polarity string

// The polarities. The empty string means Auto.
const (
	Auto  Polarity = "auto"
	Dark  Polarity = "dark"
	Light Polarity = "light"
)

// ErrNoInk is the error for a picture of blank paper.
var ErrNoInk = errors.New("no ink found: the image is blank")

// Ink is the writing found in a picture.
type Ink struct {
	// Bits tells ink from paper.
	Bits *bitmap.Bitmap
	// Gray is the size of Bits and holds the strength of the ink, from 0 for
	// paper, whatever the polarity. It is nil if the picture has only two shades.
	// It may share the picture's memory, so it is only to be read.
	Gray *image.Gray
	// Level is where Gray was cut to make Bits: ink is above it.
	Level uint8
	// Source is the part of the picture that Bits covers, in the picture's
	// coordinates. It is larger than Bits where a photo was reduced.
	Source image.Rectangle
}

// A Finder finds ink. It keeps its buffers from one picture to the next, so it
// serves one goroutine at a time. The zero value is ready to use.
type Finder struct {
	Polarity Polarity

	ink  Ink
	bits bitmap.Bitmap
	gray image.Gray
}

// Find returns the ink of a picture of one glyph, or [ErrNoInk]. The result is
// valid until the next call.
func (f *Finder) Find(img image.Image) (*Ink, error) {
	r := img.Bounds()
	w, h := r.Dx(), r.Dy()
	g := &f.gray
	*g = image.Gray{Pix: g.Pix[:0], Stride: w, Rect: image.Rect(0, 0, w, h)}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if gray, ok := img.(*image.Gray); ok {
			g.Pix = append(g.Pix, gray.Pix[gray.PixOffset(r.Min.X, y):][:w]...)
			continue
		}
		for x := r.Min.X; x < r.Max.X; x++ {
			g.Pix = append(g.Pix, color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y)
		}
	}
	shades := bitmap.Survey(g)
	lo, hi := shades.Darkest, shades.Lightest
	if lo >= hi {
		return nil, ErrNoInk
	}
	mid, light := lo+(hi-lo-1)/2, 0
	f.bits.Threshold(g, mid)
	for _, p := range [...]image.Point{{0, 0}, {w - 1, 0}, {0, h - 1}, {w - 1, h - 1}} {
		if f.bits.Ink(p.X, p.Y) {
			light++
		}
	}
	dark := f.Polarity == Dark || f.Polarity != Light && light > 0
	for i, v := range g.Pix {
		if dark {
			g.Pix[i] = hi - v
		} else {
			g.Pix[i] = v - lo
		}
	}
	f.bits.Threshold(g, mid-lo)
	f.ink = Ink{Bits: &f.bits, Gray: g, Level: mid - lo, Source: r}
	return &f.ink, nil
}

// Page returns all the writing on a page, at the picture's own size, or
// [ErrNoInk]. The result is valid until the next call.
func (f *Finder) Page(img image.Image) (*bitmap.Bitmap, error) {
	ink, err := f.Find(img)
	if err != nil {
		return nil, err
	}
	return ink.Bits, nil
}
