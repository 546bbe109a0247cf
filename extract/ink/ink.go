package ink

import (
	"errors"
	"fmt"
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

// ErrOnlyRuling is the [ErrNoInk] of an empty box or cell, or of a lone rule.
var ErrOnlyRuling = fmt.Errorf("%w but for ruled lines", ErrNoInk)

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
	// Ruling holds the printed lines that were left out of Bits, and Boxed tells that
	// four of them make a box round the writing.
	Ruling []Rule
	Boxed  bool
	// Crowded tells that the picture holds more characters than a glyph has parts,
	// as a page or a table does. Bits may then lack some of them.
	Crowded bool
}

// A Rule is a printed line, in the picture's coordinates. On a curled page it bends
// between its ends.
type Rule struct {
	From, To image.Point
	Width    int
}

// A Finder finds ink. It keeps its buffers from one picture to the next, so it
// serves one goroutine at a time. The zero value is ready to use.
type Finder struct {
	Polarity Polarity
	// KeepBox is for symbols that have a box or are one. It takes a box, an underline,
	// a cell's sides and a lone rule for ink. The lines of ruled paper still go.
	KeepBox bool

	ink              Ink
	bits, faint      bitmap.Bitmap
	strength, cutOut image.Gray
	unpacked         image.Gray // a bitmap in grey
	indices          image.Gray // a view of a paletted picture
	converter        grey.Converter
	parts            partition // of bits
	spare            partition // of whatever else is being judged
	frame            frame
	photo            photo
}

// Find returns the ink of a picture of one glyph, or [ErrNoInk]. It leaves out specks
// and ruling, but no writing of the glyph's own size and pen, however far off. The
// result is valid until the next call.
func (f *Finder) Find(img image.Image) (*Ink, error) {
	defer f.release(img.Bounds())
	c, err := f.cut(img)
	if err != nil {
		return nil, err
	}
	if c.clean && c.hasMargin && isThumbnail(f.bits.Bounds()) && hasInkInMiddle(&f.bits) {
		return &f.ink, nil // most glyphs of most data sets
	}
	found, err := f.findWriting(img, c)
	if err == nil && !f.KeepBox && f.frame.isEmptyBox(found.Bits) {
		return nil, ErrOnlyRuling
	}
	return found, err
}

func (f *Finder) findWriting(img image.Image, c cut) (*Ink, error) {
	verdict := f.clutter(c)
	switch verdict {
	case onlyRuling:
		return nil, ErrOnlyRuling
	case framed:
		f.dropFrame()
	case doubtful, cluttered:
		if found, isPhoto := f.findInPhoto(img, c, verdict); isPhoto {
			return found, f.photo.blankError(found)
		}
	}
	if f.parts.isDust(&f.bits) {
		return nil, ErrNoInk
	}
	f.dropSpecks()
	return &f.ink, nil
}

// findInPhoto takes the photo path, and reports whether its result stands. That is nil
// on blank paper.
func (f *Finder) findInPhoto(img image.Image, c cut, verdict clutter) (found *Ink, isPhoto bool) {
	if c.gray == nil {
		f.gray(img)
	}
	f.photo.keepBox = f.KeepBox
	found = f.photo.find(f.converter.Colours(), f.Polarity)
	if found == nil {
		return nil, verdict == cluttered || f.photo.ruled || c.noisy && f.photo.framed
	}
	found.move(img.Bounds().Min)
	return found, verdict == cluttered || f.photo.ruled || !f.photo.atBorder
}

func (k *Ink) move(by image.Point) {
	k.Source = k.Source.Add(by)
	for i, r := range k.Ruling {
		k.Ruling[i] = Rule{r.From.Add(by), r.To.Add(by), r.Width}
	}
}

// Page returns all the writing on a page, at the picture's own size, or
// [ErrNoInk]. A picture of two shades keeps every pixel, and a photo loses its
// ruling. The result is valid until the next call.
func (f *Finder) Page(img image.Image) (*bitmap.Bitmap, error) {
	defer f.release(img.Bounds())
	c, err := f.cut(img)
	if err != nil {
		return nil, err
	}
	if c.isBilevel() {
		return &f.bits, nil
	}
	verdict := f.clutter(c)
	if verdict != doubtful && verdict != cluttered {
		return &f.bits, nil
	}
	glyph, isPhoto := f.findInPhoto(img, c, verdict)
	if !isPhoto {
		return &f.bits, nil
	}
	if glyph != nil {
		glyph.move(img.Bounds().Min.Mul(-1))
	}
	f.photo.findAll(&f.bits, f.converter.Colours(), glyph)
	if f.bits.Count() == 0 {
		return nil, ErrNoInk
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
		if estimatePaper(reduced, &f.photo.shrinker).inkIsDark(reduced) {
			return gray
		}
	}
	return grey.Invert(&f.strength, gray)
}

// release lets go of a large picture and of its grey copy, which would otherwise
// stay in memory for as long as the Finder is idle.
func (f *Finder) release(bounds image.Rectangle) {
	if area(bounds) > maxGrayPixels {
		f.converter, f.unpacked, f.indices = grey.Converter{}, image.Gray{}, image.Gray{}
	}
}
