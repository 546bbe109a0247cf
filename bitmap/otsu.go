package bitmap

import (
	"image"

	"github.com/glyphgram/glyphgram/internal/grey"
)

// Otsu returns the level that best splits gray into two classes, those above it
// and the rest: the one with the largest variance between the classes (Otsu, "A
// Threshold Selection Method from Gray-Level Histograms"). Of a run of levels
// that split alike it returns the middle one.
func Otsu(gray *image.Gray) uint8 {
	shades := Survey(gray)
	if shades.Bilevel() {
		return shades.Middle()
	}
	counts := grey.HistogramOf(gray)
	var total, totalSum int
	for v, count := range counts {
		total, totalSum = total+count, totalSum+v*count
	}
	var dark, darkSum, first, last int
	var best float64
	for level := int(shades.Darkest); level < int(shades.Lightest); level++ {
		dark, darkSum = dark+counts[level], darkSum+level*counts[level]
		light := total - dark
		gap := float64(totalSum-darkSum)/float64(light) - float64(darkSum)/float64(dark)
		if variance := float64(dark) * float64(light) * gap * gap; variance > best {
			best, first, last = variance, level, level
		} else if counts[level] == 0 && last == level-1 {
			last = level
		}
	}
	return uint8((first + last) / 2)
}
