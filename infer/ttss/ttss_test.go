package ttss_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/stringtest"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

var learn = stringtest.Learn[*ttss.Model]

func ttssi(t *testing.T, k, r int, texts ...string) *automaton.Automaton {
	t.Helper()
	return learn(t, ttss.Learner{K: k, R: r}, stringtest.Samples("S", texts...)).Automaton(0)
}

func smallest(t *testing.T, k, r int, texts ...string) *ttss.Language {
	t.Helper()
	language, err := ttss.Smallest(k, r, stringtest.Strings(texts...)...)
	if err != nil {
		t.Fatal(err)
	}
	return language
}

func TestExample1(t *testing.T) {
	language, want := smallest(t, 2, 3, "ab", "aaaabab"), regexp.MustCompile(`^(a+ba+b|a+b)$`)
	a, err := language.Automaton(100)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range stringtest.All("ab", 10) {
		if s, in := sample.Chars(text), want.MatchString(text); language.Contains(s) != in || a.Accepts(s) != in {
			t.Errorf("%q: contained %v and accepted %v, want %v", text, language.Contains(s), a.Accepts(s), in)
		}
	}
}

func TestFigure3(t *testing.T) {
	for r, want := range map[int]string{
		2: "0 1 a, 1 2 a, 1 3 b, 1, 2 4 b, 2, 3 1 a, 4 2 a, ",
		1: "0 1 a, 1 1 a, 1 2 b, 1, 2 1 a, ",
	} {
		model := learn(t, ttss.Learner{K: 2, R: r}, stringtest.Samples("S", "aababa", "abaaba"))
		if got := strings.NewReplacer("\t", " ", "\n", ", ").Replace(stringtest.Export(t, model, 0, infer.ATT)); got != want {
			t.Errorf("r=%d: got %s\nwant %s", r, got, want)
		}
	}
}

// A definition is L_{k,r}(S), as section 4 words it.
type definition struct {
	k, r int
	S    []string
}

func randomDefinition(rng *rand.Rand) definition {
	d := definition{k: 1 + rng.IntN(4), r: 1 + rng.IntN(3)}
	for range 1 + rng.IntN(6) {
		d.S = append(d.S, stringtest.Random(rng, "ab", rng.IntN(10)))
	}
	return d
}

func (d definition) initial(x string) string { return x[:min(len(x), d.k-1)] }
func (d definition) final(x string) string   { return x[max(0, len(x)-d.k+1):] }

func occurrences(x, w string) (n int) {
	for i := range x {
		if strings.HasPrefix(x[i:], w) {
			n++
		}
	}
	return n
}

// restricted returns T_{k,r}(S) with g.
func (d definition) restricted() map[string]int {
	g := map[string]int{}
	for _, w := range stringtest.All("ab", d.k)[1:] {
		most := 0
		for _, x := range d.S {
			most = max(most, occurrences(x, w))
		}
		if most < d.r {
			g[w] = most
		}
	}
	return g
}

func (d definition) contains(g map[string]int, y string) bool {
	for w, level := range g {
		if occurrences(y, w) > level {
			return false
		}
	}
	return slices.ContainsFunc(d.S, func(x string) bool { return d.initial(x) == d.initial(y) }) &&
		slices.ContainsFunc(d.S, func(x string) bool { return d.final(x) == d.final(y) })
}

// classes counts the classes of the relation in Fig. 1.
func (d definition) classes(g map[string]int) int {
	var found []string
	for _, x := range d.S {
		for end := range len(x) + 1 {
			u := x[:end]
			if !slices.ContainsFunc(found, func(v string) bool {
				for w := range g {
					if occurrences(u, w) != occurrences(v, w) {
						return false
					}
				}
				return d.final(u) == d.final(v)
			}) {
				found = append(found, u)
			}
		}
	}
	return len(found)
}

func TestLanguageFollowsItsDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	all := stringtest.All("ab", 8)
	for range 100 {
		d := randomDefinition(rng)
		language, g := smallest(t, d.k, d.r, d.S...), d.restricted()
		a, err := language.Automaton(1 << 20)
		if err != nil {
			t.Fatal(err)
		}
		for _, y := range slices.Concat(all, d.S) {
			if s, want := sample.Chars(y), d.contains(g, y); language.Contains(s) != want || a.Accepts(s) != want {
				t.Fatalf("%+v: %q contained %v and accepted %v, want %v", d, y, language.Contains(s), a.Accepts(s), want)
			}
		}
	}
}

func TestProperties1And2(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	all := stringtest.Strings(stringtest.All("ab", 8)...)
	for range 100 {
		d := randomDefinition(rng)
		language := smallest(t, d.k, d.r, d.S...)
		for change, smaller := range map[string]*ttss.Language{
			"a sample less": smallest(t, d.k, d.r, d.S[1:]...),
			"a greater k":   smallest(t, d.k+1, d.r, d.S...),
			"a greater r":   smallest(t, d.k, d.r+1, d.S...),
		} {
			for _, s := range all {
				if smaller.Contains(s) && !language.Contains(s) {
					t.Fatalf("%+v: %q is contained only with %s", d, s, change)
				}
			}
		}
	}
}

func TestTTSSILiesBetweenTheSampleAndTheLanguage(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	all := stringtest.Strings(stringtest.All("ab", 9)...)
	for range 100 {
		d := randomDefinition(rng)
		a, language := ttssi(t, d.k, d.r, d.S...), smallest(t, d.k, d.r, d.S...)
		if got, want := len(a.States()), d.classes(d.restricted()); got != want {
			t.Fatalf("%+v: %d states, want %d", d, got, want)
		}
		for _, x := range d.S {
			if !a.Accepts(sample.Chars(x)) {
				t.Fatalf("%+v: %q is not accepted", d, x)
			}
		}
		longerK, higherR := ttssi(t, d.k+1, d.r, d.S...), ttssi(t, d.k, d.r+1, d.S...)
		for _, s := range all {
			if a.Accepts(s) && !language.Contains(s) {
				t.Fatalf("%+v: %q is accepted but outside the language", d, s)
			}
			if !a.Accepts(s) && (longerK.Accepts(s) || higherR.Accepts(s)) {
				t.Fatalf("%+v: %q is accepted only with a greater k or r", d, s)
			}
		}
	}
}

func TestIncrementalEqualsBatch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		learner := ttss.Learner{K: 1 + rng.IntN(4), R: 1 + rng.IntN(4)}
		parts := make([][]sample.Sample, 3)
		for i := range parts {
			// Later parts bring new symbols and classes.
			for range 1 + rng.IntN(8) {
				parts[i] = append(parts[i], stringtest.Samples(stringtest.Random(rng, "yzx"[:i+1], 1), stringtest.Random(rng, "cbda"[:i+2], rng.IntN(20)))...)
			}
		}
		all := slices.Concat(parts...)
		rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		first, err := ttss.Decode(stringtest.Encode(t, learn(t, learner, parts[0], parts[1])))
		if err != nil {
			t.Fatal(err)
		}
		extended, err := first.Extend(t.Context(), &infer.TrainingSet{Samples: parts[2]})
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(stringtest.Encode(t, extended), stringtest.Encode(t, learn(t, learner, all))) {
			t.Fatalf("%+v: the models differ for %v", learner, parts)
		}
		learner.Stochastic = true
		inParts, atOnce := learn(t, learner, parts[0], parts[1:]...), learn(t, learner, all)
		for class := range atOnce.Classes() {
			if stringtest.Export(t, inParts, class, infer.ATT) != stringtest.Export(t, atOnce, class, infer.ATT) {
				t.Fatalf("%+v: the stochastic automata differ for %v", learner, parts)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for _, learner := range []ttss.Learner{{K: -1}, {R: -1}, {K: ttss.MaxK + 1}, {R: ttss.MaxR + 1}} {
		if _, err := learner.Learn(t.Context(), &infer.TrainingSet{Samples: stringtest.Samples("x", "a")}); err == nil {
			t.Errorf("%+v is accepted", learner)
		}
	}
	vast := smallest(t, 4, 5, stringtest.Random(rand.New(rand.NewPCG(4, 4)), "abc", 200))
	if _, err := vast.Automaton(1000); err == nil || !strings.Contains(err.Error(), "more than 1000 states") {
		t.Errorf("a vast automaton gave %v", err)
	}
}

func TestDamagedSegmentsAreRefused(t *testing.T) {
	data := stringtest.Encode(t, learn(t, ttss.Learner{K: 1, R: 1}, stringtest.Samples("S", "a")))
	data[bytes.LastIndexByte(data, 'a')] = 'b' // the one unrestricted segment leaves the alphabet
	if _, err := ttss.Decode(data); !errors.Is(err, wire.ErrDamaged) {
		t.Errorf("the error is %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	stringtest.FuzzDecode(f, ttss.Decode, ttss.Learner{K: 2, R: 2}, ttss.Learner{K: 3, R: 1, Stochastic: true})
}
