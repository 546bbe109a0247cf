package treeautomaton_test

import (
	"fmt"
	"log"
	"os"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

// nested returns the automaton of σ(a,b), σ(a,σ(a,b),b) and so on.
func nested() *treeautomaton.Automaton {
	automaton := new(treeautomaton.Automaton)
	a, b, q := automaton.AddSymbol("a"), automaton.AddSymbol("b"), automaton.AddState()
	automaton.AddRule(q, a, b)
	automaton.AddRule(q, a, q, b)
	automaton.AddFinal(q)
	return automaton
}

func Example() {
	index, err := treeautomaton.NewIndex(nested(), treeautomaton.UnitCosts(nil))
	if err != nil {
		log.Fatal(err)
	}
	tree, err := sample.ParseTree("{s{a}{s{a}{c}}}")
	if err != nil {
		log.Fatal(err)
	}
	var matcher treeautomaton.Matcher
	path, err := matcher.Path(index, tree)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Nearest, "is at distance", path.Distance)
	for _, edit := range path.Edits {
		fmt.Println(edit.Op, edit.Text, "at node", edit.At)
	}
	// Output:
	// {s{a}{s{a}{b}}{b}} is at distance 2
	// insert {b} at node 0
	// substitute b at node 4
}

func ExampleAutomaton_Export() {
	if err := nested().Export(os.Stdout, infer.Timbuk); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Ops l_a:0 l_b:0 s2:2 s3:3
	//
	// Automaton A
	// States ql_b ql_a q0
	// Final States q0
	// Transitions
	// l_a -> ql_a
	// l_b -> ql_b
	// s2(ql_a,ql_b) -> q0
	// s3(ql_a,q0,ql_b) -> q0
}
