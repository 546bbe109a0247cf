package treeautomaton_test

import (
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/internal/plaintree"
	"github.com/glyphgram/glyphgram/sample"
)

var unitCosts = treeautomaton.UnitCosts(nil)

func newIndex(t *testing.T, a *treeautomaton.Automaton, costs treeautomaton.Costs) *treeautomaton.Index {
	t.Helper()
	index, err := treeautomaton.NewIndex(a, costs)
	if err != nil {
		t.Fatal(err)
	}
	return index
}

func match(index *treeautomaton.Index, tree sample.Tree) treeautomaton.Result {
	return new(treeautomaton.Matcher).Distances(index, tree)[0]
}

func TestFigure3(t *testing.T) {
	tree := plaintree.Parse(plaintree.Figure3)
	postorder := []int{4, 7, 3, 1, 11, 0}
	for q, want := range [][]float64{
		{0, 0, 5, 5, 2, 9},
		{2, 2, 6, 7, 0, 10},
		{7, 7, 2, 9, 6, 5},
	} {
		a := plaintree.Figure2()
		a.AddFinal(treeautomaton.State(q))
		var fast, plain []float64
		for _, node := range postorder {
			fast = append(fast, match(newIndex(t, a, unitCosts), tree.Subtree(node)).Distance)
			plain = append(plain, plaintree.NewMetric(a, unitCosts).Distance(tree.Subtree(node)))
		}
		if !slices.Equal(fast, want) || !slices.Equal(plain, want) {
			t.Errorf("row q%d is %v, and by the plain table %v; want %v", q+1, fast, plain, want)
		}
	}
}

func TestRuleDistances(t *testing.T) {
	a := plaintree.Figure2()
	a.AddFinal(0)
	a.AddFinal(2)
	got, err := new(treeautomaton.Matcher).RuleDistances(newIndex(t, a, unitCosts), plaintree.Parse("(ab)"))
	if want := []float64{0, 3, 7}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v for σ(a,b), σ(a,q1,b) and σ(q1,q2)", got, err, want)
	}
}

// growAtRandom adds a state and some rules. Loops, useless states, repeated rules
// and final symbols all come about.
func growAtRandom(random *rand.Rand, a *treeautomaton.Automaton) {
	a.AddState()
	pick := func() treeautomaton.State {
		if random.IntN(5) < 3 {
			return a.AddSymbol(string(rune('a' + random.IntN(4))))
		}
		return treeautomaton.State(random.IntN(a.NumStates()))
	}
	for range random.IntN(4) {
		children := make([]treeautomaton.State, 1+random.IntN(1+random.IntN(7)))
		for i := range children {
			children[i] = pick()
		}
		a.AddRule(treeautomaton.State(random.IntN(a.NumStates())), children...)
	}
	if random.IntN(8) == 0 {
		a.AddFinal(pick())
	} else if a.NumStates() == 2 {
		a.AddFinal(0)
	}
}

// randomCosts are eighths, which floats add exactly. A large scale takes gains past 16 bits.
func randomCosts(random *rand.Rand, scale int) treeautomaton.Costs {
	cost := func() float64 { return float64(random.IntN(scale)) / 8 }
	costs := treeautomaton.Costs{
		DeleteLeaf: cost(), DeleteInner: cost(), InsertLeaf: cost(), InsertInner: cost() + 0.125,
		Match: cost(), Mismatch: cost(),
		Substitutions: treeautomaton.Table{{Leaf: "a", Symbol: "b"}: cost(), {Leaf: "e", Symbol: "a"}: cost(), {Leaf: "b", Symbol: "b"}: cost()},
	}
	for range 10 {
		costs.Rules = append(costs.Rules, cost())
	}
	return costs
}

func TestDistancesAndPathsAgreeWithPlainTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var matcher treeautomaton.Matcher
	for round := range 90 {
		a, costs := new(treeautomaton.Automaton), unitCosts
		if round%3 > 0 {
			costs = randomCosts(random, []int{0, 24, 7000}[round%3])
		}
		index := newIndex(t, a, costs) // and it must keep up as a grows
		for range 14 {
			growAtRandom(random, a)
			trees := make([]sample.Tree, 1+random.IntN(1+random.IntN(40)))
			for i := range trees {
				trees[i] = plaintree.Random(random, 1+random.IntN(4), 1+random.IntN(9), "abcde")
			}
			results := matcher.Distances(index, trees...)
			plain := plaintree.NewMetric(a, costs)
			for i, tree := range trees {
				if want := plain.Distance(tree); results[i].Err != nil || results[i].Distance != want {
					t.Fatalf("round %d: %v gives %+v, want distance %v", round, tree, results[i], want)
				}
			}
			path, err := matcher.Path(index, trees[0])
			if math.IsInf(results[0].Distance, 1) && errors.Is(err, treeautomaton.ErrEmptyLanguage) {
				continue
			}
			if err != nil || path.Distance != results[0].Distance {
				t.Fatalf("round %d: the path of %v is %+v, %v; want distance %v", round, trees[0], path, err, results[0].Distance)
			}
			checkPath(t, a, costs, trees[0], path)
		}
	}
}

// checkPath adds up a path's costs and nodes afresh.
func checkPath(t *testing.T, a *treeautomaton.Automaton, costs treeautomaton.Costs, tree sample.Tree, path *treeautomaton.Path) {
	t.Helper()
	if !treeautomaton.NewRecognizer(a).Accepts(path.Nearest) {
		t.Fatalf("%v is not accepted, though nearest to %v", path.Nearest, tree)
	}
	total, size, substituted := 0.0, len(tree), map[int]bool{}
	for _, edit := range path.Edits {
		total += edit.Cost
		switch edit.Op {
		case infer.Insert:
			size += strings.Count(edit.Text, "{")
		case infer.Delete:
			size -= int(tree[edit.At].Size)
		case infer.Substitute:
			substituted[edit.At] = true
		}
	}
	for node, fate := range path.Nodes {
		switch v := tree[node]; {
		case !fate.Kept || substituted[node]:
		case v.IsLeaf():
			cost, listed := costs.Substitutions[treeautomaton.Pair{Leaf: v.Label, Symbol: v.Label}]
			if !listed {
				cost = costs.Match
			}
			total += cost
		case fate.Rule < len(costs.Rules):
			total += costs.Rules[fate.Rule]
		}
	}
	if total != path.Distance || size != len(path.Nearest) {
		t.Fatalf("%v: the edits of %+v cost %v and leave %d nodes", tree, path, total, size)
	}
}

func TestAcceptedExactlyAtDistanceZero(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	accepted := 0
	for range 100 {
		a := new(treeautomaton.Automaton)
		index, recognizer := newIndex(t, a, unitCosts), treeautomaton.NewRecognizer(a)
		for range 20 {
			growAtRandom(random, a)
			tree := plaintree.Random(random, 2, 2, "ab")
			accepts, distance := recognizer.Accepts(tree), match(index, tree).Distance
			if accepts != (distance == 0) {
				t.Fatalf("%v: accepted is %v at distance %v", tree, accepts, distance)
			}
			if accepts {
				accepted++
			}
		}
	}
	if accepted < 20 {
		t.Errorf("only %d trees were accepted, too few for a test", accepted)
	}
}

func TestLoopsReadDeepTrees(t *testing.T) {
	a := plaintree.Figure2()
	a.AddFinal(1) // σ(a,σ(a,…σ(c)))
	index := newIndex(t, a, unitCosts)
	nest := func(depth int) sample.Tree {
		return plaintree.Parse(strings.Repeat("(b", depth) + strings.Repeat(")", depth))
	}
	if path, err := new(treeautomaton.Matcher).Path(index, nest(sample.MaxDepth)); err != nil || path.Distance != sample.MaxDepth {
		t.Errorf("at the limit of nesting: error %v, or not one substitution a level", err)
	}
	if err := match(index, nest(sample.MaxDepth+1)).Err; err == nil || !strings.Contains(err.Error(), "nested deeper") {
		t.Errorf("past the limit of nesting the error is %v", err)
	}
}

func TestTooLargeIsRefused(t *testing.T) {
	wide := new(treeautomaton.Automaton)
	wide.AddFinal(wide.AddState())
	wide.AddRule(0, slices.Repeat([]treeautomaton.State{wide.AddSymbol("a")}, 70_000)...)
	if err := match(newIndex(t, wide, unitCosts), plaintree.Parse("("+strings.Repeat("a", 70_000)+")")).Err; !errors.Is(err, treeautomaton.ErrTooLarge) {
		t.Errorf("70,000 children against as many: the error is %v", err)
	}

	doubling := new(treeautomaton.Automaton)
	q := doubling.AddSymbol("a")
	for range 30 {
		half := q
		q = doubling.AddState()
		doubling.AddRule(q, half, half)
	}
	doubling.AddFinal(q)
	index, leaf := newIndex(t, doubling, unitCosts), plaintree.Parse("a")
	if got := match(index, leaf).Distance; got != 1<<31 {
		t.Errorf("the distance to a tree of 2³¹-1 nodes is %v", got)
	}
	if _, err := new(treeautomaton.Matcher).Path(index, leaf); !errors.Is(err, treeautomaton.ErrTooLarge) {
		t.Errorf("the path to that tree gives the error %v", err)
	}
}

func TestMalformedTreesAreRefused(t *testing.T) {
	a := plaintree.Figure2()
	a.AddFinal(2)
	for _, tree := range []sample.Tree{nil, {{Size: 2}}, {{Size: 1}, {Size: 1}}, {{Size: 2}, {Size: 0}}, {{Size: 3}, {Size: 3}, {Size: 1}}} {
		if match(newIndex(t, a, unitCosts), tree).Err == nil || treeautomaton.NewRecognizer(a).Accepts(tree) {
			t.Errorf("%#v is not refused", tree)
		}
	}
}

func TestCostsOutOfRangeAreRefused(t *testing.T) {
	large := treeautomaton.Table{}
	for i := range treeautomaton.MaxTableLabels {
		large[treeautomaton.Pair{Leaf: string(rune('a' + i))}] = 1
	}
	for name, costs := range map[string]treeautomaton.Costs{
		"zero":            {},
		"negative":        treeautomaton.UnitCosts(treeautomaton.Table{{}: -1}),
		"not a number":    treeautomaton.UnitCosts(treeautomaton.Table{{}: math.NaN()}),
		"too high":        {InsertInner: 1, Rules: []float64{treeautomaton.MaxCost + 1}},
		"too many labels": treeautomaton.UnitCosts(large),
	} {
		if _, err := treeautomaton.NewIndex(new(treeautomaton.Automaton), costs); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestMisuseGivesErrors(t *testing.T) {
	for name, misuse := range map[string]func(*treeautomaton.Automaton){
		"no children":    func(a *treeautomaton.Automaton) { a.AddRule(0) },
		"to a symbol":    func(a *treeautomaton.Automaton) { a.AddRule(a.AddSymbol("a"), 0) },
		"to no state":    func(a *treeautomaton.Automaton) { a.AddRule(3, 0) },
		"from no symbol": func(a *treeautomaton.Automaton) { a.AddRule(0, -4) },
		"no such final":  func(a *treeautomaton.Automaton) { a.AddFinal(3) },
	} {
		a := plaintree.Figure2()
		earlier := newIndex(t, a, unitCosts)
		misuse(a)
		_, err := treeautomaton.NewIndex(a, unitCosts)
		if errs := []error{err, a.Clone().Err(), a.Export(io.Discard, infer.DOT), match(earlier, plaintree.Parse("(a)")).Err}; slices.Contains(errs, nil) {
			t.Errorf("%s: the errors are %v", name, errs)
		}
	}
	if treeautomaton.NewRecognizer(nil).Accepts(plaintree.Parse("a")) {
		t.Error("a nil automaton accepts a tree")
	}
	if _, err := treeautomaton.NewIndex(nil, unitCosts); err == nil || match(nil, plaintree.Parse("a")).Err == nil {
		t.Error("nil passes for an automaton or an index")
	}
}
