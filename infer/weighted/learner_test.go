package weighted

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/segmenttest"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/sample"
)

// A task draws labelled samples.
type task func(random *rand.Rand) sample.Sample

func (draw task) samples(seed uint64, count int) []sample.Sample {
	random, samples := rand.New(rand.NewPCG(seed, 0)), make([]sample.Sample, count)
	for i := range samples {
		samples[i] = draw(random)
	}
	return samples
}

// thresholdLanguage is threshold-testable, but no weighted sum of counts decides it.
func thresholdLanguage(random *rand.Rand) sample.Sample {
	text := segmenttest.Text(random, "abcd", random.IntN(24))
	return sample.Sample{
		Label:  fmt.Sprint(strings.Count(text, "ab") >= 2 != strings.Contains(text, "cd")),
		String: sample.Chars(text),
	}
}

// placedRings are told apart only by the side on which the small ring lies.
func placedRings(random *rand.Rand) sample.Sample {
	side := random.Int32N(2)
	s := sample.Sample{Label: []string{"left", "right"}[side]}
	view := func() sample.String {
		return sample.String{
			Text:   []byte("00000000222244444444" + "6666|0246"),
			Starts: []sample.Node{{X: -4, Y: -2}, {X: 4*side - 4 + random.Int32N(4), Y: random.Int32N(3) - 2}},
		}
	}
	s.String, s.Views = view(), []sample.String{view(), view()}
	return s
}

// nestedPairs are told apart by whether an a and a b are ever the only children of a node.
func nestedPairs(random *rand.Rand) sample.Sample {
	var s sample.Sample
	var grow func(depth int)
	grow = func(depth int) {
		if depth == 0 || depth < 3 && random.IntN(3) == 0 {
			s.Tree.AddLeaf(segmenttest.Text(random, "abc", 1))
			return
		}
		node := s.Tree.Open()
		for range 2 {
			grow(depth - 1)
		}
		s.Tree.Close(node)
	}
	grow(3)
	s.Label = fmt.Sprint(strings.Contains(s.Tree.String(), "{s{a}{b}}"))
	return s
}

var tasks = map[segment.Kind]task{segment.Strings: thresholdLanguage, segment.ChainCodes: sizedRings, segment.Trees: nestedPairs}

func learn(tb testing.TB, l Learner, set *infer.TrainingSet) *Model {
	tb.Helper()
	model, err := l.Learn(tb.Context(), set)
	if err != nil {
		tb.Fatal(err)
	}
	return model.(*Model)
}

func classify(m *Model, samples []sample.Sample) []infer.Verdict {
	verdicts := make([]infer.Verdict, len(samples))
	m.NewClassifier().Classify(samples, verdicts)
	return verdicts
}

// score returns the share of right answers, and the mean confidence.
func score(m *Model, samples []sample.Sample) (accuracy, confidence float64) {
	for i, v := range classify(m, samples) {
		if v.Err == nil && v.Class >= 0 {
			confidence += v.Scores[v.Class]
			if m.classes[v.Class] == samples[i].Label {
				accuracy++
			}
		}
	}
	return accuracy / float64(len(samples)), confidence / float64(len(samples))
}

func encode(tb testing.TB, m *Model) []byte {
	tb.Helper()
	data, err := m.AppendBinary(nil)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestLearnsEachKindOfSample(t *testing.T) {
	for kind, task := range tasks {
		m := learn(t, Learner{K: 2, Effort: 0.2}, &infer.TrainingSet{Samples: task.samples(1, 800)})
		if accuracy, _ := score(m, task.samples(2, 500)); m.vocabulary.Kind != kind || accuracy < 0.95 {
			t.Errorf("%v: read as %v, with accuracy %.3f", kind, m.vocabulary.Kind, accuracy)
		}
	}
}

func TestTooSmallAKOrRCannotLearnTheLanguage(t *testing.T) {
	task := tasks[segment.Strings]
	for _, l := range []Learner{{K: 1, R: 2, Effort: 0.2}, {K: 2, R: 1, Effort: 0.2}} {
		m := learn(t, l, &infer.TrainingSet{Samples: task.samples(1, 800)})
		if accuracy, _ := score(m, task.samples(2, 500)); accuracy > 0.9 {
			t.Errorf("k=%d, r=%d: accuracy %.3f, so the limits are not kept", l.K, l.R, accuracy)
		}
	}
}

// With one label in five wrong, a model that has learned its samples by heart,
// or from their copies, would be far too sure.
func TestConfidenceIsTheChanceOfBeingRight(t *testing.T) {
	noisy := task(func(random *rand.Rand) sample.Sample {
		text := segmenttest.Text(random, "abcd", 12)
		return sample.Sample{Label: fmt.Sprint(text[0] < 'c' != (random.IntN(5) == 0)), String: sample.Chars(text)}
	})
	var set infer.TrainingSet
	for _, s := range noisy.samples(1, 3000) {
		twin := s
		twin.Copy = 1
		set.Samples = append(set.Samples, s, twin)
	}
	m := learn(t, Learner{Effort: 0.05}, &set)
	if accuracy, confidence := score(m, noisy.samples(2, 2000)); math.Abs(accuracy-confidence) > 0.06 {
		t.Errorf("accuracy %.3f with confidence %.3f", accuracy, confidence)
	}
	if m.samples[0]+m.samples[1] != 3000 {
		t.Errorf("copies are counted as samples: %v", m.samples)
	}
}

func TestManyUnbalancedClasses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var set infer.TrainingSet
	var test []sample.Sample
	for class := range 200 {
		word := segmenttest.Text(random, "abcdefgh", 12)
		variant := func() sample.Sample {
			at := random.IntN(len(word))
			return sample.Sample{Label: fmt.Sprint(class), String: sample.Chars(word[:at] + word[at+1:])}
		}
		for range 1 + 300/(1+class*class) {
			set.Samples = append(set.Samples, variant())
		}
		test = append(test, variant())
	}
	if accuracy, _ := score(learn(t, Learner{K: 3, Effort: 0.3}, &set), test); accuracy < 0.95 {
		t.Errorf("accuracy %.3f", accuracy)
	}
}

func TestStraysAreOfNoClass(t *testing.T) {
	strays := task(func(random *rand.Rand) sample.Sample {
		if random.IntN(2) == 0 {
			return sample.Sample{Label: infer.NoClassLabel, String: segmenttest.Chain(random)}
		}
		pair := sample.String{Text: []byte("00002244446|00002244446"), Starts: []sample.Node{{X: -5}, {X: random.Int32N(2)}}}
		return sample.Sample{Label: infer.SeveralGlyphsLabel, String: pair}
	})
	set := &infer.TrainingSet{Samples: append(task(placedRings).samples(1, 200), strays.samples(1, 200)...)}
	m, test, right := learn(t, Learner{Effort: 0.3}, set), strays.samples(2, 200), 0
	for i, v := range classify(m, test) {
		if v.Class == map[string]int{infer.NoClassLabel: infer.NoClass, infer.SeveralGlyphsLabel: infer.SeveralGlyphs}[test[i].Label] {
			right++
		}
	}
	if accuracy, _ := score(m, task(placedRings).samples(2, 100)); right < 190 || accuracy < 0.99 || len(m.Classes()) != 2 {
		t.Errorf("%d of 200 strays get their reason; classes %q, with accuracy %.2f", right, m.Classes(), accuracy)
	}
}

func TestTrainingStopsWhenNothingIsLeftToGain(t *testing.T) {
	easy := task(func(random *rand.Rand) sample.Sample {
		text := segmenttest.Text(random, "abcd", 8)
		return sample.Sample{Label: text[:1], String: sample.Chars(text)}
	})
	var planned, ended int
	set := &infer.TrainingSet{Samples: easy.samples(1, 2000), Progress: func(_, total int) {
		planned, ended = max(planned, total), total
	}}
	m := learn(t, Learner{K: 2, Effort: 0.5}, set)
	if accuracy, _ := score(m, easy.samples(2, 200)); accuracy < 0.99 || ended > planned/2 {
		t.Errorf("accuracy %.3f after %d of %d batches", accuracy, ended, planned)
	}
}

// sizedRings are placedRings in which the left ones are small or large. The right
// ones happen to be of a size between those.
func sizedRings(random *rand.Rand) sample.Sample {
	s := placedRings(random)
	s.Pose = sample.Pose{Pixels: 20 + 20*random.Float32(), Size: 0.4 + 0.02*random.Float32(), X: random.Float32()}
	if s.Label == "left" {
		large := random.IntN(2)
		s.Label, s.Pose.Size = []string{"small", "large"}[large], s.Pose.Size*[]float32{0.5, 2}[large]
	}
	return s
}

func TestPoseCountsOnlyWhereShapeIsNotEnough(t *testing.T) {
	set, test := &infer.TrainingSet{Samples: task(sizedRings).samples(1, 100)}, task(sizedRings).samples(2, 200)
	m := learn(t, Learner{}, set)
	for i := range test {
		if test[i].Label == "right" {
			test[i].Pose.Size = 0.8 // as if cropped more tightly
		}
	}
	if accuracy, _ := score(m, test); accuracy < 1 || m.describeLookalikes() != `"large", "small" by size in the picture` {
		t.Errorf("accuracy %.3f, telling %s", accuracy, m.describeLookalikes())
	}
	if accuracy, _ := score(learn(t, Learner{ShapeOnly: true}, set), test); accuracy > 0.9 {
		t.Errorf("accuracy %.3f from the shape alone", accuracy)
	}
}

func TestExtendAddsAClassWithNewSymbols(t *testing.T) {
	old := task(thresholdLanguage)
	m := learn(t, Learner{K: 2, Effort: 0.2}, &infer.TrainingSet{Samples: old.samples(1, 800)})
	added := task(func(random *rand.Rand) sample.Sample {
		return sample.Sample{Label: "new", String: sample.Chars(segmenttest.Text(random, "axyz", 10))}
	})
	if _, err := m.Extend(t.Context(), &infer.TrainingSet{Samples: added.samples(1, 10)}); err == nil {
		t.Error("a set without the exemplars is accepted")
	}
	exemplars, err := m.Exemplars()
	if err != nil {
		t.Fatal(err)
	}
	extended, err := m.Extend(t.Context(), &infer.TrainingSet{Samples: append(added.samples(1, 10), exemplars...), Recalled: len(exemplars)})
	if err != nil {
		t.Fatal(err)
	}
	before, _ := score(m, old.samples(2, 500))
	after, _ := score(extended.(*Model), old.samples(2, 500))
	gained, _ := score(extended.(*Model), added.samples(2, 100))
	if counts := extended.(*Model).samples; after < before-0.02 || gained < 0.9 || !slices.Equal(counts, []int{m.samples[0], 10, m.samples[1]}) {
		t.Errorf("the old classes go from %.3f to %.3f, and the new one has %.3f; samples %v", before, after, gained, counts)
	}
}

func TestBytesDependOnTheSeedAndNotOnTheWorkers(t *testing.T) {
	train := func(seed uint64, workers int) []byte {
		set := &infer.TrainingSet{Samples: tasks[segment.ChainCodes].samples(1, 20), Workers: workers}
		set.NewDistorter = func() infer.Distorter {
			return func(i int, seed uint64, dst *sample.Sample) {
				*dst = set.Samples[i].Clone()
				dst.String.Starts[0].Y += int32(seed % 3)
			}
		}
		return encode(t, learn(t, Learner{Seed: seed, Effort: 0.02}, set))
	}
	if one := train(1, 1); !bytes.Equal(one, train(1, 5)) || bytes.Equal(one, train(2, 1)) {
		t.Error("want the same bytes for 1 and 5 workers, and others for another seed")
	}
}

func smallModel(tb testing.TB, kind segment.Kind) *Model {
	tb.Helper()
	return learn(tb, Learner{K: 2, Effort: 0.5}, &infer.TrainingSet{Samples: tasks[kind].samples(1, 60)})
}

func TestASureGlanceIsTheVerdict(t *testing.T) {
	m, samples := smallModel(t, segment.ChainCodes), tasks[segment.ChainCodes].samples(2, 200)
	c, sure, random := m.newClassifier(), 0, rand.New(rand.NewPCG(4, 4))
	for i := range len(samples) / 2 {
		samples[i].String = segmenttest.Chain(random) // leaves a doubt
	}
	for i, want := range classify(m, samples) {
		var got infer.Verdict
		if c.Glance(&sample.Sample{String: samples[i].String, Pose: samples[i].Pose}, &got) {
			if sure++; !reflect.DeepEqual(got, want) {
				t.Fatalf("a glance gives %v, and Classify %v", got, want)
			}
		}
	}
	if sure == 0 || sure == len(samples) {
		t.Errorf("%d of %d glances are sure", sure, len(samples))
	}
}

func TestVotesAddUpToTheLogOdds(t *testing.T) {
	for kind, task := range tasks {
		m, samples := smallModel(t, kind), task.samples(2, 50)
		for i, v := range classify(m, samples) {
			s := &samples[i]
			reason, err := m.Explain(s, 1, 0)
			if err != nil {
				t.Fatal(err)
			}
			sum, odds := 0.0, math.Log(v.Scores[1]/v.Scores[0])
			for _, vote := range slices.Concat(reason.Votes...) {
				sum += vote
			}
			size := len(s.Tree) + s.String.Len()
			if math.Abs(reason.Margin-odds) > 1e-3 || size > 0 && math.Abs(sum-odds) > 1e-3 || len(reason.Votes[0]) != size {
				t.Fatalf("%v: %d votes for %d places add up to %v; margin %v, log-odds %v", kind, len(reason.Votes[0]), size, sum, reason.Margin, odds)
			}
		}
	}
}

func TestUnreadableSamplesGetAnError(t *testing.T) {
	chain := func(text string, starts int) sample.Sample {
		return sample.Sample{String: sample.String{Text: []byte(text), Starts: make([]sample.Node, starts)}}
	}
	for _, c := range []struct {
		kind   segment.Kind
		sample sample.Sample
		want   error
	}{
		{segment.Trees, chain("04", 1), infer.ErrWantTree},
		{segment.Strings, tasks[segment.Trees].samples(1, 1)[0], infer.ErrWantString},
		{segment.ChainCodes, chain("04", 0), segment.ErrNotChain},
		{segment.ChainCodes, chain("04", 2), segment.ErrNotChain},
		{segment.ChainCodes, chain("04|26", 1), segment.ErrNotChain},
		{segment.ChainCodes, chain("08", 1), segment.ErrNotChain},
		{segment.ChainCodes, chain("", 0), nil},
	} {
		if err := classify(smallModel(t, c.kind), []sample.Sample{c.sample})[0].Err; !errors.Is(err, c.want) {
			t.Errorf("%v, %q: got %v, want %v", c.kind, c.sample.String, err, c.want)
		}
	}
}

func TestLearnRefuses(t *testing.T) {
	chains := tasks[segment.ChainCodes].samples(1, 5)
	for _, l := range []Learner{{K: -1}, {K: segment.MaxChainK + 1}, {R: segment.MaxR + 1}, {Effort: math.NaN()}} {
		if _, err := l.Learn(t.Context(), &infer.TrainingSet{Samples: chains}); err == nil {
			t.Errorf("%+v is accepted", l)
		}
	}
	if _, err := (Learner{}).Learn(t.Context(), &infer.TrainingSet{Samples: append(tasks[segment.Trees].samples(1, 1), chains...)}); err == nil {
		t.Error("a mix of trees and strings is accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	set := &infer.TrainingSet{Samples: chains, Progress: func(int, int) { cancel() }}
	if _, err := (Learner{}).Learn(ctx, set); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestDecodeGivesTheSameModel(t *testing.T) {
	for kind, task := range tasks {
		m, samples := smallModel(t, kind), task.samples(2, 20)
		data := encode(t, m)
		decoded, err := Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(encode(t, decoded), data) || !reflect.DeepEqual(classify(decoded, samples), classify(m, samples)) {
			t.Errorf("%v: the decoded model differs", kind)
		}
		if _, err := Decode(data[:len(data)-1]); err == nil {
			t.Errorf("%v: a truncated model is accepted", kind)
		}
	}
}

func TestClassifyingNeedsNoAllocation(t *testing.T) {
	for kind, task := range tasks {
		c, samples := smallModel(t, kind).NewClassifier(), task.samples(2, 20)
		verdicts := make([]infer.Verdict, len(samples))
		if n := testing.AllocsPerRun(3, func() { c.Classify(samples, verdicts) }); n > 0 {
			t.Errorf("%v: %v allocations", kind, n)
		}
	}
}

func FuzzDecode(f *testing.F) {
	var samples []sample.Sample
	for kind := range tasks {
		some := tasks[kind].samples(1, 2)
		f.Add(encode(f, learn(f, Learner{K: 1, R: 1}, &infer.TrainingSet{Samples: some})))
		samples = append(samples, some...)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(data)
		if err != nil {
			return
		}
		for i, v := range classify(m, samples) {
			if _, err := m.Explain(&samples[i], 0, 0); (err == nil) != (v.Err == nil) || slices.ContainsFunc(v.Scores, math.IsNaN) {
				t.Errorf("verdict %v, and Explain gives %v", v, err)
			}
		}
	})
}
