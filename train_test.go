package glyphgram_test

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

// fixed is a learner of a user's, and its model, which gives all samples the same scores.
type fixed struct {
	labels  []string
	scale   infer.Scale
	verdict infer.Verdict
}

func (f fixed) Learn(_ context.Context, set *infer.TrainingSet) (infer.Model, error) {
	f.labels, _ = set.ByClass()
	return f, nil
}

func (f fixed) AppendBinary(data []byte) ([]byte, error) {
	return append(data, strings.Join(f.labels, " ")...), nil
}

func (f fixed) Classes() []string                                      { return f.labels }
func (f fixed) Summary() infer.Summary                                 { return infer.Summary{Scale: f.scale} }
func (f fixed) NewClassifier() infer.Classifier                        { return f }
func (f fixed) Explain(*sample.Sample, int, int) (infer.Reason, error) { return infer.Reason{}, nil }

func (f fixed) Classify(samples []sample.Sample, verdicts []infer.Verdict) {
	for i := range samples {
		verdicts[i] = infer.Verdict{Class: f.verdict.Class, Scores: slices.Clone(f.verdict.Scores)}
	}
}

func trainCustom(t *testing.T, learner infer.Learner) (*glyphgram.Model, image.Image) {
	items, images := drawn(1, 0, 1, 2)
	return must(glyphgram.Train(t.Context(), pipeline.Of(items...), glyphgram.TrainOptions{Learner: glyphgram.Learner{Custom: learner}})), images[0]
}

func TestALearnerOfOnesOwn(t *testing.T) {
	learner := fixed{verdict: infer.Verdict{Class: 1, Scores: []float64{5, 2, 3}}}
	model, img := trainCustom(t, learner)
	file := encode(t, model)
	if _, err := glyphgram.Decode(file); !errors.Is(err, glyphgram.ErrCustom) {
		t.Errorf("without its decoder: %v", err)
	}
	reopened := must(glyphgram.DecodeCustom(file, func(data []byte) (infer.Model, error) {
		learner.labels = strings.Fields(string(data))
		return learner, nil
	}))
	for _, m := range []*glyphgram.Model{model, reopened} {
		if result := must(m.Classify(img)); result.Label != "1" || result.Distance != 2 {
			t.Errorf("got %+v", result)
		}
	}

	model, _ = trainCustom(t, ttss.Learner{K: 2})
	if algorithm := must(glyphgram.Decode(encode(t, model))).Algorithm(); algorithm != glyphgram.TTSS {
		t.Errorf("one of the library's own learners was saved as %q", algorithm)
	}
	options := glyphgram.TrainOptions{Learner: glyphgram.Learner{Custom: learner, K: 2}}
	if _, err := glyphgram.Train(t.Context(), nil, options); !glyphgram.IsRefusal(err) {
		t.Errorf("with a setting of another learner: %v", err)
	}
}

func TestOnly(t *testing.T) {
	for _, c := range []struct {
		scale  infer.Scale
		class  int
		scores []float64
		only   []string
		want   glyphgram.Result
	}{
		{infer.Probability, 0, []float64{0.5, 0.375, 0.125}, []string{"1", "2"}, glyphgram.Result{Label: "1", Confidence: 0.75}},
		{infer.Probability, 0, []float64{0.5, 0.375, 0}, []string{"1"}, glyphgram.Result{Label: "1", Confidence: 0.75}},
		{infer.Probability, 0, []float64{0.5, 0.125, 0}, []string{"1"}, glyphgram.Result{Undecided: glyphgram.NoClass, Confidence: 0.25}},
		{infer.Probability, 0, []float64{1, 0, 0}, []string{"1", "2"}, glyphgram.Result{Undecided: glyphgram.NoClass}},
		{infer.Probability, 0, []float64{0.5, 0.25, 0.25}, []string{"1", "2"}, glyphgram.Result{Undecided: glyphgram.Tie, Confidence: 0.5}},
		{infer.Probability, infer.SeveralGlyphs, []float64{0, 0.25, 0}, []string{"1"}, glyphgram.Result{Undecided: glyphgram.SeveralGlyphs, Confidence: 0.25}},
		{infer.Distance, infer.Tie, []float64{1, 1, 4}, []string{"1", "2"}, glyphgram.Result{Label: "1", Distance: 1}},
		{infer.Distance, 2, []float64{9, 3, 3}, []string{"1", "2"}, glyphgram.Result{Label: "2", Distance: 3}},
		{infer.Distance, 0, []float64{0, 3, 3}, []string{"1", "2"}, glyphgram.Result{Undecided: glyphgram.Tie, Distance: 3}},
	} {
		model, img := trainCustom(t, fixed{scale: c.scale, verdict: infer.Verdict{Class: c.class, Scores: c.scores}})
		got := must(must(model.With(glyphgram.ClassifyOptions{Only: c.only, Top: 3})).Classify(img))
		if got.Label != c.want.Label || got.Undecided != c.want.Undecided || got.Confidence != c.want.Confidence ||
			got.Distance != c.want.Distance || len(got.Ranking) != len(c.only) {
			t.Errorf("%v, of which only %v: got %+v", c.scores, c.only, got)
		}
	}
}

// trainNoting returns a model, after a trip through its file, and the notices of its training.
func trainNoting(t *testing.T, items []source.Item, options glyphgram.TrainOptions) (*glyphgram.Model, string) {
	var notices strings.Builder
	options.Notice = func(message string) { notices.WriteString(message + "\n") }
	model := must(glyphgram.Train(t.Context(), pipeline.Of(items...), options))
	return must(glyphgram.Decode(encode(t, model))), notices.String()
}

func TestBlankImages(t *testing.T) {
	items, images := drawn(3, 1, 8)
	paper := image.NewGray(image.Rect(0, 0, 32, 32))
	items = append(items, source.Image("slip", "8", paper))
	for _, kind := range []string{"weighted", "ttss"} {
		model, notices := trainNoting(t, items, everyKind[kind])
		if result := must(model.Classify(paper)); result.Undecided != glyphgram.NoInk || notices != "slip: skipped: it has no ink\n" {
			t.Errorf("%s, with one stray blank: %+v, after %q", kind, result, notices)
		}

		model, _ = trainNoting(t, append(slices.Clip(items), source.Image("a", "5", paper), source.Image("b", "5", paper)), everyKind[kind])
		if classes := model.Classes(); !slices.Equal(classes, []string{"1", "5", "8"}) || len(model.Summary().Classes) != 3 {
			t.Errorf("%s: the classes are %q", kind, classes)
		}
		queries := pipeline.Of(source.Image("", "5", paper), source.Image("", "8", images[1]))
		if e := must(glyphgram.Evaluate(t.Context(), model, queries, glyphgram.Job{})); e.Correct != 2 {
			t.Errorf("%s, with a blank class: %v", kind, e.Confusion)
		}
	}

	items = append(items, source.Image("a", "off", paper), source.Image("b", "void", paper))
	model, notices := trainNoting(t, items, everyKind["ttss"])
	if result := must(model.Classify(paper)); result.Label != "" || !strings.Contains(notices, `cannot tell ["off" "void"] apart`) {
		t.Errorf("with two blank classes: %+v, after %q", result, notices)
	}
}

func TestTrainNamesClassesThatItCannotTellApart(t *testing.T) {
	items, images := drawn(3, 0, 7)
	for i := 0; i < len(images); i += 2 {
		items = append(items, source.Image("", "O", images[i]))
	}
	for _, kind := range []string{"weighted", "ecgi"} {
		if _, notices := trainNoting(t, items, everyKind[kind]); !strings.Contains(notices, `cannot tell "0" from "O"`) || strings.Contains(notices, `"7"`) {
			t.Errorf("%s: %q", kind, notices)
		}
	}
}
