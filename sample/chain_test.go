package sample_test

import (
	"fmt"
	"testing"

	"github.com/glyphgram/glyphgram/sample"
)

func ExampleContour_Walk() {
	chain := sample.String{Text: []byte("0246|1357"), Starts: []sample.Node{{X: 0, Y: 0}, {X: 5, Y: 5}}}
	for contour := range chain.Contours() {
		for node := range contour.Walk() {
			fmt.Print(node.Point())
		}
		fmt.Println(" from offset", contour.Offset)
	}
	// Output:
	// (0,0)(1,0)(1,1)(0,1) from offset 0
	// (5,5)(6,6)(5,7)(4,6) from offset 5
}

func TestIsChain(t *testing.T) {
	for _, test := range []struct {
		text   string
		starts int
		want   bool
	}{{"", 0, true}, {"04", 1, true}, {"04||26", 3, true}, {"04", 0, false}, {"04", 2, false}, {"04|26", 1, false}, {"04|", 1, false}, {"08", 1, false}} {
		s := sample.String{Text: []byte(test.text), Starts: make([]sample.Node, test.starts)}
		if s.IsChain() != test.want {
			t.Errorf("%q with %d starts: want %v", test.text, test.starts, test.want)
		}
	}
}
