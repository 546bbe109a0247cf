package segment

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/sample"
)

// Name adds to names the name of each of a sample's columns that it lacks.
//
// A run of a chain code is named by its codes and zone, as "007 in 3,1". A run of
// symbols has them quoted, with # for an end of the string. A tree's fork or run of
// siblings is in bracket notation, with "{…}" for a subtree that is left out; one
// with a place is followed by the ranks of the children that lead there, as in "at /0/2".
func (c *Counter) Name(names map[int]string, s *sample.Sample) error {
	if err := c.findColumns(s); err != nil {
		return err
	}
	var inOrder []string
	for i, column := range c.columns {
		if _, named := names[column]; named {
			continue
		}
		switch {
		case c.Kind == ChainCodes:
			names[column] = c.zoning.name(column - 1)
			continue
		case inOrder == nil && c.Kind == Trees:
			inOrder = forkNames(s.Tree, c.K)
		case inOrder == nil:
			inOrder = runNames(s.String, c.K)
		}
		names[column] = inOrder[i]
	}
	return nil
}

func (z *zoning) name(key int) string {
	r := z.runs[sort.Search(len(z.runs), func(i int) bool { return int(z.runs[i].columns[0]) > key })-1]
	key -= int(r.columns[0])
	codes := 1 << (3 * r.length)
	return fmt.Sprintf("%0*o in %d,%d", r.length, key%codes, key/codes%r.zonesAcross, key/codes/r.zonesAcross)
}

// runNames names the keys of [Bag.addRuns], in their order.
func runNames(s sample.String, k int) (names []string) {
	symbols := []string{"#"}
	for symbol := range s.All() {
		symbols = append(symbols, strconv.Quote(string(symbol)))
	}
	symbols = append(symbols, "#")
	for start := range symbols {
		for end := start + 1; end <= min(start+k, len(symbols)); end++ {
			names = append(names, strings.Join(symbols[start:end], " "))
		}
	}
	return names
}

// forkNames names the keys of [Bag.addForks], in their order.
func forkNames(tree sample.Tree, k int) (names []string) {
	forks, paths := make([]string, len(tree)), make([]string, len(tree))
	add := func(name string, node int) {
		names = append(names, name, name+" at /"+strings.TrimPrefix(paths[node], "/"))
	}
	for node, vertex := range tree {
		if forks[node] = "{" + vertex.Label + "…}"; vertex.IsLeaf() {
			forks[node] = tree.Subtree(node).String()
		}
	}
	for node, vertex := range tree {
		add(forks[node], node)
		rank := 0
		for child := range tree.Children(node) {
			paths[child] = paths[node] + "/" + strconv.Itoa(rank)
			rank++
			run, next := forks[child], child+int(tree[child].Size)
			for length := 2; length <= k && next < node+int(vertex.Size); length++ {
				run, next = run+forks[next], next+int(tree[next].Size)
				add(run, node)
			}
		}
	}
	for range k - 1 {
		for node, vertex := range tree {
			var children strings.Builder
			for child := range tree.Children(node) {
				children.WriteString(forks[child])
			}
			if fork := "{" + vertex.Label + children.String() + "}"; !vertex.IsLeaf() && fork != forks[node] {
				forks[node] = fork
				add(fork, node)
			}
		}
	}
	return names
}
