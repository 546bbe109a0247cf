package contour_test

import (
	"fmt"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
)

func Example() {
	nine := bitmap.Parse(`
		.##.
		#..#
		.###
		...#`)
	var tracer contour.Tracer
	for _, c := range tracer.Trace(nine) {
		fmt.Printf("from %v %d hole: %t parent: %d\n", c.Start, c.Codes, c.Hole, c.Parent)
	}
	// Output:
	// from (1,0) [0 1 2 2 5 4 5 7] hole: false parent: -1
	// from (0,1) [1 0 7 5 4 3] hole: true parent: 0
}
