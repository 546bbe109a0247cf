package treeecgi_test

import (
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/internal/plaintree"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/sample"
)

// The plain table is so slow that it gets only one tree in this many.
const plainStride = 40

// quadtrees returns the paper's trees of depth 4 for some NIST digits.
func quadtrees(b *testing.B, name string, perClass int) []sample.Sample {
	return describe(b, extract.Settings{Features: extract.Quadtree, Depth: 4}, testset.Images(b, name, perClass))
}

// perTree runs a benchmark whose every round takes that many trees.
func perTree(b *testing.B, name string, trees int, round func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			round()
		}
		b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*trees), "µs/tree")
	})
}

func BenchmarkClassify(b *testing.B) {
	model := learn(b, treeecgi.Learner{}, quadtrees(b, "nist/digits-train.zip", 400), 0)
	queries := quadtrees(b, "nist/digits-test.zip", 64)
	classifier, verdicts := model.NewClassifier(), make([]infer.Verdict, len(queries))
	inBatches := func(size int) func() {
		return func() {
			for batch := range slices.Chunk(queries, size) {
				classifier.Classify(batch, verdicts)
			}
		}
	}
	perTree(b, "fast", len(queries), inBatches(64))
	perTree(b, "single", len(queries), inBatches(1))

	var metrics []*plaintree.Metric
	for class := range model.Classes() {
		metrics = append(metrics, plaintree.NewMetric(model.Automaton(class), treeautomaton.UnitCosts(nil)))
	}
	perTree(b, "plain", len(queries)/plainStride, func() {
		for i := 0; i < len(queries); i += plainStride {
			for _, metric := range metrics {
				metric.Distance(queries[i].Tree)
			}
		}
	})
}

// BenchmarkTrain times all of learning, against only the plain table of each
// tree with its automaton as it then stands.
func BenchmarkTrain(b *testing.B) {
	set := &infer.TrainingSet{Samples: quadtrees(b, "nist/digits-train.zip", 400)}
	perTree(b, "fast", len(set.Samples), func() { learn(b, treeecgi.Learner{}, set.Samples, 1) })

	var metrics []*plaintree.Metric
	var trees []sample.Tree
	_, classes := set.ByClass()
	for _, class := range classes {
		if err := infer.Descending.Sort(class); err != nil {
			b.Fatal(err)
		}
		a := new(treeautomaton.Automaton)
		for i, s := range class {
			if i%plainStride == plainStride/2 {
				metrics, trees = append(metrics, plaintree.NewMetric(a.Clone(), treeautomaton.UnitCosts(nil))), append(trees, s.Tree)
			}
			expand(b, a, nil, s.Tree)
		}
	}
	perTree(b, "plain", len(trees), func() {
		for i, metric := range metrics {
			metric.Distance(trees[i])
		}
	})
}
