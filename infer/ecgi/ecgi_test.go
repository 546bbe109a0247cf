package ecgi_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/ecgi"
	"github.com/glyphgram/glyphgram/infer/internal/stringtest"
	"github.com/glyphgram/glyphgram/sample"
)

var learn = stringtest.Learn[*ecgi.Model]

// language lists the strings of the paths from a state.
func language(a *automaton.Automaton, state int32) (texts []string) {
	if a.States()[state].Final {
		texts = append(texts, "")
	}
	for _, arc := range a.ArcsFrom(state) {
		for _, rest := range language(a, arc.To) {
			texts = append(texts, a.Alphabet().Symbols()[arc.Symbol]+rest)
		}
	}
	return texts
}

func TestRunsOfErrorsBecomeBranches(t *testing.T) {
	for _, test := range []struct {
		name        string
		shown, want []string
		states      int
	}{
		{"a chain", []string{"abc", "abc"}, []string{"abc"}, 4},
		{"the empty string", []string{"", "a"}, []string{"", "a"}, 2},
		{"a prefix", []string{"abc", "ab"}, []string{"ab", "abc"}, 4},
		{"two substitutions", []string{"abcde", "xbcdy"}, []string{"abcde", "abcdy", "xbcde", "xbcdy"}, 9},
		{"a bypass and an addition", []string{"abcdefg", "acdefgx"}, []string{"abcdefg", "abcdefgx", "acdefg", "acdefgx"}, 10},
		{"a lone match", []string{"abc", "xby"}, []string{"abc", "xby"}, 7},
	} {
		a := learn(t, ecgi.Learner{Order: infer.Given}, stringtest.Samples("S", test.shown...)).Automaton(0)
		if got := language(a, 0); !slices.Equal(got, test.want) || len(a.States()) != test.states {
			t.Errorf("%s: %q with %d states, want %q with %d", test.name, got, len(a.States()), test.want, test.states)
		}
	}
}

// cyclic removes states that no arc enters until none is left, or only cycles.
func cyclic(a *automaton.Automaton) bool {
	entering := make([]int, len(a.States()))
	for _, arc := range a.Arcs() {
		entering[arc.To]++
	}
	removed := []int32{0}
	for i := 0; i < len(removed) && entering[0] == 0; i++ {
		for _, arc := range a.ArcsFrom(removed[i]) {
			if entering[arc.To]--; entering[arc.To] == 0 {
				removed = append(removed, arc.To)
			}
		}
	}
	return entering[0] > 0 || len(removed) < len(entering)
}

func randomSamples(rng *rand.Rand) []sample.Sample {
	length := []int{1, 4, 12, 40, 300}[rng.IntN(5)]
	return stringtest.Classes(rng, "abcd"[:1+rng.IntN(4)], length, 2+rng.IntN(10), "x", "y")
}

func TestAcceptsWhatItWasShownWithoutLoops(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 90 {
		learner := ecgi.Learner{Order: []infer.Order{infer.Descending, infer.Ascending, infer.Given}[trial%3]}
		samples := randomSamples(rng)
		model, shownTwice := learn(t, learner, samples), learn(t, learner, samples, samples)
		for class, label := range model.Classes() {
			a := model.Automaton(class)
			if cyclic(a) {
				t.Fatalf("trial %d: there is a loop", trial)
			}
			if again := shownTwice.Automaton(class); len(again.Arcs()) != len(a.Arcs()) {
				t.Fatalf("trial %d: accepted strings added arcs", trial)
			}
			for _, s := range samples {
				if s.Label == label && !a.Accepts(s.String) {
					t.Fatalf("trial %d: %q is not accepted", trial, s.String)
				}
			}
		}
	}
}

// Extending plans the automaton anew, so this also tests the plan that is kept
// up while learning.
func TestIncrementalEqualsBatchInTheGivenOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	learner := ecgi.Learner{Order: infer.Given}
	for trial := range 60 {
		samples := randomSamples(rng)
		oneByOne := learn(t, learner, samples[:1], slices.Collect(slices.Chunk(samples[1:], 1))...)
		if !bytes.Equal(stringtest.Encode(t, oneByOne), stringtest.Encode(t, learn(t, learner, samples))) {
			t.Fatalf("trial %d: the models differ", trial)
		}
	}
}

func TestUnknownOrder(t *testing.T) {
	if _, err := (ecgi.Learner{Order: "random"}).Learn(t.Context(), &infer.TrainingSet{Samples: stringtest.Samples("x", "a")}); err == nil {
		t.Error("no error")
	}
}

func FuzzDecode(f *testing.F) {
	stringtest.FuzzDecode(f, ecgi.Decode, ecgi.Learner{}, ecgi.Learner{Order: infer.Given, Stochastic: true})
}
