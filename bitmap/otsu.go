package bitmap

import "image"

// Otsu returns the level that best splits gray into two classes, those above it
// and the rest: the one with the largest variance between the classes (Otsu, "A
// Threshold Selection Method from Gray-Level Histograms"). Of a run of levels
// that split alike it returns the middle one.
func Otsu(gray *image.Gray) uint8 {
	shades := Survey(gray)
	if shades.Bilevel() {
		return shades.Middle()
	}
	counts := histogram(gray)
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

func histogram(gray *image.Gray) (counts [256]int) {
	// Four tables, so that a run of equal pixels does not wait on one counter.
	var tables [4][256]int
	for y := range gray.Rect.Dy() {
		for x, v := range grayRow(gray, y) {
			tables[x&3][v]++
		}
	}
	for v := range counts {
		counts[v] = tables[0][v] + tables[1][v] + tables[2][v] + tables[3][v]
	}
	return counts
}
