package ink

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
)

// A sheet is what a first look at a picture shows.
type sheet struct {
	// clean means that the paper is of one shade, and that f.ink has been set.
	clean  bool
	gray   *image.Gray // nil if the picture never had to be converted
	shades bitmap.Shades
	dark   bool // the ink is
}

const (
	// leastContrast is the faintest mark that is more than a flaw in the paper.
	leastContrast = 8
	// maxGrayPixels: in a larger picture a fraction of a pixel is not worth a copy.
	maxGrayPixels = 4 << 20
)

// cut splits img halfway between its extremes. Unlike Otsu's, this level does
// not move with the amount of paper, and it needs no histogram.
func (f *Finder) cut(img image.Image) (sheet, error) {
	f.ink = Ink{Bits: &f.bits, Source: img.Bounds()}
	if f.ink.Source.Empty() {
		return sheet{}, ErrNoInk
	}
	if f.converter.lightPixels(&f.bits, img) {
		return sheet{clean: true}, f.settleTwoShades()
	}
	s := sheet{gray: f.converter.gray(img, f.Polarity)}
	s.shades = bitmap.Survey(s.gray)
	darkest, lightest := s.shades.Darkest, s.shades.Lightest
	switch {
	case darkest == lightest:
		f.bits.Threshold(s.gray, 63)
	case lightest-darkest < leastContrast && darkest > 0: // from 0 it may be a mask of 0 and 1
		return s, nil
	default:
		f.bits.Threshold(s.gray, s.shades.Middle())
	}
	if s.clean = s.shades.Bilevel(); s.clean {
		return s, f.settleTwoShades()
	}

	atPaper, flip, paper, level := s.shades.AtDarkest, uint8(0), darkest, s.shades.Middle()-darkest
	if s.dark = f.inkIsDark(&f.bits); s.dark {
		atPaper, flip, paper = s.shades.AtLightest, 255, ^lightest
		f.bits.Threshold(s.gray, lightest-level-1)
		f.bits.Invert()
	}
	// JPEG's ripples leave about half of a white page exactly white.
	if s.clean = 3*atPaper >= s.shades.Total-f.bits.Count() && lightest-darkest >= leastContrast; !s.clean {
		return s, nil
	}
	switch f.ink.Level = level; {
	case s.shades.Total > maxGrayPixels:
	case flip|paper == 0:
		f.ink.Gray = s.gray
	default:
		f.ink.Gray = reshape(&f.strength, s.gray.Rect.Size())
		for y := range f.bits.Height {
			subtract(row(f.ink.Gray, y), row(s.gray, y), flip, paper)
		}
	}
	return s, nil
}

// settleTwoShades turns f.bits from the light pixels into the ink.
func (f *Finder) settleTwoShades() error {
	b := &f.bits
	var dark bool
	if light := b.Count(); light > 0 && light < b.Width*b.Height {
		dark = f.inkIsDark(b)
	} else if dark = light == 0; !f.isSolidInk(dark, b.Width, b.Height) {
		return ErrNoInk
	}
	if dark {
		b.Invert()
	}
	return nil
}

// faintInk returns what is at least an eighth as strong as the strongest ink.
func (f *Finder) faintInk(s sheet) *bitmap.Bitmap {
	if s.shades.Bilevel() {
		return &f.bits
	}
	if eighth := (s.shades.Lightest - s.shades.Darkest) / 8; s.dark {
		f.faint.Threshold(s.gray, s.shades.Lightest-eighth-1)
		f.faint.Invert()
	} else {
		f.faint.Threshold(s.gray, s.shades.Darkest+eighth)
	}
	return &f.faint
}

// isHazy reports whether a clean picture has more faint ink than the soft edges
// of its strokes explain: a shadow, or pale writing beside a black speck.
func (f *Finder) isHazy(s sheet) bool {
	return !s.shades.Bilevel() && f.faintInk(s).Count() > 3*f.bits.Count()
}

// isCluttered reports whether a clean picture seems to show more than a glyph,
// so that it needs the photo path after all.
func (f *Finder) isCluttered(s sheet) bool {
	if f.isHazy(s) {
		return true
	}
	if borderCount(&f.bits) == 0 {
		return false
	}
	var scenery, rule, inner bool
	bounds := f.bits.Bounds()
	for _, p := range f.partition.split(f.faintInk(s)) {
		crosses := p.box.Dx() == bounds.Dx() || p.box.Dy() == bounds.Dy()
		switch {
		case f.partition.isScenery(&p):
			scenery = true
		case crosses && 24*p.pen() < float64(longer(bounds)):
			rule = true
		case p.contact == 0 && longer(p.box) >= max(leastGlyphSide, shorter(bounds)/16):
			inner = true
		}
	}
	return scenery && inner || rule && hasStraightCrossing(f.faintInk(s))
}

// dropSpecks removes from f.ink what is no part of its glyph.
func (f *Finder) dropSpecks() {
	p := &f.partition
	if longer(f.bits.Bounds()) <= thumbnailSide || len(p.split(&f.bits)) < 2 || longer(f.bits.InkBounds()) <= thumbnailSide {
		return
	}
	p.gather(p.largest(), true)
	dropped := 0
	for _, part := range p.parts {
		if !part.kept {
			dropped += part.area
		}
	}
	switch {
	case dropped == 0:
	case f.ink.Gray == nil:
		p.eraseDropped(&f.bits)
	default:
		f.ink.Source = p.cutOut(&f.cutOut, f.ink.Gray).Add(f.ink.Source.Min)
		f.ink.Gray = &f.cutOut
		f.bits.Threshold(f.ink.Gray, f.ink.Level)
	}
}

// How far apart the means of ink and paper must be, in standard deviations of
// the paper. Otsu's level splits Gaussian noise by 2.7 and an even slope by 3.5.
const (
	leastThumbnailSeparation = 3.7
	leastCropSeparation      = 6
)

// cutNoisy sets f.ink by Otsu's level, and reports whether that found two
// distinct shades rather than splitting one.
func (f *Finder) cutNoisy(gray *image.Gray, leastSeparation float64) bool {
	level := bitmap.Otsu(gray)
	if f.bits.Threshold(gray, level); f.bits.Count() == 0 {
		return false
	}
	var flip uint8
	if f.inkIsDark(&f.bits) {
		flip, level = 255, 254-level
		f.bits.Invert()
	}
	var count, sum, squares [2]float64 // of paper, then ink
	for y := range f.bits.Height {
		for _, v := range row(gray, y) {
			v, class := float64(v^flip), (int(v^flip)+255-int(level))>>8
			count[class], sum[class], squares[class] = count[class]+1, sum[class]+v, squares[class]+v*v
		}
	}
	paper := sum[0] / count[0]
	contrast, deviation := sum[1]/count[1]-paper, math.Sqrt(max(squares[0]/count[0]-paper*paper, 0))
	if contrast < max(leastContrast, leastSeparation*deviation) {
		return false
	}
	f.ink.Gray, f.ink.Level = reshape(&f.strength, gray.Rect.Size()), level-uint8(paper)
	for y := range f.bits.Height {
		strength := row(f.ink.Gray, y)
		for x, v := range row(gray, y) {
			strength[x] = max(v^flip, uint8(paper)) - uint8(paper)
		}
	}
	return true
}

// isNoisyCrop reports whether a picture is an evenly lit glyph that fills it,
// and if so sets f.ink.
func (f *Finder) isNoisyCrop(gray *image.Gray) bool {
	const maxCropSide = 512 // beyond this a bold shape at the border is more likely a desk
	if longer(gray.Rect) > maxCropSide || !f.cutNoisy(gray, leastCropSeparation) {
		return false
	}
	return sidesTouched(f.bits.InkBounds().Inset(-fringe), f.bits.Bounds()) == 4
}
