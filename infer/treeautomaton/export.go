package treeautomaton

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/dot"
)

// Export writes the automaton as [infer.DOT] or [infer.Timbuk].
//
// In DOT, symbols are boxes, states are circles, and each rule is a point with
// numbered arrows from its children and one to its state. Final states and symbols
// have a double border.
//
// For Timbuk and libvata, each operator has one arity and a name that is an
// identifier. So σ with n children is "sn", and a leaf is "l_" and its label, in
// which each byte other than an ASCII letter or digit is "_" and two hexadecimal
// digits. A leaf leads to a state of its own, "q" and the leaf's name.
func (a *Automaton) Export(w io.Writer, format infer.Format) error {
	if err := a.Err(); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	switch format {
	case infer.DOT:
		a.writeDOT(out)
	case infer.Timbuk:
		a.writeTimbuk(out)
	default:
		return fmt.Errorf("a tree automaton cannot be written as %q: want %s or %s", format, infer.DOT, infer.Timbuk)
	}
	return out.Flush()
}

func (a *Automaton) writeDOT(out *bufio.Writer) {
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
}

func (a *Automaton) writeTimbuk(out *bufio.Writer) {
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
