package quadtree_test

import (
	"fmt"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/quadtree"
)

func Example() {
	b := bitmap.Parse(`
		##..
		##..
		####
		#...`)
	var tree quadtree.Tree
	tree.Full(b)
	fmt.Println(&tree, tree.Bitmap().Equal(b))
	tree.Limited(b, b.InkBounds(), 1)
	fmt.Println(&tree)
	// Output:
	// sbwsbbbwsbbww true
	// sbwbg
}
