package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/internal/plaintree"
	"github.com/glyphgram/glyphgram/sample"
)

// firstOfClass returns the first glyphs of a class.
func firstOfClass(glyphs []glyph, class, count int) []glyph {
	return slices.DeleteFunc(slices.Clone(glyphs), func(g glyph) bool { return g.class != class })[:count]
}

// chain returns the code of a glyph's longest contour, a symbol for each pixel.
func chain(g glyph) sample.String {
	var bits bitmap.Bitmap
	bits.Threshold(g.Gray, 127)
	codes := slices.MaxFunc(new(contour.Tracer).Trace(&bits), func(a, b contour.Contour) int { return len(a.Codes) - len(b.Codes) }).Codes
	for i := range codes {
		codes[i] += '0'
	}
	return sample.String{Text: codes}
}

const queryCount = 256

// A distanceTask is an automaton of 200 threes, and digits of all classes to measure against it.
type distanceTask struct {
	automaton *automaton.Automaton
	queries   []sample.String
}

// distances returns the task for a learner, and the same as files for the peers.
func distances(learner ttss.Learner) (task func() (distanceTask, error), files []input) {
	task = derive(mnistTrain.glyphs, func(glyphs []glyph) (t distanceTask, err error) {
		var set infer.TrainingSet
		for _, g := range firstOfClass(glyphs, 3, 200) {
			set.Samples = append(set.Samples, sample.Sample{Label: "3", String: chain(g)})
		}
		for _, g := range glyphs[len(glyphs)-queryCount:] {
			t.queries = append(t.queries, chain(g))
		}
		model, err := learner.Learn(context.Background(), &set)
		if err == nil {
			t.automaton = model.(*ttss.Model).Automaton(0)
		}
		return t, err
	})
	att := fresh(fmt.Sprintf("k%d-r%d.att", learner.K, learner.R), from(task, func(t distanceTask, path string) error {
		return writeFile(path, func(w io.Writer) error { return t.automaton.Export(w, infer.ATT, automaton.ExportOptions{}) })
	}))
	queries := fresh("queries.txt", from(task, func(t distanceTask, path string) error {
		return writeFile(path, func(w io.Writer) error {
			for _, query := range t.queries {
				fmt.Fprintln(w, query)
			}
			return nil
		})
	}))
	return task, []input{att, queries}
}

// measuring gives the queries to the automaton so many at a time.
func measuring(batch int) func(distanceTask) pass {
	return func(t distanceTask) pass {
		return func() (string, error) {
			edits := 0
			for queries := range slices.Chunk(t.queries, batch) {
				distances, err := t.automaton.Distances(queries...)
				if err != nil {
					return "", err
				}
				for _, distance := range distances {
					edits += distance
				}
			}
			return fmt.Sprint(edits, " edits"), nil
		}
	}
}

const treeQueryCount = 128

// A treeTask holds quadtrees of depth 4: 400 of each of three digits to learn, and
// others to classify. Ten digits would keep the plain table busy for a minute.
type treeTask struct {
	set     infer.TrainingSet
	queries []sample.Sample
	model   infer.Model
}

var trees = derive(mnistTrain.glyphs, func(glyphs []glyph) (*treeTask, error) {
	extractor, err := extract.New(extract.Settings{Features: extract.Quadtree, Depth: 4})
	if err != nil {
		return nil, err
	}
	chosen := slices.Clone(glyphs[len(glyphs)-treeQueryCount:])
	for _, class := range []int{3, 5, 8} {
		chosen = append(chosen, firstOfClass(glyphs, class, 400)...)
	}
	samples := make([]sample.Sample, len(chosen))
	for i, g := range chosen {
		samples[i].Label = strconv.Itoa(g.class)
		if err := extractor.Extract(g.Gray, &samples[i]); err != nil {
			return nil, err
		}
	}
	t := &treeTask{set: infer.TrainingSet{Samples: samples[treeQueryCount:], Workers: 1}, queries: samples[:treeQueryCount]}
	t.model, err = treeecgi.Learner{}.Learn(context.Background(), &t.set)
	return t, err
})

func treeLearning(t *treeTask) pass {
	return func() (string, error) {
		_, err := treeecgi.Learner{}.Learn(context.Background(), &t.set)
		return fmt.Sprint(len(t.set.Samples), " trees"), err
	}
}

func treeClassifying(t *treeTask) pass {
	classifier, verdicts := t.model.NewClassifier(), make([]infer.Verdict, len(t.queries))
	return func() (string, error) {
		classifier.Classify(t.queries, verdicts)
		edits := 0.0
		for _, v := range verdicts {
			if v.Err != nil {
				return "", v.Err
			}
			for _, distance := range v.Scores {
				edits += distance
			}
		}
		return fmt.Sprintf("%.0f edits", edits), nil
	}
}

// A plainTreeTask has the automata of a treeTask as the plain table reads them.
type plainTreeTask struct {
	queries  []sample.Sample
	metrics  []*plaintree.Metric
	learning result
}

// plainTrees learns the automata again, and times only the table that a plain
// learner would fill for each tree. Its paths and new rules come free.
var plainTrees = derive(trees, func(t *treeTask) (plainTreeTask, error) {
	plain := plainTreeTask{queries: t.queries, learning: result{work: fmt.Sprint(len(t.set.Samples), " trees")}}
	costs := treeautomaton.UnitCosts(nil)
	_, classes := t.set.ByClass()
	for _, samples := range classes {
		if err := infer.Descending.Sort(samples); err != nil {
			return plain, err
		}
		a := new(treeautomaton.Automaton)
		for _, s := range samples {
			metric := plaintree.NewMetric(a, costs)
			start := cpuTime()
			metric.Distance(s.Tree)
			plain.learning.cpu += (cpuTime() - start).Seconds()
			if err := treeecgi.Expand(a, nil, s.Tree); err != nil {
				return plain, err
			}
		}
		plain.metrics = append(plain.metrics, plaintree.NewMetric(a, costs))
	}
	return plain, nil
})

func plainTreeLearning() (result, error) {
	plain, err := plainTrees()
	return plain.learning, err
}

func plainTreeClassifying(t plainTreeTask) pass {
	return func() (string, error) {
		edits := 0.0
		for _, metric := range t.metrics {
			for _, query := range t.queries {
				edits += metric.Distance(query.Tree)
			}
		}
		return fmt.Sprintf("%.0f edits", edits), nil
	}
}
