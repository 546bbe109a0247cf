package shape_test

import (
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract/shape"
)

func Example() {
	slanted := bitmap.Parse(`
		........
		.....##.
		...####.
		..####..
		..##....`)
	var shaper shape.Shaper
	upright, err := shaper.Apply(slanted, shape.Options{Deskew: true, Crop: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(upright)
	// Output:
	// .##.
	// ####
	// ####
	// .##.
}
