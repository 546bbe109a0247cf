package ink

import (
	"image"
	"math"

	"github.com/glyphgram/glyphgram/bitmap"
)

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
	if f.inkIsDark(&f.bits, 0) {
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

// cutNoisyCrop is cutNoisy for a small picture that is nearly all glyph, which
// shows too little paper for the photo path.
func (f *Finder) cutNoisyCrop(gray *image.Gray) bool {
	const maxCropSide = 256 // beyond this a bold shape at the border is more likely a desk
	if longer(gray.Rect) > maxCropSide || !f.cutNoisy(gray, leastCropSeparation) {
		return false
	}
	sides := sidesTouched(f.bits.InkBounds().Inset(-fringe), f.bits.Bounds())
	bold := 8*f.bits.Count() > f.bits.Width*f.bits.Height
	return sides == 4 || bold && borderCount(&f.bits) == 0
}
