package ink

import (
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A sheet is what a first look at a picture shows.
type sheet struct {
	// clean means that one level parts ink from paper, and that f.ink has been set.
	clean bool
	// noisy means that it took Otsu's level to do so.
	noisy bool
	// cropped means that the ink is surely one glyph, cropped tight.
	cropped bool
	// soft means that there is room for faint ink, and paper flat enough to show it.
	soft   bool
	gray   *image.Gray // nil if the picture never had to be converted
	shades bitmap.Shades
	dark   bool // the ink is
}

const (
	// leastContrast is the faintest mark that is more than a flaw in the paper.
	leastContrast = 8
	// darkestPaper: a picture of one shade below this is black.
	darkestPaper = 64
	// maxGrayPixels: in a larger picture a fraction of a pixel is not worth a copy.
	maxGrayPixels = 4 << 20
)

// thumbnailSide: a picture this narrow is all glyph, with no room for clutter
// or for a change of light. It admits MNIST's 28 pixels and the common 32.
const thumbnailSide = 32

// cut tries to split img at a single level.
func (f *Finder) cut(img image.Image) (sheet, error) {
	s, err := f.cutFlat(img)
	if err != nil || s.clean {
		return s, err
	}
	if shorter(img.Bounds()) > thumbnailSide {
		f.cutNoisyCrop(&s)
	} else if s.clean = f.cutNoisy(s.gray, 0) >= leastSeparation; !s.clean {
		return s, ErrNoInk
	}
	return s, nil
}

// cutFlat splits img halfway between its extremes. Unlike Otsu's, this level does
// not move with the amount of paper, and it needs no histogram.
func (f *Finder) cutFlat(img image.Image) (sheet, error) {
	f.ink = Ink{Bits: &f.bits, Source: img.Bounds()}
	if f.ink.Source.Empty() {
		return sheet{}, ErrNoInk
	}
	if lightPixels(&f.bits, img) {
		return sheet{clean: true}, f.settleTwoShades()
	}
	s := sheet{gray: f.gray(img)}
	s.shades = bitmap.Survey(s.gray)
	darkest, lightest := s.shades.Darkest, s.shades.Lightest
	switch {
	case darkest == lightest:
		f.bits.Threshold(s.gray, darkestPaper-1)
	case lightest-darkest < leastContrast && darkest > 0: // from 0 it may be a mask of 0 and 1
		return s, nil
	default:
		f.bits.Threshold(s.gray, s.shades.Middle())
	}
	if s.clean = s.shades.Bilevel(); s.clean {
		return s, f.settleTwoShades()
	}

	atPaper, flip, paper, level := s.shades.AtDarkest, uint8(0), darkest, s.shades.Middle()-darkest
	if s.dark = f.inkIsDark(&f.bits, 0); s.dark {
		atPaper, flip, paper = s.shades.AtLightest, 255, ^lightest
		f.bits.Threshold(s.gray, lightest-level-1)
		f.bits.Invert()
	}
	// JPEG's ripples leave about half of a white page exactly white.
	if s.clean = 3*atPaper >= s.shades.Total-f.bits.Count() && lightest-darkest >= leastContrast; !s.clean {
		return s, nil
	}
	s.soft = shorter(s.gray.Rect) > thumbnailSide
	if f.ink.Level = level; s.shades.Total <= maxGrayPixels {
		f.ink.Gray = f.strengthIn(s.gray, flip, paper)
	}
	return s, nil
}

// strengthIn returns (gray xor flip) - paper, which is often gray itself.
func (f *Finder) strengthIn(gray *image.Gray, flip, paper uint8) *image.Gray {
	if flip|paper == 0 {
		return gray
	}
	return grey.Subtract(&f.strength, gray, flip, paper)
}

// gray returns img in grey, and leaves it in f.converter.
func (f *Finder) gray(img image.Image) *image.Gray {
	if b, ok := img.(*bitmap.Bitmap); ok {
		img = b.Gray(&f.unpacked)
	}
	return f.converter.Gray(img, f.Polarity == Light)
}

// lightPixels sets dst to the lighter pixels of img if it plainly has just two
// shades, which spares converting it.
func lightPixels(dst *bitmap.Bitmap, img image.Image) bool {
	switch img := img.(type) {
	case *bitmap.Bitmap:
		if img != dst {
			dst.Reset(img.Width, img.Height)
			copy(dst.Words, img.Words)
		}
		dst.Invert()
		return true
	case *image.Paletted:
		indices := &image.Gray{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
		used := bitmap.Survey(indices)
		low, lowIsOpaque := grey.PaletteLuma(img.Palette, used.Darkest)
		high, highIsOpaque := grey.PaletteLuma(img.Palette, used.Lightest)
		if !used.Bilevel() || !lowIsOpaque || !highIsOpaque || low == high {
			return false
		}
		dst.Threshold(indices, used.Darkest)
		if low > high {
			dst.Invert()
		}
		return true
	}
	return false
}

// settleTwoShades turns f.bits from the light pixels into the ink.
func (f *Finder) settleTwoShades() error {
	b := &f.bits
	var dark bool
	if light := b.Count(); light > 0 && light < b.Width*b.Height {
		dark = f.inkIsDark(b, bilevelDarkBias)
	} else if dark = light == 0; !f.isSolidInk(dark, b.Width, b.Height) {
		return ErrNoInk
	}
	if dark {
		b.Invert()
	}
	return nil
}
