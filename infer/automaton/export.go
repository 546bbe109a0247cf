package automaton

import (
	"bufio"
	"fmt"
	"io"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/dot"
)

// maxPolishedStates is the most states for which Graphviz may refine its layout at
// length. Beyond it, limits on its passes make drawing ten times faster.
const maxPolishedStates = 500

// ExportOptions add to what [Automaton.Export] writes.
type ExportOptions struct {
	// Title is the caption of a DOT drawing.
	Title string
	// Stochastic adds the probabilities of [Automaton.Choices]: as they are in DOT,
	// and as negative natural logarithms in AT&T text.
	Stochastic bool
}

// Export writes the automaton as [infer.DOT], as [infer.ATT] or, for the latter,
// its [infer.Symbols]. In those two, a symbol that OpenFst would misread, such as
// one with a space in it or <eps>, is percent-encoded as in a URL.
func (a *Automaton) Export(w io.Writer, format infer.Format, options ExportOptions) error {
	out := bufio.NewWriter(w)
	switch format {
	case infer.DOT:
		a.writeDOT(out, options.Title, options.Stochastic)
	case infer.ATT:
		a.writeATT(out, options.Stochastic)
	case infer.Symbols:
		a.writeSymbols(out)
	default:
		return fmt.Errorf("an automaton of strings has no %s form: want %s or %s", format, infer.DOT, infer.ATT)
	}
	return out.Flush()
}

func (a *Automaton) writeDOT(w *bufio.Writer, title string, stochastic bool) {
	fmt.Fprintf(w, "digraph {\n\tlabel=%s\n\trankdir=LR\n\tnode [shape=circle]\n\tstart [shape=point]\n\tstart -> 0\n", dot.Quote(title))
	if len(a.states) > maxPolishedStates {
		fmt.Fprintln(w, "\tnslimit=0.1 nslimit1=0.1 mclimit=0.01")
	}
	for arc, probability := range a.Choices() {
		chance := ""
		if stochastic {
			chance = fmt.Sprintf(" / %.3g", probability)
		}
		if arc.To == Stop {
			fmt.Fprintf(w, "\t%d [shape=doublecircle, label=\"%[1]d%s\"]\n", arc.From, chance)
		} else {
			fmt.Fprintf(w, "\t%d -> %d [label=%s]\n", arc.From, arc.To, dot.Quote(a.alphabet.Symbols()[arc.Symbol]+chance))
		}
	}
	fmt.Fprintln(w, "}")
}
