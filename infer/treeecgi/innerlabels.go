package treeecgi

import (
	"strings"

	"github.com/glyphgram/glyphgram/sample"
)

// The paper's trees have labels only on their leaves. The label of an inner node
// becomes its first child, so that another label costs one substitution:
//
//	{and{x}{y}}  is learned as  {s{and(…)}{x}{y}}
const innerMark = "(…)"

// labelsToLeaves returns a tree as the automata read it.
func labelsToLeaves(tree sample.Tree) sample.Tree {
	if !tree.HasInnerLabels() || !isWellFormed(tree) {
		return tree
	}
	var out sample.Tree
	var add func(node int)
	add = func(node int) {
		if tree[node].IsLeaf() {
			out.AddLeaf(tree[node].Label)
			return
		}
		open := out.Open()
		if label := tree[node].Label; label != "" {
			out.AddLeaf(label + innerMark)
		}
		for child := range tree.Children(node) {
			add(child)
		}
		out.Close(open)
	}
	add(0)
	return out
}

// isWellFormed reports whether each subtree lies within its parent's. The matcher says what is wrong if not.
func isWellFormed(tree sample.Tree) bool {
	ends := []int{len(tree)}
	for node, v := range tree {
		for len(ends) > 1 && ends[len(ends)-1] == node {
			ends = ends[:len(ends)-1]
		}
		if v.Size < 1 || node+int(v.Size) > ends[len(ends)-1] || len(ends) > sample.MaxDepth+1 {
			return false
		}
		ends = append(ends, node+int(v.Size))
	}
	return int(tree[0].Size) == len(tree)
}

// leavesToLabels undoes [labelsToLeaves], and returns the node that each has become.
func leavesToLabels(tree sample.Tree) (out sample.Tree, nodes []int) {
	var add func(node int)
	add = func(node int) {
		open := out.Open()
		out[open].Label, nodes = tree[node].Label, append(nodes, open)
		for child := range tree.Children(node) {
			label, marked := strings.CutSuffix(tree[child].Label, innerMark)
			if marked && child == node+1 && tree[node].Size > 2 {
				out[open].Label, nodes = label, append(nodes, open)
			} else {
				add(child)
			}
		}
		out.Close(open)
	}
	add(0)
	return out, nodes
}
