package extract

import (
	"fmt"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract/shape"
	"github.com/glyphgram/glyphgram/quadtree"
	"github.com/glyphgram/glyphgram/sample"
)

// The quadtree of a normalised glyph. These did best with ECGI, trained on the
// first 400 NIST training digits of each class and tried on the other 400.
const (
	normalDepth    = 3
	normalInkShare = 0.45
)

func resolveQuadtree(given Settings) (Settings, error) {
	if given.Depth < 0 || given.Depth > quadtree.MaxDepth {
		return Settings{}, fmt.Errorf("the depth must be from 1 to %d, not %d", quadtree.MaxDepth, given.Depth)
	}
	return Settings{Depth: given.Depth}, nil
}

// A quadtreeMaker makes trees whose leaves are "b", "w" and "g".
type quadtreeMaker struct {
	depth  int // 0 to normalise
	normal bitmap.Bitmap
	tree   quadtree.Tree
}

func newQuadtreeMaker(s Settings) treeMaker { return &quadtreeMaker{depth: s.Depth} }

func (m *quadtreeMaker) work(b *bitmap.Bitmap) int {
	side := 1 << m.depth
	if side*side <= maxWork {
		return side * side
	}
	box := b.InkBounds()
	return edges(b) * side / max(box.Dx(), box.Dy())
}

func (m *quadtreeMaker) makeTree(b *bitmap.Bitmap, dst *sample.Tree, sketch *Sketch) {
	if m.depth > 0 {
		m.tree.Limited(b, b.InkBounds(), m.depth)
	} else {
		shape.Normalise(&m.normal, b, 0)
		shape.Embolden(&m.normal, normalInkShare)
		b = &m.normal
		m.tree.Limited(b, b.Bounds(), normalDepth)
	}
	m.addSubtree(dst)
	if sketch != nil {
		sketch.Ink, sketch.Pieces = b.Clone(), [][]Piece{m.cells()}
	}
}

// addSubtree appends the next subtree. Both kinds of tree are in preorder.
func (m *quadtreeMaker) addSubtree(dst *sample.Tree) {
	if node := m.tree.Nodes[len(*dst)]; node != quadtree.Split {
		dst.AddLeaf(node.String())
		return
	}
	parent := dst.Open()
	for range 4 {
		m.addSubtree(dst)
	}
	dst.Close(parent)
}

func (m *quadtreeMaker) cells() []Piece {
	root := m.tree.Root
	var pieces []Piece
	for cell := range m.tree.All() {
		side := float32(int(1) << cell.Depth)
		corner := func(column, row int) contour.Point {
			return contour.Point{
				X: float32(root.Min.X) + float32(float32(column)/side*float32(root.Dx())),
				Y: float32(root.Min.Y) + float32(float32(row)/side*float32(root.Dy())),
			}
		}
		pieces = append(pieces, Piece{Min: corner(cell.Column, cell.Row), Max: corner(cell.Column+1, cell.Row+1)})
	}
	return pieces
}
