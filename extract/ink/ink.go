package ink

import (
	"errors"
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// Polarity says whether the ink is darker or lighter than the paper.
type Polarity string

// The polarities. The empty string means Auto.
const (
	Auto  Polarity = "auto"
	Dark  Polarity = "dark"
	Light Polarity = "light"
)

// Polarities lists the polarities, the default first.
func Polarities() []Polarity { return []Polarity{Auto, Dark, Light} }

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
	unpacked         image.Gray // a bitmap in grey
	converter        grey.Converter
	partition        partition
	photo            photo
}

// Find returns the ink of a picture of one glyph, or [ErrNoInk]. The result is
// valid until the next call.
func (f *Finder) Find(img image.Image) (*Ink, error) {
	defer f.release(img.Bounds())
	s, err := f.cut(img)
	if err != nil {
		return nil, err
	}
	switch glyph, isPhoto := f.findInPhoto(img, s); {
	case !isPhoto && f.isDust():
		return nil, ErrNoInk
	case !isPhoto:
		f.dropSpecks()
		return &f.ink, nil
	case glyph == nil:
		return nil, ErrNoInk
	default:
		glyph.Source = glyph.Source.Add(img.Bounds().Min)
		return glyph, nil
	}
}

// findInPhoto takes the photo path if img needs it. The glyph is nil on blank paper.
// If img is no photo, f.partition is left with the parts of f.ink.
func (f *Finder) findInPhoto(img image.Image, s sheet) (glyph *Ink, isPhoto bool) {
	verdict := f.clutter(s)
	if verdict == uncluttered {
		return nil, false
	}
	if s.gray == nil {
		f.gray(img)
	}
	glyph = f.photo.find(f.converter.Colours(), f.Polarity)
	return glyph, verdict == cluttered || f.photo.ruled || glyph != nil && !f.photo.atBorder
}

// Page returns all the writing on a page, at the picture's own size, or
// [ErrNoInk]. A picture of two shades keeps every pixel, and a photo loses its
// ruling. The result is valid until the next call.
func (f *Finder) Page(img image.Image) (*bitmap.Bitmap, error) {
	defer f.release(img.Bounds())
	s, err := f.cut(img)
	if err != nil {
		return nil, err
	}
	if s.gray == nil || s.shades.Bilevel() {
		return &f.bits, nil
	}
	if glyph, isPhoto := f.findInPhoto(img, s); isPhoto {
		if f.photo.findAll(&f.bits, f.converter.Colours(), glyph); f.bits.Count() == 0 {
			return nil, ErrNoInk
		}
	}
	return &f.bits, nil
}

// DarkOnLight returns all of img in grey, as dark ink on light paper. The result may
// share the picture's memory, so it is only to be read, and is valid until the next call.
func (f *Finder) DarkOnLight(img image.Image) *image.Gray {
	gray := f.gray(img)
	if f.Polarity == Dark || gray.Rect.Empty() {
		return gray
	}
	if f.Polarity != Light {
		reduced := f.photo.shrinker.Shrink(gray, image.Rectangle{Max: gray.Rect.Size()}, workingSide)
		if estimatePaper(reduced).inkIsDark(reduced) {
			return gray
		}
	}
	return grey.Invert(&f.strength, gray)
}

// release lets go of a large picture and of its grey copy, which would otherwise
// stay in memory for as long as the Finder is idle.
func (f *Finder) release(bounds image.Rectangle) {
	if bounds.Dx()*bounds.Dy() > maxGrayPixels {
		f.converter, f.unpacked = grey.Converter{}, image.Gray{}
	}
}
