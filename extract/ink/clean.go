package ink

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/internal/grey"
)

// A cut is the first try at a picture, which splits it at a single level.
type cut struct {
	// clean means that one level parts ink from paper, and that f.ink has been set.
	clean bool
	// noisy means that it took Otsu's level to do so.
	noisy bool
	// cropped means that the ink is surely one glyph, cropped tight.
	cropped bool
	// soft means that there is room for faint ink, and paper flat enough to show it.
	soft bool
	// hasMargin means that the ink is known to leave the border free.
	hasMargin bool
	gray      *image.Gray // nil if the picture never had to be converted
	shades    bitmap.Shades
	dark      bool // the ink is
}

func (c *cut) isBilevel() bool { return c.gray == nil || c.shades.Bilevel() }

const (
	// leastFlatPaper is the share of clean paper that has exactly its shade. JPEG's
	// ripples leave about half of a white page white.
	leastFlatPaper = 1.0 / 3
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

func isThumbnail(r image.Rectangle) bool { return longer(r) <= thumbnailSide }

// cut tries to split img at a single level.
func (f *Finder) cut(img image.Image) (cut, error) {
	c, err := f.cutFlat(img)
	if err != nil || c.clean {
		return c, err
	}
	if shorter(img.Bounds()) > thumbnailSide {
		f.cutNoisyCrop(&c)
		return c, nil
	}
	c.clean = f.cutNoisy(c.gray, 0) >= leastSeparation
	if !c.clean {
		return c, ErrNoInk
	}
	return c, nil
}

// cutFlat splits img halfway between its extremes. Unlike Otsu'c, this level does
// not move with the amount of paper, and it needs no histogram.
func (f *Finder) cutFlat(img image.Image) (cut, error) {
	f.ink = Ink{Bits: &f.bits, Source: img.Bounds()}
	f.frame.noisy = false
	if f.ink.Source.Empty() {
		return cut{}, ErrNoInk
	}
	if f.lightPixels(img) {
		return cut{clean: true}, f.settleTwoShades()
	}
	c := cut{gray: f.gray(img)}
	c.shades = bitmap.Survey(c.gray)
	darkest, lightest := c.shades.Darkest, c.shades.Lightest
	switch {
	case darkest == lightest:
		f.bits.Threshold(c.gray, darkestPaper-1)
	case lightest-darkest < leastContrast && darkest > 0: // from 0 it may be a mask of 0 and 1
		return c, nil
	default:
		f.bits.Threshold(c.gray, c.shades.Middle())
	}
	if c.shades.Bilevel() {
		c.clean = true
		return c, f.settleTwoShades()
	}

	atPaper, flip, paper, level := c.shades.AtDarkest, uint8(0), darkest, c.shades.Middle()-darkest
	onBorder := borderCount(&f.bits)
	c.dark = f.inkIsDark(&f.bits, onBorder, 0)
	c.hasMargin = onBorder == 0 && !c.dark || onBorder == 2*(f.bits.Width+f.bits.Height) && c.dark
	if c.dark {
		atPaper, flip, paper = c.shades.AtLightest, 255, ^lightest
		f.bits.Threshold(c.gray, lightest-level-1)
		f.bits.Invert()
	}
	// Most pictures pass without their ink being counted.
	isFlat := ratio(atPaper, c.shades.Total) >= leastFlatPaper || ratio(atPaper, c.shades.Total-f.bits.Count()) >= leastFlatPaper
	c.clean = isFlat && lightest-darkest >= leastContrast
	if !c.clean {
		return c, nil
	}
	c.soft = shorter(c.gray.Rect) > thumbnailSide
	f.ink.Level = level
	if c.shades.Total <= maxGrayPixels {
		f.ink.Gray = f.strengthIn(c.gray, flip, paper)
	}
	return c, nil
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

// lightPixels sets f.bits to the lighter pixels of img if it plainly has just two
// shades, which spares converting it.
func (f *Finder) lightPixels(img image.Image) bool {
	dst, indices := &f.bits, &f.indices
	switch img := img.(type) {
	case *bitmap.Bitmap:
		if img != dst {
			dst.Reset(img.Width, img.Height)
			copy(dst.Words, img.Words)
		}
		dst.Invert()
		return true
	case *image.Paletted:
		*indices = image.Gray{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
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

// isUniform reports whether b, which is not empty, is all ink or all paper.
func isUniform(b *bitmap.Bitmap) bool {
	inFirstRow := b.CountRun(0, 0, b.Width)
	return inFirstRow%b.Width == 0 && slices.Equal(b.Words[b.Stride:], b.Words[:len(b.Words)-b.Stride])
}

// settleTwoShades turns f.bits from the light pixels into the ink.
func (f *Finder) settleTwoShades() error {
	b := &f.bits
	dark := !b.Ink(0, 0)
	if !isUniform(b) {
		dark = f.inkIsDark(b, borderCount(b), bilevelDarkBias)
	} else if !f.isSolidInk(dark, b.Bounds()) {
		return ErrNoInk
	}
	if dark {
		b.Invert()
	}
	return nil
}
