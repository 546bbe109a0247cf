package bitmap

import "image"

// Shades describes the two extremes of a grey image.
type Shades struct {
	Darkest, Lightest uint8
	// AtDarkest and AtLightest count the pixels of those shades, out of Total.
	AtDarkest, AtLightest, Total int
}

// Survey finds the extremes of gray, many times faster than a histogram could.
func Survey(gray *image.Gray) Shades {
	width, height := gray.Rect.Dx(), gray.Rect.Dy()
	if gray.Rect.Empty() {
		return Shades{}
	}
	if gray.Stride == width {
		width, height = width*height, 1
	}
	shades := Shades{Darkest: 255}
	for y := range height {
		shades.merge(survey.Best(gray.Pix[y*gray.Stride:][:width]))
	}
	return shades
}

// Bilevel reports whether the image has no shade between its extremes.
func (s Shades) Bilevel() bool {
	return s.AtDarkest+s.AtLightest >= s.Total
}

// Middle returns the level halfway between the extremes. Lightest is above it
// unless the image has only one shade.
func (s Shades) Middle() uint8 {
	return uint8((int(s.Darkest) + max(int(s.Lightest)-1, int(s.Darkest))) / 2)
}

// merge adds the survey of another part of the image.
func (s *Shades) merge(part Shades) {
	darkest, lightest := min(s.Darkest, part.Darkest), max(s.Lightest, part.Lightest)
	s.AtDarkest = countIf(s.Darkest == darkest, s.AtDarkest) + countIf(part.Darkest == darkest, part.AtDarkest)
	s.AtLightest = countIf(s.Lightest == lightest, s.AtLightest) + countIf(part.Lightest == lightest, part.AtLightest)
	s.Darkest, s.Lightest, s.Total = darkest, lightest, s.Total+part.Total
}

func countIf(condition bool, count int) int {
	if condition {
		return count
	}
	return 0
}
