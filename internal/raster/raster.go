// Package raster holds what the readers of all image formats share: the limits
// on a picture's size, the layouts of rows of samples, and fax coding.
package raster

import "fmt"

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
