package treeecgi

import (
	"strconv"

	"github.com/glyphgram/glyphgram/infer/treeautomaton"
)

// QuadtreeTable returns the paper's substitution costs for quadtrees: 1 between
// black ("b") and white ("w"), and 0.5 between grey ("g") and either.
func QuadtreeTable() treeautomaton.Table {
	table := treeautomaton.Table{}
	for _, colour := range []string{"b", "w"} {
		table[treeautomaton.Pair{Leaf: colour, Symbol: "g"}] = 0.5
		table[treeautomaton.Pair{Leaf: "g", Symbol: colour}] = 0.5
	}
	return table
}

// DirectionTable returns substitution costs for the directions "0" to "7" of
// segment trees: a quarter for each step round the circle, so that opposite
// directions cost 1. It stands in for the paper's Table 1, whose values we lack.
func DirectionTable() treeautomaton.Table {
	const directions = 8
	table := treeautomaton.Table{}
	for from := range directions {
		for turn := 1; turn < directions; turn++ {
			pair := treeautomaton.Pair{Leaf: strconv.Itoa(from), Symbol: strconv.Itoa((from + turn) % directions)}
			table[pair] = float64(min(turn, directions-turn)) / (directions / 2)
		}
	}
	return table
}
