package treeautomaton

import (
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A Recognizer runs an automaton on trees without correcting errors. It keeps up
// with an automaton that grows between calls, and is for one goroutine at a time.
type Recognizer struct {
	automaton *Automaton
	// The rules' lists of children form a trie, whose root is prefix 0.
	longer map[extension]int32
	rules  [][]int32 // by prefix: the rules with just those children
	known  int       // rules in the trie
	shape  shape
}

type extension struct {
	prefix int32
	child  State
}

// NewRecognizer returns a recognizer of a's language.
func NewRecognizer(a *Automaton) *Recognizer {
	return &Recognizer{automaton: a, longer: map[extension]int32{}, rules: make([][]int32, 1)}
}

// Accepts reports whether the tree is in the language.
func (r *Recognizer) Accepts(tree sample.Tree) bool {
	reduced := r.Reduce(tree)
	return reduced != nil && slices.ContainsFunc(reduced[0], func(q State) bool {
		return slices.Contains(r.automaton.finals, q)
	})
}

// Reduce returns δ of each node of the tree: the sorted states that accept its
// subtree. It returns nil for a tree that is malformed or nested too deep, or
// if the automaton has an error.
func (r *Recognizer) Reduce(tree sample.Tree) [][]State {
	if r.automaton.Err() != nil || r.shape.survey(tree) != nil {
		return nil
	}
	r.catchUp()
	reduced := make([][]State, len(tree))
	var all []State // backs the elements of reduced
	var prefixes, next []int32
	for node, v := range slices.Backward(tree) {
		start := len(all)
		if v.IsLeaf() {
			if number := r.automaton.alphabet.Number(v.Label); number != infer.Unknown {
				all = append(all, ^State(number))
			}
			reduced[node] = slices.Clip(all[start:])
			continue
		}
		prefixes = append(prefixes[:0], 0)
		for child := range tree.Children(node) {
			prefixes, next = r.extend(next[:0], prefixes, reduced[child]), prefixes
		}
		for _, prefix := range prefixes {
			for _, number := range r.rules[prefix] {
				all = append(all, r.automaton.rules[number].to)
			}
		}
		slices.Sort(all[start:])
		reduced[node] = slices.Clip(slices.Compact(all[start:]))
	}
	return reduced
}

// extend appends to dst each prefix that is one of prefixes and then one of children.
func (r *Recognizer) extend(dst, prefixes []int32, children []State) []int32 {
	for _, prefix := range prefixes {
		for _, child := range children {
			if longer, ok := r.longer[extension{prefix, child}]; ok {
				dst = append(dst, longer)
			}
		}
	}
	return dst
}

// RulesFrom returns the numbers of the rules with exactly these children, in
// rising order. The caller must not change them.
func (r *Recognizer) RulesFrom(children []State) []int32 {
	r.catchUp()
	var prefix int32
	for _, child := range children {
		if prefix = r.longer[extension{prefix, child}]; prefix == 0 {
			break
		}
	}
	return r.rules[prefix]
}

func (r *Recognizer) catchUp() {
	for ; r.known < r.automaton.NumRules(); r.known++ {
		_, children := r.automaton.Rule(r.known)
		var prefix int32
		for _, child := range children {
			key := extension{prefix, child}
			if prefix = r.longer[key]; prefix == 0 {
				prefix = int32(len(r.rules))
				r.longer[key], r.rules = prefix, append(r.rules, nil)
			}
		}
		r.rules[prefix] = append(r.rules[prefix], int32(r.known))
	}
}
