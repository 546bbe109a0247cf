package source_test

import (
	"fmt"
	"image"
	"strings"

	"github.com/glyphgram/glyphgram/pipeline/source"
)

func ExampleRead() {
	strs := strings.NewReader("even\tabab\nodd\t{s{a}\nodd\taba\n")
	for item, err := range source.Read(source.Options{Stdin: strs}, "-") {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(item.Name, item.Label, item.Sample.String)
	}
	// Output:
	// stdin:1 even abab
	// stdin:2: unbalanced tree: 1 '{' left open
	// stdin:3 odd aba
}

func ExampleItem_WithImage() {
	row := strings.NewReader("1, 0,255,0,0, 0,255,0,0, 0,255,0,0, 0,255,0,0")
	for item, err := range source.Read(source.Options{Stdin: row}, "-") {
		if err == nil {
			err = item.WithImage(func(img image.Image) error {
				fmt.Println(item.Label, img.Bounds().Size())
				return nil
			})
		}
		if err != nil {
			fmt.Println(err)
		}
	}
	// Output: 1 (4,4)
}
