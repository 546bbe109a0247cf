//go:build amd64 && !purego

package bitmap

import (
	"image"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../tools/kernelgen ./threshold -out ../../bitmap/avx2_amd64.s -stubs ../../bitmap/avx2_amd64.go -pkg bitmap

func threshold(b *Bitmap, gray *image.Gray, level uint8) {
	rows := 0
	if cpu.X86.HasAVX2 {
		// The kernel reads past the end of a row, so it stops before it would leave Pix.
		rows = b.Height
		for rows > 0 && (rows-1)*gray.Stride+64*b.Stride > len(gray.Pix) {
			rows--
		}
	}
	if rows > 0 {
		thresholdAVX2(&b.Words[0], &gray.Pix[0], gray.Stride, rows, b.Stride, b.lastMask(), level)
	}
	thresholdPortable(b, gray, level, rows)
}

func (s *Shades) survey(pixels []uint8) {
	// The kernel counts in bytes, two pixels a block in each.
	const blockSize, maxBlocks = 64, 127
	for cpu.X86.HasAVX2 && len(pixels) >= blockSize {
		blocks := min(len(pixels)/blockSize, maxBlocks)
		part := Shades{Total: blocks * blockSize}
		part.Darkest, part.Lightest, part.AtDarkest, part.AtLightest = surveyAVX2(&pixels[0], blocks)
		s.merge(part)
		pixels = pixels[part.Total:]
	}
	s.surveyPortable(pixels)
}
