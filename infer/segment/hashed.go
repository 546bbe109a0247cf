package segment

import (
	"math/bits"
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// The segments of plain strings and of trees are known by 64-bit hashes, so any
// alphabet will do. The hashes are stored in models and must never change.

// Seeds that keep different sorts of segment apart.
const (
	symbolSeed = iota + 1
	edgeSeed
	runSeed
	innerSeed
	placeSeed
)

// mix extends a hash by a value.
func mix(hash, value uint64) uint64 {
	hash = (bits.RotateLeft64(hash, 23)*0x9e3779b97f4a7c15 ^ value) * 0xbf58476d1ce4e5b9
	return hash ^ hash>>31
}

func hashSymbol[Text string | []byte](symbol Text) uint64 {
	hash := uint64(symbolSeed)
	for i := range len(symbol) {
		hash = mix(hash, uint64(symbol[i]))
	}
	return hash
}

func hashInner(label string) uint64 {
	if label == "" {
		return innerSeed
	}
	return mix(innerSeed, hashSymbol(label))
}

// Knows reports whether the vocabulary is of strings, and has a symbol as a segment.
func (v *Vocabulary) Knows(symbol string) bool {
	_, known := v.hashed[mix(mix(runSeed, hashSymbol(symbol)), 0)]
	return known
}

func (b *Bag) add(key uint64, at int) {
	b.Keys, b.At = append(b.Keys, key), append(b.At, int32(at))
}

// addRuns adds the runs of 1 to k symbols of a string that has a mark at each
// end, so that its prefixes and suffixes are segments too.
func (b *Bag) addRuns(s sample.String, k int) {
	b.hashes = append(b.hashes[:0], edgeSeed)
	for symbol := range s.All() {
		b.hashes = append(b.hashes, hashSymbol(symbol))
	}
	b.hashes = append(b.hashes, edgeSeed)
	symbols, last := b.hashes, len(b.hashes)-3
	for i := range symbols {
		run := uint64(runSeed)
		for j, symbol := range symbols[i:min(i+k, len(symbols))] {
			run = mix(run, symbol)
			b.add(run, max(0, min(i+j/2-1, last)))
		}
	}
}

// addForks adds the segments of a tree. For each node these are its forks, which
// are the top 1 to k levels of its subtree, both alone and with the node's path
// from the root; and the runs of 2 to k siblings that start with it.
func (b *Bag) addForks(tree sample.Tree, k int) {
	n := len(tree)
	b.hashes = slices.Grow(b.hashes[:0], 2*n)[:2*n]
	forks, paths := b.hashes[:n], b.hashes[n:]
	for node, vertex := range tree {
		if forks[node] = hashInner(vertex.Label); vertex.IsLeaf() {
			forks[node] = hashSymbol(vertex.Label)
		}
	}
	paths[0] = placeSeed
	for node, vertex := range tree {
		b.add(forks[node], node)
		b.add(mix(paths[node], forks[node]), node)
		rank, end := uint64(0), node+int(vertex.Size)
		for child := range tree.Children(node) {
			paths[child] = mix(paths[node], rank)
			rank++
			run := mix(runSeed, forks[child])
			for length, next := 2, child+int(tree[child].Size); length <= k && next < end; length++ {
				run = mix(run, forks[next])
				b.add(run, next)
				b.add(mix(paths[node], run), next)
				next += int(tree[next].Size)
			}
		}
	}
	// Parents come before their children, so each sees forks one level shallower.
	for range k - 1 {
		for node := range tree {
			if tree[node].IsLeaf() {
				continue
			}
			fork := hashInner(tree[node].Label)
			for child := range tree.Children(node) {
				fork = mix(fork, forks[child])
			}
			if fork != forks[node] {
				forks[node] = fork
				b.add(fork, node)
				b.add(mix(paths[node], fork), node)
			}
		}
	}
}

// numberOccurrences gives the first r occurrences of a segment a key each, and
// drops the rest. "At least n times" then has weights of its own for each n.
func (b *Bag) numberOccurrences(r int) {
	if b.keyCounts == nil {
		b.keyCounts = map[uint64]int{}
	}
	clear(b.keyCounts)
	keys, at := b.Keys, b.At
	b.Keys, b.At = keys[:0], at[:0]
	for i, key := range keys {
		if count := b.keyCounts[key]; count < r {
			b.keyCounts[key]++
			b.add(mix(key, uint64(count)), int(at[i]))
		}
	}
}
