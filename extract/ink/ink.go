package ink

import (
	"errors"
	"image"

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
	// paper, whatever the polarity. It is nil where it would add nothing to Bits:
	// for a picture of two shades, or a clean one of many megapixels. It may share
	// the picture's memory, so it is only to be read.
	Gray *image.Gray
	// Level is where Gray was cut to make Bits: ink is above it. It is about half
	// the strength of the pen.
	Level uint8
	// Source is the part of the picture that Bits covers, in the picture's
	// coordinates. It is larger than Bits where a photo was reduced.
	Source image.Rectangle
}

// A Finder finds ink. It keeps its buffers from one picture to the next, so it
// serves one goroutine at a time. The zero value is ready to use.
type Finder struct {
	Polarity Polarity

	ink              Ink
	bits, faint      bitmap.Bitmap
	strength, cutOut image.Gray
	converter        converter
	partition        partition
	photo            photo
}

// thumbnailSide: a picture this narrow is all glyph, with no room for clutter
// or for a change of light. It admits MNIST's 28 pixels and the common 32.
const thumbnailSide = 32

// Find returns the ink of a picture of one glyph, or [ErrNoInk]. The result is
// valid until the next call.
func (f *Finder) Find(img image.Image) (*Ink, error) {
	bounds := img.Bounds()
	s, err := f.cut(img)
	if err != nil {
		return nil, err
	}
	switch {
	case shorter(bounds) <= thumbnailSide:
		if !s.clean && !f.cutNoisy(s.gray, leastThumbnailSeparation) {
			return nil, ErrNoInk
		}
	case !s.clean || f.isCluttered(s):
		// A glyph at the border may be a tight crop, which the photo path misjudges.
		if s.gray == nil {
			s.gray = f.converter.gray(img, f.Polarity)
		}
		glyph := f.photo.find(f.converter.colour, f.Polarity)
		if glyph != nil && !f.photo.atBorder || !s.clean && !f.isNoisyCrop(s.gray) {
			if glyph == nil {
				return nil, ErrNoInk
			}
			glyph.Source = glyph.Source.Add(bounds.Min)
			return glyph, nil
		}
	}
	f.dropSpecks()
	return &f.ink, nil
}

// Page returns all the writing on a page, at the picture's own size, or
// [ErrNoInk]. A picture of two shades keeps every pixel. The result is valid
// until the next call.
func (f *Finder) Page(img image.Image) (*bitmap.Bitmap, error) {
	s, err := f.cut(img)
	if err != nil {
		return nil, err
	}
	switch {
	case shorter(img.Bounds()) <= thumbnailSide:
		if !s.clean && !f.cutNoisy(s.gray, leastThumbnailSeparation) {
			return nil, ErrNoInk
		}
	case s.clean && !f.isHazy(s), !s.clean && f.isNoisyCrop(s.gray):
	case !f.photo.findAll(&f.bits, f.converter.colour, f.Polarity):
		return nil, ErrNoInk
	}
	return &f.bits, nil
}
