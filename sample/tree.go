package sample

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// MaxDepth is the deepest nesting that [ParseTree] accepts. It is far above
// that of any glyph or parse tree, and lets code recurse over a tree safely.
const MaxDepth = 10_000

// A Tree is an ordered tree, as its vertices in preorder: the root is at 0, and
// each vertex is followed by its subtrees.
type Tree []Vertex

// A Vertex is one node of a [Tree].
type Vertex struct {
	// Label is the node's symbol. An inner node may have none, as in the trees of glyphs.
	Label string
	// Size counts the nodes of the subtree, this one included.
	Size int32
}

// IsLeaf reports whether the node has no children.
func (v Vertex) IsLeaf() bool { return v.Size == 1 }

// AddLeaf appends a leaf to a tree that is being built.
func (t *Tree) AddLeaf(label string) { *t = append(*t, Vertex{Label: label, Size: 1}) }

// Open appends an inner node and returns its index. Whatever is added until
// [Tree.Close] is called with that index becomes its children.
func (t *Tree) Open() int {
	t.AddLeaf("")
	return len(*t) - 1
}

// Close ends the children of an inner node.
func (t *Tree) Close(node int) { (*t)[node].Size = int32(len(*t) - node) }

// Children yields the index of each child of a node, from left to right.
func (t Tree) Children(node int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for child, end := node+1, node+int(t[node].Size); child < end; child += int(t[child].Size) {
			if !yield(child) {
				return
			}
		}
	}
}

// Subtree returns the tree rooted at a node. It shares memory with t.
func (t Tree) Subtree(node int) Tree { return t[node : node+int(t[node].Size)] }

// HasInnerLabels reports whether any node but a leaf has a label.
func (t Tree) HasInnerLabels() bool {
	return slices.ContainsFunc(t, func(v Vertex) bool { return !v.IsLeaf() && v.Label != "" })
}

// WithoutInnerLabels returns t, or a copy of it if that needs a change.
func (t Tree) WithoutInnerLabels() Tree {
	if !t.HasInnerLabels() {
		return t
	}
	t = slices.Clone(t)
	for i, v := range t {
		if !v.IsLeaf() {
			t[i].Label = ""
		}
	}
	return t
}

// String writes the tree in bracket notation, with "s" for inner nodes without a
// label: {s{a}{or{b}{c}}}. A backslash escapes braces and itself in a label.
func (t Tree) String() string {
	text := make([]byte, 0, 3*len(t))
	var ends []int
	for i, v := range t {
		text = append(text, '{')
		if !v.IsLeaf() && v.Label == "" {
			text = append(text, 's')
		}
		for _, c := range []byte(v.Label) {
			if c == '{' || c == '}' || c == '\\' {
				text = append(text, '\\')
			}
			text = append(text, c)
		}
		ends = append(ends, i+int(v.Size))
		for len(ends) > 0 && ends[len(ends)-1] == i+1 {
			text, ends = append(text, '}'), ends[:len(ends)-1]
		}
	}
	return string(text)
}

// ParseTree reads bracket notation, in which an inner node "s" has no label. It
// ignores white space around labels and between nodes.
func ParseTree(text string) (Tree, error) {
	var tree Tree
	var open []int
	for at := 0; at < len(text); {
		switch c := text[at]; {
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
			at++
		case len(open) == 0 && len(tree) > 0:
			return nil, fmt.Errorf("unbalanced tree: text after its end, at byte %d", at+1)
		case c == '{':
			if len(open) == MaxDepth {
				return nil, fmt.Errorf("tree is nested deeper than the limit of %d", MaxDepth)
			}
			if len(open) > 0 && tree[open[len(open)-1]].Label == "s" {
				tree[open[len(open)-1]].Label = ""
			}
			label, length := readLabel(text[at+1:])
			open = append(open, len(tree))
			tree.AddLeaf(label)
			at += 1 + length
		case c == '}' && len(open) > 0:
			tree.Close(open[len(open)-1])
			open = open[:len(open)-1]
			at++
		default:
			return nil, fmt.Errorf("malformed tree: want '{' at byte %d", at+1)
		}
	}
	if len(open) > 0 {
		return nil, fmt.Errorf("unbalanced tree: %d '{' left open", len(open))
	}
	if len(tree) == 0 {
		return nil, errors.New("malformed tree: it has no nodes")
	}
	return tree, nil
}

var unescapeLabel = strings.NewReplacer(`\{`, `{`, `\}`, `}`, `\\`, `\`)

// readLabel returns the label that text starts with, and the bytes it takes up.
func readLabel(text string) (label string, length int) {
	escaped := false
	for length < len(text) && text[length] != '{' && text[length] != '}' {
		if text[length] == '\\' && length+1 < len(text) {
			escaped = true
			length++
		}
		length++
	}
	label = strings.TrimSpace(text[:length])
	if escaped {
		label = unescapeLabel.Replace(label)
	}
	return label, length
}
