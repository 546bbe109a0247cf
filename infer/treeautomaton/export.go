package treeautomaton

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/internal/dot"
)

// WriteDOT draws the automaton for Graphviz. Symbols are boxes, states are
// circles, and each rule is a point with numbered arrows from its children and
// one to its state. Final states and symbols have a double border.
func (a *Automaton) WriteDOT(w io.Writer) error {
	out := bufio.NewWriter(w)
	name := func(q State) string {
		if q.IsSymbol() {
			return fmt.Sprint("a", ^q)
		}
		return fmt.Sprint("q", q)
	}
	fmt.Fprint(out, "digraph automaton {\n\trankdir=BT;\n\tnode [shape=circle];\n")
	for i, label := range a.Labels() {
		fmt.Fprintf(out, "\t%s [shape=box, label=%s];\n", name(^State(i)), dot.Quote(label))
	}
	for _, q := range a.finals {
		fmt.Fprintf(out, "\t%s [peripheries=2];\n", name(q))
	}
	for number := range a.rules {
		to, children := a.Rule(number)
		fmt.Fprintf(out, "\tr%d [shape=point];\n", number)
		for i, child := range children {
			fmt.Fprintf(out, "\t%s -> r%d [label=%d, arrowhead=none];\n", name(child), number, i+1)
		}
		fmt.Fprintf(out, "\tr%d -> %s;\n", number, name(to))
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

// WriteTimbuk writes the automaton in the notation of Timbuk and libvata.
//
// There each operator has one arity and a name that is an identifier. So σ with
// n children is "sn", and a leaf is "l_" and its label, in which each byte other
// than an ASCII letter or digit is "_" and two hexadecimal digits. A leaf leads
// to a state of its own, "q" and the leaf's name.
func (a *Automaton) WriteTimbuk(w io.Writer) error {
	out := bufio.NewWriter(w)
	var leaves []string
	for _, label := range a.Labels() {
		leaves = append(leaves, timbukLeaf(label))
	}
	name := func(q State) string {
		if q.IsSymbol() {
			return "q" + leaves[^q]
		}
		return fmt.Sprint("q", q)
	}

	fmt.Fprint(out, "Ops")
	for _, leaf := range leaves {
		fmt.Fprintf(out, " %s:0", leaf)
	}
	arities := map[int32]bool{}
	for _, r := range a.rules {
		arities[r.end-r.start] = true
	}
	for _, arity := range slices.Sorted(maps.Keys(arities)) {
		fmt.Fprintf(out, " s%d:%[1]d", arity)
	}
	fmt.Fprint(out, "\n\nAutomaton A\nStates")
	for q := -len(leaves); q < a.NumStates(); q++ {
		fmt.Fprint(out, " ", name(State(q)))
	}
	fmt.Fprint(out, "\nFinal States")
	for _, q := range a.finals {
		fmt.Fprint(out, " ", name(q))
	}
	fmt.Fprint(out, "\nTransitions\n")
	for i, leaf := range leaves {
		fmt.Fprintf(out, "%s -> %s\n", leaf, name(^State(i)))
	}
	for number := range a.rules {
		to, children := a.Rule(number)
		names := make([]string, len(children))
		for i, child := range children {
			names[i] = name(child)
		}
		fmt.Fprintf(out, "s%d(%s) -> %s\n", len(children), strings.Join(names, ","), name(to))
	}
	return out.Flush()
}

func timbukLeaf(label string) string {
	name := []byte("l_")
	for _, c := range []byte(label) {
		if '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z' {
			name = append(name, c)
		} else {
			name = fmt.Appendf(name, "_%02x", c)
		}
	}
	return string(name)
}
