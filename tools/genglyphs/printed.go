package main

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/disintegration/imaging"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/tools/internal/typeface"
)

// print adds so many of some runes, in random fonts and sizes.
func (s *stock) print(runes []rune, count int, label func(string) string) {
	for count > 0 {
		r, family := runes[s.random.IntN(len(runes))], s.families[s.random.IntN(len(s.families))]
		if family.Style == typeface.SevenSegment && !strings.ContainsRune(digits, r) {
			continue
		}
		const smallest, largest = 12, 64 // pixels to the em
		size := smallest * math.Pow(float64(largest)/smallest, s.random.Float64())
		if picture := printed(family.Fonts[s.random.IntN(len(family.Fonts))], r, size); picture != nil {
			s.add(label(string(r)), worn(picture, size, s.random))
			count--
		}
	}
}

// printed returns a rune with a margin round it, or nil if the font lacks it.
func printed(font typeface.Font, r rune, size float64) *image.Gray {
	tight, _ := font.Draw(r, size)
	if tight == nil || tight.Rect.Empty() {
		return nil
	}
	margin := int(size / 3)
	picture := image.NewGray(image.Rect(0, 0, tight.Rect.Dx()+2*margin, tight.Rect.Dy()+2*margin))
	draw.Draw(picture, picture.Rect.Inset(margin), tight, tight.Rect.Min, draw.Src)
	return picture
}

// worn now and then blurs a picture, or cuts it to two shades as a scanner would.
func worn(picture *image.Gray, size float64, random *rand.Rand) image.Image {
	const blurredShare, scannedShare, smallestScan = 0.3, 0.3, 20
	switch chance := random.Float64(); {
	case chance < blurredShare:
		return imaging.Blur(picture, 0.3+size/40*random.Float64())
	case chance < blurredShare+scannedShare && size >= smallestScan:
		scan := new(bitmap.Bitmap)
		scan.Threshold(picture, uint8(40+random.IntN(100)))
		return scan
	}
	return picture
}
