//go:build !purego

package bitmap

import (
	"image"

	"github.com/glyphgram/glyphgram/internal/kernel"
)

//go:generate go run -C ../tools/kernelgen ./threshold -out ../../bitmap/avx2_amd64.s -stubs ../../bitmap/avx2_amd64.go -pkg bitmap

func init() {
	threshold.Add(kernel.AVX2, thresholdInVectors)
	survey.Add(kernel.AVX2, surveyInVectors)
}

func thresholdInVectors(b *Bitmap, gray *image.Gray, level uint8) {
	// The kernel reads past the end of a row, so it stops before it would leave Pix.
	rows := b.Height
	for rows > 0 && (rows-1)*gray.Stride+64*b.Stride > len(gray.Pix) {
		rows--
	}
	if rows > 0 {
		thresholdAVX2(&b.Words[0], &gray.Pix[0], gray.Stride, rows, b.Stride, b.lastMask(), level)
	}
	thresholdFrom(b, gray, level, rows)
}

func surveyInVectors(pixels []uint8) Shades {
	// The kernel counts in bytes, two pixels a block in each.
	const blockSize, maxBlocks = 64, 127
	shades := Shades{Darkest: 255}
	for len(pixels) >= blockSize {
		blocks := min(len(pixels)/blockSize, maxBlocks)
		part := Shades{Total: blocks * blockSize}
		part.Darkest, part.Lightest, part.AtDarkest, part.AtLightest = surveyAVX2(&pixels[0], blocks)
		shades.merge(part)
		pixels = pixels[part.Total:]
	}
	shades.merge(surveyPortable(pixels))
	return shades
}
