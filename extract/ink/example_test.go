package ink_test

import (
	"fmt"
	"image"
	"image/draw"
	"log"

	"github.com/glyphgram/glyphgram/extract/ink"
)

func Example() {
	// A white stroke on a transparent canvas, as a drawing program exports it.
	canvas := image.NewNRGBA(image.Rect(0, 0, 9, 5))
	draw.Draw(canvas, image.Rect(2, 1, 7, 2), image.White, image.Point{}, draw.Src)
	draw.Draw(canvas, image.Rect(4, 1, 5, 4), image.White, image.Point{}, draw.Src)

	var finder ink.Finder
	found, err := finder.Find(canvas)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Bits)
	// Output:
	// .........
	// ..#####..
	// ....#....
	// ....#....
	// .........
}
