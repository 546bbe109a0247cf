package extract_test

import (
	"fmt"
	"log"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/sample"
)

func Example() {
	ring := bitmap.Parse(`
		..........
		.########.
		.########.
		.##....##.
		.##....##.
		.##....##.
		.##....##.
		.########.
		.########.
		..........`)
	extractor, err := extract.New(extract.Settings{Grid: 2.5})
	if err != nil {
		log.Fatal(err)
	}
	var s sample.Sample
	if err := extractor.Extract(ring, &s); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.String)
	fmt.Println(s.Extractor)
	// Output:
	// 00222444667|2064
	// {"version":1,"features":"chain","ink":"auto","grid":2.5}
}
