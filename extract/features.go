package extract

import (
	"fmt"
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
	// makeTree appends the tree of b, which has ink, to the empty dst. If sketch
	// is not nil it also sets its Pieces and any Skeleton.
	makeTree(b *bitmap.Bitmap, dst *sample.Tree, sketch *Sketch)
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
