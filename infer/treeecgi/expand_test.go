package treeecgi_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/internal/plaintree"
	"github.com/glyphgram/glyphgram/sample"
)

// rules lists an automaton's rules, numbering states from 1 as the paper does.
func rules(a *treeautomaton.Automaton) (list []string) {
	for number := range a.NumRules() {
		to, children := a.Rule(number)
		var names []string
		for _, q := range children {
			if q.IsSymbol() {
				names = append(names, a.Labels()[^q])
			} else {
				names = append(names, fmt.Sprint("q", q+1))
			}
		}
		list = append(list, fmt.Sprintf("σ(%s)→q%d", strings.Join(names, ","), to+1))
	}
	return list
}

func expand(t testing.TB, a *treeautomaton.Automaton, table treeautomaton.Table, trees ...sample.Tree) {
	t.Helper()
	if err := treeecgi.Expand(a, table, trees...); err != nil {
		t.Fatal(err)
	}
}

func TestFigure4(t *testing.T) {
	a := plaintree.Figure2()
	a.AddFinal(2)
	expand(t, a, nil, plaintree.Parse(plaintree.Figure3))
	want := append(rules(plaintree.Figure2()), "σ(q1,q1)→q4", "σ(a,q4,b)→q1")
	if got := rules(a); !slices.Equal(got, want) {
		t.Errorf("the rules are %v, want %v", got, want)
	}
}

func TestExpand(t *testing.T) {
	for _, test := range []struct{ name, trees, want string }{
		{"first tree", "((ab)c)", "σ(a,b)→q2 σ(q2,c)→q1"},
		{"known tree", "((ab)c) ((ab)c)", "σ(a,b)→q2 σ(q2,c)→q1"},
		{"error at the root", "((ab)c) ((ab)d)", "σ(a,b)→q2 σ(q2,c)→q1 σ(q2,d)→q1"},
		{"error below", "(((a)b)) (((c)b))", "σ(a)→q2 σ(q2,b)→q3 σ(q3)→q1 σ(c)→q4 σ(q4,b)→q3"},
		{"deleted subtree is known", "(((a)b)) (((a)b)((a)b))", "σ(a)→q2 σ(q2,b)→q3 σ(q3)→q1 σ(q3,q3)→q1"},
		{"reuse would loop", "(a) ((a))", "σ(a)→q1 σ(a)→q2 σ(q2)→q1"},
		{"not deterministic", "((b)) (b)", "σ(b)→q2 σ(q2)→q1 σ(b)→q1"},
		{"single leaves", "a (ab) b", "σ(a,b)→q1"},
	} {
		a := new(treeautomaton.Automaton)
		for text := range strings.FieldsSeq(test.trees) {
			expand(t, a, nil, plaintree.Parse(text))
		}
		if got := strings.Join(rules(a), " "); got != test.want {
			t.Errorf("%s: the rules are %s, want %s", test.name, got, test.want)
		}
	}
}

func TestExpandAcceptsAllAndAddsNoLoop(t *testing.T) {
	if !plaintree.Figure2().HasLoop() {
		t.Fatal("HasLoop misses the loops of Fig. 2")
	}
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 150 {
		// A free substitution is still an error that needs a rule.
		table := []treeautomaton.Table{nil, treeecgi.QuadtreeTable(), {{Leaf: "b", Symbol: "w"}: 0}}[round%3]
		depth, width, letters := 2+random.IntN(6), 1+random.IntN(3), "bwg"[:1+random.IntN(3)]
		trees := make([]sample.Tree, 30)
		together, oneByOne := new(treeautomaton.Automaton), new(treeautomaton.Automaton)
		for i := range trees {
			trees[i] = plaintree.Random(random, depth, width, letters)
			expand(t, oneByOne, table, trees[i])
		}
		expand(t, together, table, trees...)
		if together.HasLoop() {
			t.Fatalf("%v give a loop: %v", trees, rules(together))
		}
		if !slices.Equal(rules(together), rules(oneByOne)) {
			t.Fatalf("%v give %v together, but %v one by one", trees, rules(together), rules(oneByOne))
		}
		recognizer := treeautomaton.NewRecognizer(together)
		for _, tree := range trees {
			if !recognizer.Accepts(tree) {
				t.Fatalf("%v is not accepted after %v", tree, trees)
			}
		}
	}
}
