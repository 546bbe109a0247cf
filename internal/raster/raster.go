// Package raster holds what the readers of all image formats share: the limits
// on a picture's size, and the layout of one-bit rows in files.
package raster

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/glyphgram/glyphgram/bitmap"
)

const (
	// MaxPixels admits a 100-megapixel scan, and keeps an 8-bit colour picture
	// near half a gigabyte.
	MaxPixels = 1 << 27
	// MaxSide bounds what is kept for each row or column, which MaxPixels alone
	// would not do for a picture one pixel wide. It is JPEG's own limit.
	MaxSide = 1<<16 - 1
)

// CheckSize returns an error for a picture that is empty or past the limits.
func CheckSize(width, height int) error {
	switch {
	case width <= 0 || height <= 0:
		return fmt.Errorf("an image of %d×%d has no pixels", width, height)
	case width > MaxSide || height > MaxSide || int64(width)*int64(height) > MaxPixels:
		return fmt.Errorf("an image of %d×%d is too large: the limit is %d pixels, and %d on a side",
			width, height, MaxPixels, MaxSide)
	}
	return nil
}

// RowBytes returns the length of a row of one-bit pixels, padded to whole bytes.
func RowBytes(width int) int { return (width + 7) / 8 }

// SetRow fills row y of b from packed pixels, the leftmost in the high bit of
// the first byte. Bits that equal ink (0 or 1) become ink.
func SetRow(b *bitmap.Bitmap, y int, packed []byte, ink uint64) {
	row, flip := b.Row(y), ink-1
	for i := range row {
		var word [8]byte
		if rest := packed[8*i:]; len(rest) >= len(word) {
			word = [8]byte(rest)
		} else {
			copy(word[:], rest)
		}
		row[i] = bits.Reverse64(binary.BigEndian.Uint64(word[:])) ^ flip
	}
	row[len(row)-1] &= ^uint64(0) >> (-b.Width & 63)
}

// ReverseBits turns each byte round, for files that put the low bit first.
func ReverseBits(data []byte) {
	for i, b := range data {
		data[i] = bits.Reverse8(b)
	}
}
