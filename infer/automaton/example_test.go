package automaton_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/sample"
)

func Example() {
	// The language (ha)+!
	laughs, err := automaton.ReadATT(strings.NewReader("0 1 h\n1 2 a\n2 1 h\n2 3 !\n3\n"))
	if err != nil {
		log.Fatal(err)
	}
	distances, err := laughs.Distances(sample.Chars("hahaha!"), sample.Chars("hahoha"))
	if err != nil {
		log.Fatal(err)
	}
	nearest, edits, err := laughs.Nearest(sample.Chars("hahoha"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(distances, nearest, edits)
	// Output: [0 2] hahaha! [{substitute 3 a 1} {insert 6 ! 1}]
}
