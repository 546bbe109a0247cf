package bitmap_test

import (
	"fmt"
	"image"

	"github.com/glyphgram/glyphgram/bitmap"
)

func Example() {
	scan := image.NewGray(image.Rect(0, 0, 4, 3))
	scan.Pix = []uint8{
		40, 35, 50, 210,
		220, 200, 45, 215,
		205, 60, 190, 225,
	}
	var b bitmap.Bitmap
	b.Threshold(scan, bitmap.Otsu(scan))
	b.Invert() // the ink is the dark class
	fmt.Println(&b)
	fmt.Println(b.Count(), "pixels in", b.InkBounds())
	// Output:
	// ###.
	// ..#.
	// .#..
	// 5 pixels in (0,0)-(3,3)
}
