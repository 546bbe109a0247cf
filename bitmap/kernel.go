package bitmap

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/internal/kernel"
)

var (
	threshold = kernel.New(func(b *Bitmap, gray *image.Gray, level uint8) { thresholdFrom(b, gray, level, 0) })
	survey    = kernel.New(surveyPortable)
)

// thresholdFrom fills the rows from firstRow down, comparing eight pixels at
// a time within a word.
func thresholdFrom(b *Bitmap, gray *image.Gray, level uint8, firstRow int) {
	const (
		ones   = 0x0101010101010101
		tops   = 0x80 * ones
		gather = 0x0002040810204081 // moves the top bit of byte i to bit 56+i
	)
	// A pixel is above level if adding 255-level to it carries.
	addend := uint64(^level) * ones
	clear(b.Words[firstRow*b.Stride:])
	for y := firstRow; y < b.Height; y++ {
		pixels, words := grey.Row(gray, y), b.Row(y)
		x := 0
		for ; x+8 <= len(pixels); x += 8 {
			eight := binary.LittleEndian.Uint64(pixels[x:])
			carries := eight&addend | (eight|addend)&(eight&^tops+addend&^tops)
			words[x>>6] |= (carries & tops * gather >> 56) << (x & 63)
		}
		for ; x < len(pixels); x++ {
			words[x>>6] |= (uint64(pixels[x]) + uint64(^level)) >> 8 << (x & 63)
		}
	}
}

func surveyPortable(pixels []uint8) Shades {
	darkest, lightest := 255, 0
	for _, v := range pixels {
		if darkest, lightest = min(darkest, int(v)), max(lightest, int(v)); lightest-darkest == 255 {
			break
		}
	}
	count := func(shade int) int { return bytes.Count(pixels, []byte{uint8(shade)}) }
	return Shades{uint8(darkest), uint8(lightest), count(darkest), count(lightest), len(pixels)}
}
