package glyphgram_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// written returns some drawings of each digit, named as in "writer2/7".
func written(writers int, digits ...int) []source.Item {
	items, _ := drawn(writers, digits...)
	for i := range items {
		items[i].Name = fmt.Sprintf("writer%d/%s", i/len(digits), items[i].Label)
	}
	return items
}

var (
	ttssLearner = glyphgram.Learner{Algorithm: glyphgram.TTSS}
	allDigits   = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
)

func TestWrongLabelsHeadTheSuspects(t *testing.T) {
	if testing.Short() {
		t.Skip("trains a model for each fold")
	}
	items := written(15, allDigits...)
	var planted []string
	for _, i := range []int{3, 28, 64, 91, 117, 146} {
		items[i].Label = strconv.Itoa((i + 1 + i%7) % 10)
		planted = append(planted, items[i].Name)
	}
	options := glyphgram.CrossValidateOptions{Folds: 3}
	options.Learner.Effort = 0.2
	suspects := must(glyphgram.CrossValidate(t.Context(), pipeline.Of(items...), options)).Suspects()
	first := suspects[:min(len(suspects), len(planted)+1)]
	for _, name := range planted {
		if !slices.ContainsFunc(first, func(s glyphgram.Suspect) bool { return s.Name == name }) {
			t.Errorf("%s is not among %v", name, first)
		}
	}
}

func TestCrossValidationAccountsForEachItemOnce(t *testing.T) {
	items := append(written(4, 0, 1, 7),
		source.Image("blank", "7", bitmap.New(9, 9)), source.Image("broken", "7", nil), source.Image("unlabelled", "", nil))
	var (
		tally            glyphgram.Tally
		failures, tested []string
	)
	options := glyphgram.CrossValidateOptions{Folds: 3}
	options.Learner = ttssLearner
	options.Job = glyphgram.Job{Tally: &tally, OnError: func(err error) { failures = append(failures, err.Error()) }}
	e := must(glyphgram.CrossValidate(t.Context(), pipeline.Of(items...), options, func(p glyphgram.Prediction) { tested = append(tested, p.Item.Name) }))

	slices.Sort(tested)
	if len(slices.Compact(tested)) != 13 || e.Total != 13 || e.Reasons()[glyphgram.NoInk] != 1 {
		t.Errorf("tested %v, with %v", tested, e.Confusion)
	}
	if tally != (glyphgram.Tally{Done: 13, Failed: 2}) || len(failures) != 2 {
		t.Errorf("%+v, with the failures %q", tally, failures)
	}
}

func TestNoItemOrGroupIsTestedOnWhatItTaught(t *testing.T) {
	// Each writer has a label of their own, which only a leak could get right.
	items := written(4, 0, 1, 7)
	for i := range items {
		items[i].Label, _, _ = strings.Cut(items[i].Name, "/")
	}
	writer := func(name string) (string, error) { return strings.Split(name, "/")[0], nil }
	options := glyphgram.CrossValidateOptions{Group: writer}
	options.Learner = ttssLearner
	crossed := must(glyphgram.CrossValidate(t.Context(), pipeline.Of(items...), options))
	swept := must(glyphgram.Sweep(t.Context(), pipeline.Of(items...), glyphgram.SweepOptions{Trials: []glyphgram.Trial{{Learner: ttssLearner}}, Group: writer}))
	for _, e := range append(swept, crossed) {
		if e.Total != len(items) || e.Correct != 0 {
			t.Errorf("%d right of %d", e.Correct, e.Total)
		}
	}
}

func TestSweepIsTrainAndEvaluateOnEachFold(t *testing.T) {
	items := written(6, allDigits...)
	trials := []glyphgram.Trial{
		{Learner: glyphgram.Learner{Algorithm: glyphgram.TTSS, K: 2, R: 1}},
		{Learner: glyphgram.Learner{Algorithm: glyphgram.ECGI}, Extractor: extract.Settings{Features: extract.Quadtree, Depth: 2}},
		{Learner: glyphgram.Learner{Algorithm: glyphgram.TTSS, K: 4, R: 3}},
	}
	got := must(glyphgram.Sweep(t.Context(), pipeline.Of(items...), glyphgram.SweepOptions{Trials: trials, Folds: 3}))
	for i, trial := range trials {
		want := map[glyphgram.Outcome]int{}
		for from := 0; from < len(items); from += len(items) / 3 {
			to := from + len(items)/3
			rest := pipeline.Of(slices.Concat(items[:from], items[to:])...)
			model := must(glyphgram.Train(t.Context(), rest, glyphgram.TrainOptions{Extractor: trial.Extractor, Learner: trial.Learner}))
			must(glyphgram.Evaluate(t.Context(), model, pipeline.Of(items[from:to]...), glyphgram.Job{}, func(p glyphgram.Prediction) { want[p.Outcome()]++ }))
		}
		if diff := cmp.Diff(want, got[i].Confusion); diff != "" {
			t.Errorf("trial %d: %s", i, diff)
		}
	}
	if cmp.Equal(got[0].Confusion, got[2].Confusion) {
		t.Error("the learner's settings made no difference")
	}
}

func TestSweepTestsAsManyAsItsOptionsSay(t *testing.T) {
	items := written(6, 0, 1)
	for name, test := range map[string]struct{ folds, turns, trainSize, tested, steps int }{
		"all folds":             {3, 0, 0, 12, 3},
		"one turn":              {3, 1, 0, 4, 1},
		"more folds than items": {50, 0, 0, 12, 6},
		"a training size":       {3, 0, 2, 24, 3},
	} {
		steps := 0
		options := glyphgram.SweepOptions{Trials: []glyphgram.Trial{{Learner: ttssLearner, TrainSize: test.trainSize}}, Folds: test.folds, Turns: test.turns}
		options.Progress = func(_, total int) { steps = total }
		if e := must(glyphgram.Sweep(t.Context(), pipeline.Of(items...), options))[0]; e.Total != test.tested || steps != test.steps {
			t.Errorf("%s: %d tested in %d turns", name, e.Total, steps)
		}
	}
}

func TestSweepRefusesWhatItCannotDo(t *testing.T) {
	one := []glyphgram.Trial{{Learner: ttssLearner}}
	same := func(string) (string, error) { return "", nil }
	for want, test := range map[string]struct {
		options    glyphgram.SweepOptions
		writers    int
		ofSettings bool
	}{
		"no trials":            {glyphgram.SweepOptions{}, 2, true},
		"at least 2 folds":     {glyphgram.SweepOptions{Trials: one, Folds: 1}, 2, true},
		"leaves none to test":  {glyphgram.SweepOptions{Trials: []glyphgram.Trial{{Learner: ttssLearner, TrainSize: 2}}}, 2, true},
		"not apply to groups":  {glyphgram.SweepOptions{Trials: []glyphgram.Trial{{TrainSize: 1}}, Group: same}, 2, true},
		"more than one sample": {glyphgram.SweepOptions{Trials: one}, 1, false},
		"are in one":           {glyphgram.SweepOptions{Trials: one, Group: same}, 2, false},
	} {
		_, err := glyphgram.Sweep(t.Context(), pipeline.Of(written(test.writers, 0, 1)...), test.options)
		_, ofSettings := errors.AsType[*glyphgram.SettingsError](err)
		if err == nil || !strings.Contains(err.Error(), want) || ofSettings != test.ofSettings {
			t.Errorf("want %q, got %#v", want, err)
		}
	}
}
