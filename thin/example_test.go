package thin_test

import (
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/thin"
)

func Example() {
	b := bitmap.Parse(`
		#############
		#############
		#############
		.....###.....
		.....###.....
		.....###.....
		.....###.....
		.....###.....`)
	var thinner thin.Thinner
	if err := thinner.Thin(b, thin.CarrascoForcada); err != nil {
		log.Fatal(err)
	}
	fmt.Println(b)

	var graph thin.Graph
	graph.Trace(b, 3)
	for _, stroke := range graph.Strokes {
		fmt.Println(graph.Nodes[stroke.From].At, "to", graph.Nodes[stroke.To].At)
	}
	// Output:
	// .............
	// ..##########.
	// ......#......
	// ......#......
	// ......#......
	// ......#......
	// ......#......
	// .............
	// (2,1) to (6,1)
	// (6,1) to (11,1)
	// (6,1) to (6,6)
}
