package extract

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/sample"
)

// Features name a way to describe a glyph.
type Features string

// The ways to describe a glyph.
const (
	Chain    Features = "chain"    // the chain codes of its contours
	Quadtree Features = "quadtree" // the quadtree of its box
	Segments Features = "segments" // the tree of its skeleton's segments
)

// representations lists the features. New ones need a line here.
var representations = []representation{
	{Chain, resolveChain, nil},
	{Quadtree, resolveQuadtree, newQuadtreeMaker},
	{Segments, resolveSegments, newSegmentMaker},
}

// AllFeatures lists the ways to describe a glyph, the default first.
func AllFeatures() []Features {
	all := make([]Features, len(representations))
	for i, r := range representations {
		all[i] = r.features
	}
	return all
}

type representation struct {
	features Features
	// resolve returns those of the given settings that apply to the features,
	// checked and with their defaults.
	resolve func(given Settings) (Settings, error)
	// newTreeMaker is nil for chain codes.
	newTreeMaker func(Settings) treeMaker
}

// A treeMaker describes ink as a tree.
type treeMaker interface {
	// work returns about the number of pixel edges or cells that the tree of b would describe.
	work(b *bitmap.Bitmap) int
	// makeTree appends the tree of b, which has ink, to the empty dst. If sketch
	// is not nil it also sets its Pieces and any Skeleton.
	makeTree(b *bitmap.Bitmap, dst *sample.Tree, sketch *Sketch)
}

// maxWork holds the making of one tree to under a gigabyte. A page of print has half as much.
const maxWork = 3 << 20

// ErrTooIntricate is the error for a picture, such as a dithered page, whose tree would fill the memory.
var ErrTooIntricate = fmt.Errorf("the ink is too intricate for a tree this fine: it has over %d edges of pixels or cells; shrink the picture or lower the depth", maxWork)

// edges returns about the number of sides of pixels that part ink from paper.
func edges(b *bitmap.Bitmap) (count int) {
	for y := range b.Height {
		above := b.Row(max(0, y-1))
		for i, word := range b.Row(y) {
			count += 2*bits.OnesCount64(word&^(word<<1)) + bits.OnesCount64(word^above[i])
		}
	}
	return count
}

func (f Features) representation() (representation, error) {
	var known []string
	for _, r := range representations {
		if r.features == f {
			return r, nil
		}
		known = append(known, string(r.features))
	}
	return representation{}, fmt.Errorf("unknown features %q: want one of %s", f, strings.Join(known, ", "))
}
