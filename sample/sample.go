// Package sample defines what learners learn from, a labelled string or tree,
// and reads and writes files of them.
package sample

import (
	"fmt"
	"slices"
)

// A Sample is a string or a tree with its class.
type Sample struct {
	// Source names the image or the line that the sample came from.
	Source string
	// Label is the class, or "" if it is not known.
	Label string
	// String is the pattern unless Tree has nodes. It may be empty.
	String String
	// Written is the text that String was split from, if it came from a line of text.
	// A model splits it again, in the [Notation] of its own strings.
	Written string
	// Views holds further chain codes of the same glyph, on other grids.
	// Learners that read one string ignore them.
	Views []String
	// Tree is the pattern if it has nodes.
	Tree Tree
	// Extractor holds the settings that made the sample from an image, or is nil.
	// They print as a JSON object, and extract.SettingsOf returns them.
	Extractor fmt.Stringer
	// Copy is 0 for a glyph as it was drawn, and n for its nth distorted copy.
	Copy int
	// Pose is zero if it is not known.
	Pose Pose
}

// A Pose is what normalising takes from a glyph.
type Pose struct {
	// Pixels is the glyph's extent, and Size is that as a share of the picture's height.
	Pixels float32 `json:"pixels,omitzero"`
	Size   float32 `json:"size,omitzero"`
	// X and Y are its centre, as shares of the picture's width and height.
	X float32 `json:"x,omitzero"`
	Y float32 `json:"y,omitzero"`
	// Slant is how far it leans right for each unit of height.
	Slant float32 `json:"slant,omitzero"`
	// Breadth is 0 unless blank columns run between tall parts of the ink, as between
	// glyphs in a row. Then it is the width of those parts plus that of the widest gap,
	// in heights of the ink.
	Breadth float32 `json:"breadth,omitzero"`
}

// IsTree reports whether the pattern is a tree rather than a string.
func (s *Sample) IsTree() bool { return len(s.Tree) > 0 }

// Clone returns a copy that shares no memory with s.
func (s *Sample) Clone() Sample {
	clone := *s
	clone.String = s.String.clone()
	clone.Tree = slices.Clone(s.Tree)
	clone.Views = slices.Clone(s.Views)
	for i, view := range clone.Views {
		clone.Views[i] = view.clone()
	}
	return clone
}
