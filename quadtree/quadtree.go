// Package quadtree describes a bitmap by dividing it into quadrants until each
// is of one colour (Hunter and Steiglitz, "Operations on images using quad
// trees").
//
// [Tree.Full] loses nothing: [Tree.Bitmap] gives the picture back.
// [Tree.Limited] is the q-tree of López and España, "Error-correcting tree
// language inference", which stops at a given depth and so describes the shape
// of the ink whatever its size and place. Both reuse the tree's memory.
package quadtree

import (
	"image"
	"iter"
	"math/bits"
	"strings"

	"github.com/glyphgram/glyphgram/bitmap"
)

// MaxDepth is the greatest depth of a limited tree. Its 4,096 cells a side are
// far finer than a shape needs, and keep the sums of areas within 64 bits.
const MaxDepth = 12

// A Node is a leaf of some colour, or is split into four.
type Node uint8

// The kinds of node.
const (
	White Node = iota // paper
	Black             // ink
	Grey              // at the depth limit, and less than 75% of either
	Split             // has the children north-west, north-east, south-west, south-east
)

// String returns "w", "b", "g" or "s".
func (n Node) String() string { return "wbgs"[n&3:][:1] }

// A Tree is a quadtree. The zero value is empty and ready for use.
type Tree struct {
	// Nodes are in preorder: each Split is followed by its four subtrees.
	Nodes []Node
	// Root is the part of the picture that the root square stands for.
	Root image.Rectangle
	// Size is the size of the picture.
	Size image.Point
}

// A Cell is one of the squares that divide the root into 2^Depth columns and rows.
type Cell struct{ Column, Row, Depth int }

// quadrant returns the ith child of c.
func (c Cell) quadrant(i int) Cell { return Cell{2*c.Column + i%2, 2*c.Row + i/2, c.Depth + 1} }

// Full makes t the exact quadtree of b. The root is the least square that holds
// b and whose side is a power of two; what b leaves of it is paper.
func (t *Tree) Full(b *bitmap.Bitmap) {
	depth := bits.Len(uint(max(b.Width, b.Height, 1) - 1))
	t.build(b, image.Rect(0, 0, 1<<depth, 1<<depth), depth)
}

// Limited makes t the quadtree of the part of b within box, usually
// b.InkBounds(), stretched over the root square. The root has depth 0. A cell at
// the given depth, which is held to between 0 and [MaxDepth], is a leaf: black or
// white if at least 75% of its area is, else grey.
func (t *Tree) Limited(b *bitmap.Bitmap, box image.Rectangle, depth int) {
	t.build(b, box.Intersect(b.Bounds()), min(max(depth, 0), MaxDepth))
}

func (t *Tree) build(b *bitmap.Bitmap, root image.Rectangle, limit int) {
	t.Nodes, t.Root, t.Size = t.Nodes[:0], root, b.Bounds().Size()
	t.divide(b, Cell{}, limit)
}

func (t *Tree) divide(b *bitmap.Bitmap, c Cell, limit int) {
	if c.Depth == limit {
		t.Nodes = append(t.Nodes, t.region(c).prevailingColour(b))
		return
	}
	node := t.region(c).soleColour(b)
	t.Nodes = append(t.Nodes, node)
	if node == Split {
		for i := range 4 {
			t.divide(b, c.quadrant(i), limit)
		}
	}
}

// All yields each node with its cell, in preorder.
func (t *Tree) All() iter.Seq2[Cell, Node] {
	return func(yield func(Cell, Node) bool) {
		var c Cell
		for _, node := range t.Nodes {
			if !yield(c, node) {
				return
			}
			if node == Split {
				c = c.quadrant(0)
			} else {
				c = c.next()
			}
		}
	}
}

// next returns the cell that follows the subtree of c in preorder.
func (c Cell) next() Cell {
	for c.Column%2 == 1 && c.Row%2 == 1 {
		c = Cell{c.Column / 2, c.Row / 2, c.Depth - 1}
	}
	return Cell{c.Column ^ 1, c.Row + c.Column%2, c.Depth}
}

// Bitmap draws the tree at the size of its picture. A pixel is ink if its
// centre lies in a black or grey leaf.
func (t *Tree) Bitmap() *bitmap.Bitmap {
	b := bitmap.New(t.Size.X, t.Size.Y)
	for cell, node := range t.All() {
		if node != Black && node != Grey {
			continue
		}
		pixels := t.region(cell).centres()
		for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
			b.FillRun(y, pixels.Min.X, pixels.Max.X)
		}
	}
	return b
}

// String writes the nodes in preorder, such as "swbbg".
func (t *Tree) String() string {
	var text strings.Builder
	for _, node := range t.Nodes {
		text.WriteString(node.String())
	}
	return text.String()
}
