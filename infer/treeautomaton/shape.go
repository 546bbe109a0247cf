package treeautomaton

import (
	"errors"
	"fmt"

	"github.com/glyphgram/glyphgram/sample"
)

var errMalformed = errors.New("malformed tree: the sizes of its nodes do not add up")

// A shape describes a tree depth by depth.
type shape struct {
	levels []level
	open   []int32 // during a survey, the end of each ancestor
}

// A level counts a tree's inner nodes at one depth, and their children.
type level struct{ inner, children int64 }

// survey checks the form of a tree, and makes s its shape.
func (s *shape) survey(tree sample.Tree) error {
	if len(tree) == 0 || int(tree[0].Size) != len(tree) {
		return errMalformed
	}
	levels, open := s.levels[:0], s.open[:0]
	for i := range int32(len(tree)) {
		size := tree[i].Size
		for len(open) > 0 && open[len(open)-1] == i {
			open = open[:len(open)-1]
		}
		depth := len(open)
		if depth > 0 {
			if size < 1 || size > open[depth-1]-i {
				return errMalformed
			}
			levels[depth-1].children++
		}
		if size == 1 {
			continue
		}
		if depth == sample.MaxDepth {
			return fmt.Errorf("the tree is nested deeper than the limit of %d", sample.MaxDepth)
		}
		if depth == len(levels) {
			levels = append(levels, level{})
		}
		levels[depth].inner++
		open = append(open, i+size)
	}
	s.levels, s.open = levels, open
	return nil
}
