package treeecgi_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/internal/plaintree"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

var learners = []treeecgi.Learner{
	{},
	{Order: infer.Ascending, Substitutions: treeecgi.QuadtreeTable()},
	{Order: infer.Given, Stochastic: true},
}

// samples reads words such as "x:(ab)", each a label and a tree.
func samples(text string) (list []sample.Sample) {
	for word := range strings.FieldsSeq(text) {
		label, tree, _ := strings.Cut(word, ":")
		list = append(list, sample.Sample{Label: label, Tree: plaintree.Parse(tree)})
	}
	return list
}

// randomSamples returns trees of three classes, each of which favours one leaf.
func randomSamples(seed uint64, count int) []sample.Sample {
	random := rand.New(rand.NewPCG(seed, 0))
	list := make([]sample.Sample, count)
	for i := range list {
		label := "bgw"[i%3:][:1]
		list[i] = sample.Sample{Label: label, Tree: plaintree.Random(random, 3, 5, "bgw"+strings.Repeat(label, 9))}
	}
	return list
}

func learn(tb testing.TB, learner treeecgi.Learner, list []sample.Sample, workers int) *treeecgi.Model {
	tb.Helper()
	model, err := learner.Learn(tb.Context(), &infer.TrainingSet{Samples: list, Workers: workers})
	if err != nil {
		tb.Fatal(err)
	}
	return model.(*treeecgi.Model)
}

func classify(model infer.Model, list []sample.Sample) []infer.Verdict {
	verdicts := make([]infer.Verdict, len(list))
	model.NewClassifier().Classify(list, verdicts)
	return verdicts
}

func encode(tb testing.TB, model infer.Model) []byte {
	tb.Helper()
	data, err := model.AppendBinary(nil)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestScoresAreDistances(t *testing.T) {
	learner, queries := learners[1], randomSamples(2, 40)
	model := learn(t, learner, randomSamples(1, 90), 0)
	verdicts := classify(model, queries)
	for class := range model.Classes() {
		plain := plaintree.NewMetric(model.Automaton(class), treeautomaton.UnitCosts(learner.Substitutions))
		for i, v := range verdicts {
			if want := plain.Distance(queries[i].Tree); v.Scores[class] != want {
				t.Errorf("%v is at %v from class %d, want %v", queries[i].Tree, v.Scores[class], class, want)
			}
			if v.Class != infer.Tie && v.Scores[v.Class] > v.Scores[class] {
				t.Errorf("class %d wins with the distances %v", v.Class, v.Scores)
			}
		}
	}
}

func TestLearnsAndSurvivesEncoding(t *testing.T) {
	training, queries := randomSamples(1, 150), randomSamples(2, 100)
	for _, learner := range learners {
		model := learn(t, learner, training, 1)
		data, verdicts := encode(t, model), classify(model, queries)
		if !bytes.Equal(data, encode(t, learn(t, learner, training, 3))) {
			t.Errorf("%+v: the bytes depend on the workers", learner)
		}
		decoded, err := treeecgi.Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(data, encode(t, decoded)) || !reflect.DeepEqual(model.Summary(), decoded.Summary()) {
			t.Errorf("%+v: decoding changes the model", learner)
		}
		// The decoded model is still to make its layers, which these goroutines race to do.
		var group sync.WaitGroup
		right := 0
		for i, v := range verdicts {
			group.Go(func() {
				if alone := classify(decoded, queries[i:i+1])[0]; !reflect.DeepEqual(alone, v) {
					t.Errorf("%+v: %+v in a batch, but %+v alone and decoded", learner, v, alone)
				}
			})
			if v.Class == i%3 {
				right++
			}
		}
		if group.Wait(); right < 80 {
			t.Errorf("%+v: only %d of 100 are right", learner, right)
		}
	}
}

func TestClassifyingDoesNotAllocate(t *testing.T) {
	classifier, queries := learn(t, learners[2], randomSamples(1, 60), 0).NewClassifier(), randomSamples(2, 40)
	verdicts := make([]infer.Verdict, len(queries))
	if allocations := testing.AllocsPerRun(5, func() { classifier.Classify(queries, verdicts) }); allocations > 0 {
		t.Errorf("%v allocations a batch", allocations)
	}
}

func TestExtendEqualsLearningAtOnce(t *testing.T) {
	learner := treeecgi.Learner{Order: infer.Given, Stochastic: true, Substitutions: treeecgi.QuadtreeTable()}
	all := append(randomSamples(1, 90), samples("a:(ab) new:b")...)
	before := encode(t, learn(t, learner, all[:40], 0))
	first, err := treeecgi.Decode(before)
	if err != nil {
		t.Fatal(err)
	}
	extended, err := first.Extend(t.Context(), &infer.TrainingSet{Samples: all[40:]})
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(encode(t, extended), encode(t, learn(t, learner, all, 0))) {
		t.Error("learning in two parts gives another model")
	}
	if !bytes.Equal(encode(t, first), before) {
		t.Error("Extend changes its model")
	}
}

func TestOrder(t *testing.T) {
	for order, want := range map[infer.Order]string{"": "σ(a,b,c)→q1", infer.Ascending: "σ(a)→q1", infer.Given: "σ(a,b)→q1"} {
		model := learn(t, treeecgi.Learner{Order: order}, samples("x:(ab) x:(abc) x:(a)"), 0)
		if first := rules(model.Automaton(0))[0]; first != want {
			t.Errorf("order %q starts with %s, want %s", order, first, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		name, training, query string
		learner               treeecgi.Learner
		want                  int
		scores                []float64
	}{
		{"single leaves", "x:a y:b y:(aa)", "a", treeecgi.Learner{}, 0, []float64{0, 1}},
		{"a leaf is no subtree", "x:a y:(aa)", "(a)", treeecgi.Learner{}, 1, []float64{3, 1}},
		{"tie", "x:(ab) y:(ac)", "(az)", treeecgi.Learner{}, infer.Tie, []float64{1, 1}},
		{"tie broken by the next rule", "x:(ab) x:(ccc) y:(ac) y:(cc)", "(az)", treeecgi.Learner{}, 1, []float64{1, 1}},
		{"colours", "x:(w) y:(g)", "(b)", treeecgi.Learner{Substitutions: treeecgi.QuadtreeTable()}, 1, []float64{1, 0.5}},
		{"directions", "x:(7) y:(4) z:(|)", "(0)", treeecgi.Learner{Substitutions: treeecgi.DirectionTable()}, 0, []float64{0.25, 1, 1}},
	} {
		v := classify(learn(t, test.learner, samples(test.training), 0), samples(":"+test.query))[0]
		if v.Err != nil || v.Class != test.want || !slices.Equal(v.Scores, test.scores) {
			t.Errorf("%s: got %+v, want class %d at %v", test.name, v, test.want, test.scores)
		}
	}
}

func TestStochasticPrefersTheCommonerOrigin(t *testing.T) {
	training := samples(strings.Repeat("x:(ab) y:(cd) ", 9) + "x:(cd) y:(ab)")
	for i, v := range classify(learn(t, treeecgi.Learner{Stochastic: true}, training, 0), training[:2]) {
		if v.Class != i || v.Scores[i] < 0.6 || v.Scores[i] > 0.95 || math.Abs(v.Scores[0]+v.Scores[1]-1) > 1e-9 {
			t.Errorf("%v gives %+v, want class %d with some doubt", training[i].Tree, v, i)
		}
	}
}

func TestExplain(t *testing.T) {
	model := learn(t, treeecgi.Learner{}, samples("x:(a(bcd)e(f)g)"), 0)
	reason, err := model.Explain(&samples(":(a(bzd)eg(hh))")[0], 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	want := []infer.Edit{
		{Op: infer.Insert, At: 0, Text: "{g}", Cost: 1},
		{Op: infer.Substitute, At: 4, Text: "c", Cost: 1},
		{Op: infer.Delete, At: 7, Cost: 1},
		{Op: infer.Substitute, At: 9, Text: "f", Cost: 1},
		{Op: infer.Delete, At: 10, Cost: 1},
	}
	if !slices.Equal(reason.Nearest.Tree, plaintree.Parse("(a(bcd)e(f)g)")) || !slices.Equal(reason.Edits, want) {
		t.Errorf("got %v by %v, want the edits %v", reason.Nearest.Tree, reason.Edits, want)
	}
}

func TestDeepAndWideTrees(t *testing.T) {
	deep := func(depth int, leaf string) string {
		return strings.Repeat("("+leaf, depth) + strings.Repeat(")", depth)
	}
	wide := func(leaf string) string { return "(" + strings.Repeat(leaf+"(cd)", 2500) + ")" }
	training := samples(fmt.Sprint("deep:", deep(sample.MaxDepth, "a"), " deep:", deep(5000, "b"), " wide:", wide("a"), " wide:(a)"))
	queries := samples(fmt.Sprint(":", deep(sample.MaxDepth-1, "a"), " :", wide("b")))
	verdicts := classify(learn(t, treeecgi.Learner{}, training, 0), queries)
	for i, want := range []float64{2, 2500} {
		if v := verdicts[i]; v.Err != nil || v.Class != i || v.Scores[i] != want {
			t.Errorf("got %+v, want class %d at %v", v, i, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	mixed := append(samples("x:(a)"), sample.Sample{Source: "line 2", Label: "x", String: sample.Chars("ab")})
	model := learn(t, treeecgi.Learner{}, mixed[:1], 0)
	if v := classify(model, mixed); v[0].Err != nil || !errors.Is(v[1].Err, infer.ErrWantTree) {
		t.Errorf("a tree and a string give %+v", v)
	}
	if _, err := model.Explain(&mixed[1], 0, 0); !errors.Is(err, infer.ErrWantTree) {
		t.Errorf("explaining a string gives %v", err)
	}
	if err := model.Export(io.Discard, 0, infer.ATT); err == nil || !strings.Contains(err.Error(), "timbuk") {
		t.Errorf("exporting as AT&T text gives %v", err)
	}
	for _, set := range []*infer.TrainingSet{nil, {}} {
		if _, err := (treeecgi.Learner{}).Learn(t.Context(), set); err == nil {
			t.Error("learning from nothing gives no error")
		}
	}
	for _, class := range []int{infer.Tie, 1} {
		if _, err := model.Explain(&mixed[0], class, 0); err == nil || model.Export(io.Discard, class, infer.DOT) == nil || model.Automaton(class) != nil {
			t.Errorf("class %d is taken to exist", class)
		}
	}
	if _, err := model.Explain(nil, 0, 0); err == nil || treeecgi.Expand(nil, nil) == nil {
		t.Error("nil passes for a sample or an automaton")
	}
	for want, learner := range map[string]treeecgi.Learner{
		"line 2: the sample is a string": {},
		"unknown order":                  {Order: "sideways"},
		"cost -1":                        {Substitutions: treeautomaton.Table{{}: -1}},
	} {
		if _, err := learner.Learn(t.Context(), &infer.TrainingSet{Samples: mixed}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestProgressAndCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last atomic.Int64
	set := &infer.TrainingSet{Samples: randomSamples(1, 90), Workers: 1, Progress: func(done, total int) {
		if last.Store(int64(done)); done == total/2 {
			cancel()
		}
	}}
	if _, err := (treeecgi.Learner{}).Learn(ctx, set); !errors.Is(err, context.Canceled) || last.Load() != 45 {
		t.Errorf("learning stops after %d samples with %v, want 45 and cancellation", last.Load(), err)
	}
}

// useIfWhole tries everything on a model that decodes.
func useIfWhole(t *testing.T, data []byte) {
	model, err := treeecgi.Decode(data)
	if err != nil {
		if !errors.Is(err, wire.ErrDamaged) {
			t.Errorf("the error is %v", err)
		}
		return
	}
	queries := samples("b:((bg)w(((g))b)) w:g")
	for i, v := range classify(model, queries) {
		if v.Err == nil && slices.ContainsFunc(v.Scores, math.IsNaN) {
			t.Errorf("the scores are %v", v.Scores)
		}
		_, _ = model.Explain(&queries[i], 0, 0) // it may find the nearest tree too large
	}
	if err := model.Export(io.Discard, 0, infer.Timbuk); err != nil {
		t.Error(err)
	}
	if extended, err := model.Extend(t.Context(), &infer.TrainingSet{Samples: queries}); err == nil {
		classify(extended, queries)
	}
}

func TestDamagedModels(t *testing.T) {
	data := encode(t, learn(t, learners[2], randomSamples(1, 4), 0))
	for i := range data {
		if _, err := treeecgi.Decode(data[:i]); err == nil {
			t.Errorf("the first %d of %d bytes decode", i, len(data))
		}
		for _, change := range []byte{1, 3, 0x7f, 0xff} {
			damaged := slices.Clone(data)
			damaged[i] += change
			useIfWhole(t, damaged)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, learner := range learners {
		f.Add(encode(f, learn(f, learner, randomSamples(1, 6), 0)))
	}
	f.Fuzz(useIfWhole)
}
