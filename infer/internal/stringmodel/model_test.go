package stringmodel_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/ecgi"
	"github.com/glyphgram/glyphgram/infer/internal/stringtest"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/sample"
)

const codes = "01234567"

// A model is that of either learner.
type model interface {
	infer.Incremental
	infer.Exporter
	Automaton(class int) *automaton.Automaton
}

var learn = stringtest.Learn[model]

func eachLearner(t *testing.T, test func(*testing.T, infer.Learner)) {
	for _, learner := range []infer.Learner{ttss.Learner{}, ttss.Learner{Stochastic: true}, ecgi.Learner{}, ecgi.Learner{Stochastic: true}} {
		t.Run(fmt.Sprintf("%#v", learner), func(t *testing.T) { test(t, learner) })
	}
}

func threeClasses() (train, test []sample.Sample) {
	samples := stringtest.Classes(rand.New(rand.NewPCG(1, 1)), codes, 30, 40, "x", "y", "z")
	return samples[:60], samples[60:]
}

func TestTieRule(t *testing.T) {
	m := learn(t, ecgi.Learner{}, slices.Concat(stringtest.Samples("0", "abcd", "p"), stringtest.Samples("1", "abx", "p", "abce")))
	for text, want := range map[string]int{
		"abcd": 0,
		"abxd": 1, // one deletion beats one substitution
		"abc":  infer.Tie,
		"abcf": infer.Tie,
		"p":    infer.Tie,
	} {
		if got := stringtest.Classify(m, stringtest.Samples("", text))[0]; got.Class != want {
			t.Errorf("%q: %+v, want class %d", text, got, want)
		}
	}
}

func TestVerdictsDoNotDependOnTheBatch(t *testing.T) {
	eachLearner(t, func(t *testing.T, learner infer.Learner) {
		train, test := threeClasses()
		m := learn(t, learner, train)
		if accuracy := stringtest.Accuracy(m, test); accuracy < 1 {
			t.Errorf("accuracy %v on classes that lie far apart", accuracy)
		}
		tree := sample.Sample{Tree: make(sample.Tree, 1)}
		odd := stringtest.Samples("", "", "unknown", strings.Repeat("07", 2500), strings.Repeat("0", automaton.MaxLength+1))
		test = slices.Concat([]sample.Sample{tree}, odd, test)
		together := stringtest.Classify(m, test)
		if !errors.Is(together[0].Err, infer.ErrWantString) || together[3].Err != nil || together[4].Err == nil {
			t.Errorf("verdicts on odd samples: %+v", together[:5])
		}
		for i, got := range together {
			if want := stringtest.Classify(m, test[i:i+1])[0]; got.Class != want.Class || !slices.Equal(got.Scores, want.Scores) {
				t.Errorf("sample %d: %+v in a batch, %+v alone", i, got, want)
			}
		}
	})
}

func TestOnlyEmptyStrings(t *testing.T) {
	eachLearner(t, func(t *testing.T, learner infer.Learner) {
		m := learn(t, learner, stringtest.Samples("x", "", "", ""))
		for _, v := range stringtest.Classify(m, stringtest.Samples("", "", "ab")) {
			if v.Class != 0 || math.IsNaN(v.Scores[0]) {
				t.Errorf("%+v, want the only class", v)
			}
		}
	})
}

func TestClassifyingAllocatesNothing(t *testing.T) {
	eachLearner(t, func(t *testing.T, learner infer.Learner) {
		train, test := threeClasses()
		classifier, verdicts := learn(t, learner, train).NewClassifier(), make([]infer.Verdict, len(test))
		if n := testing.AllocsPerRun(3, func() { classifier.Classify(test, verdicts) }); n > 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func TestExplainLeadsIntoTheLanguage(t *testing.T) {
	eachLearner(t, func(t *testing.T, learner infer.Learner) {
		train, test := threeClasses()
		m := learn(t, learner, train)
		for _, s := range test {
			reason, err := m.Explain(&s, 1, 0)
			if err != nil {
				t.Fatal(err)
			}
			if nearest := reason.Nearest.String; !m.Automaton(1).Accepts(nearest) || stringtest.Apply(s.String, reason.Edits).String() != nearest.String() {
				t.Fatalf("%q: %q by %v", s.String, nearest, reason.Edits)
			}
		}
		if _, err := m.Explain(&test[0], infer.Tie, 0); err == nil {
			t.Error("a tie was explained as a class")
		}
		if err := m.Export(io.Discard, 0, infer.Timbuk); err == nil {
			t.Error("strings were exported as trees")
		}
	})
}

func TestPosteriorsFollowTheCounts(t *testing.T) {
	// Both classes have the same language, so distance cannot tell them apart.
	often := func(text string) []string { return slices.Repeat([]string{text}, 20) }
	m := learn(t, ttss.Learner{Stochastic: true}, slices.Concat(
		stringtest.Samples("0", append(often("ab"), "cd")...), stringtest.Samples("1", append(often("cd"), "ab")...)))
	for class, v := range stringtest.Classify(m, stringtest.Samples("", "ab", "cd")) {
		if v.Class != class || v.Scores[class] <= 0.5 || math.Abs(v.Scores[0]+v.Scores[1]-1) > 1e-12 {
			t.Errorf("class %d: %+v", class, v)
		}
	}
	if m.Summary().Scale != infer.Probability {
		t.Error("the scores are not said to be probabilities")
	}
}

func TestErrorRulesAreLearned(t *testing.T) {
	// Here a and b pass for each other, and no other symbols do.
	rng := rand.New(rand.NewPCG(2, 2))
	samples := slices.Concat(stringtest.Samples("0", "zza"), stringtest.Samples("1", "zzc"))
	for range 50 {
		samples = append(samples, stringtest.Samples("2", "cd"+stringtest.Random(rng, "ab", 12))...)
	}
	m := learn(t, ttss.Learner{K: 12, Stochastic: true}, samples)
	if v := stringtest.Classify(m, stringtest.Samples("", "zzb"))[0]; v.Class != 0 {
		t.Errorf("%+v, want class 0", v)
	}
}

func TestWorkersChangeNothingAndProgressEnds(t *testing.T) {
	eachLearner(t, func(t *testing.T, learner infer.Learner) {
		train, _ := threeClasses()
		want := stringtest.Encode(t, learn(t, learner, train))
		for _, workers := range []int{1, 5} {
			var ended atomic.Int32
			m, err := learner.Learn(t.Context(), &infer.TrainingSet{Samples: train, Workers: workers, Progress: func(done, total int) {
				if done >= total {
					ended.Add(1)
				}
			}})
			if err != nil || !bytes.Equal(stringtest.Encode(t, m), want) || ended.Load() != 1 {
				t.Errorf("%d workers: the model differs, or progress ended %d times (%v)", workers, ended.Load(), err)
			}
		}
	})
}

func TestTrainingFails(t *testing.T) {
	eachLearner(t, func(t *testing.T, learner infer.Learner) {
		train, _ := threeClasses()
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := learner.Learn(ctx, &infer.TrainingSet{Samples: train, Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
			t.Errorf("after cancelling: %v", err)
		}
		train[7].Source, train[7].Tree = "oak.txt", make(sample.Tree, 1)
		if _, err := learner.Learn(t.Context(), &infer.TrainingSet{Samples: train}); !errors.Is(err, infer.ErrWantString) || !strings.Contains(err.Error(), "oak.txt") {
			t.Errorf("with a tree: %v", err)
		}
	})
}

func TestMisuseGivesErrors(t *testing.T) {
	eachLearner(t, func(t *testing.T, learner infer.Learner) {
		// A model with an empty symbol could be saved, but not read back.
		emptySymbol := []sample.Sample{{Label: "x", String: sample.String{Text: []byte("a"), Ends: []int32{0, 1}}}}
		m := learn(t, learner, stringtest.Samples("x", "a"))
		for _, set := range []*infer.TrainingSet{nil, {}, {Samples: emptySymbol}} {
			_, learnErr := learner.Learn(t.Context(), set)
			if _, err := m.Extend(t.Context(), set); err == nil || learnErr == nil {
				t.Errorf("%+v gives the errors %v and %v", set, learnErr, err)
			}
		}
		if _, err := m.Explain(nil, 0, 0); err == nil || m.Export(io.Discard, 1, infer.ATT) == nil || m.Automaton(1) != nil {
			t.Error("a sample or a class that does not exist gives no error")
		}
	})
}

func chainCodes(t *testing.T, archive string, perClass int) []sample.Sample {
	t.Helper()
	extractor, err := extract.New(extract.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	var samples []sample.Sample
	for _, picture := range testset.Images(t, archive, perClass) {
		s := sample.Sample{Label: picture.Label}
		if err := extractor.Extract(picture.Image, &s); err != nil {
			t.Fatal(err)
		}
		samples = append(samples, s)
	}
	return samples
}

func TestNISTDigits(t *testing.T) {
	if testing.Short() {
		t.Skip("it learns from thousands of images")
	}
	test := chainCodes(t, "nist/digits-test.zip", 0)
	train := map[int][]sample.Sample{400: chainCodes(t, "nist/digits-train.zip", 400)}
	for class := range slices.Chunk(train[400], 400) {
		train[200] = append(train[200], class[:200]...)
	}
	for _, goal := range []struct {
		learner  infer.Learner
		perClass int
		accuracy float64
	}{
		{ttss.Learner{}, 200, 0.95},
		{ttss.Learner{Stochastic: true}, 200, 0.9641},
		{ecgi.Learner{}, 400, 0.96},
		{ecgi.Learner{Stochastic: true}, 400, 0.97},
	} {
		accuracy := stringtest.Accuracy(learn(t, goal.learner, train[goal.perClass]), test)
		if t.Logf("%#v: %.2f%%", goal.learner, 100*accuracy); accuracy <= goal.accuracy {
			t.Errorf("%#v: want more than %.2f%%", goal.learner, 100*goal.accuracy)
		}
	}
}
