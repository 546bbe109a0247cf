package automaton_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/stringtest"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/sample"
)

const codes = "01234567"

// edit is the unit of plainCost, in which a substitution costs one more.
const edit = 1 << 20

// plainCost relaxes the textbook table until nothing changes. It returns the
// distance, and the fewest substitutions at that distance.
func plainCost(a *automaton.Automaton, s sample.String) (distance, substitutions int) {
	row := slices.Repeat([]int{edit * edit}, len(a.States()))
	row[0] = 0
	insert := func() {
		for changed := true; changed; {
			changed = false
			for _, arc := range a.Arcs() {
				if row[arc.From]+edit < row[arc.To] {
					row[arc.To], changed = row[arc.From]+edit, true
				}
			}
		}
	}
	insert()
	for _, symbol := range a.Alphabet().Encode(nil, s) {
		above := slices.Clone(row)
		for q := range row {
			row[q] += edit
		}
		for _, arc := range a.Arcs() {
			cost := above[arc.From]
			if arc.Symbol != symbol {
				cost += edit + 1
			}
			row[arc.To] = min(row[arc.To], cost)
		}
		insert()
	}
	best := edit * edit
	for q, state := range a.States() {
		if state.Final {
			best = min(best, row[q])
		}
	}
	return best / edit, best % edit
}

// contours returns noisy copies of a string with runs, as a chain code has.
func contours(rng *rand.Rand, runs, count int) []string {
	var original strings.Builder
	for _, code := range stringtest.Random(rng, codes, runs) {
		original.WriteString(strings.Repeat(string(code), 1+rng.IntN(5)))
	}
	texts := make([]string, count)
	for i := range texts {
		texts[i] = stringtest.Noisy(rng, codes, original.String())
	}
	return texts
}

func ttssi(tb testing.TB, k, r int, texts []string) *automaton.Automaton {
	tb.Helper()
	return stringtest.Learn[*ttss.Model](tb, ttss.Learner{K: k, R: r}, stringtest.Samples("S", texts...)).Automaton(0)
}

func distances(tb testing.TB, a *automaton.Automaton, queries ...sample.String) []int {
	tb.Helper()
	found, err := a.Distances(queries...)
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

// checkAgainstPlain tests every way to a distance.
func checkAgainstPlain(t *testing.T, a *automaton.Automaton, queries []sample.String) {
	t.Helper()
	together := distances(t, a, queries...)
	for i, s := range queries {
		distance, substitutions := plainCost(a, s)
		if alone := distances(t, a, s)[0]; together[i] != distance || alone != distance || a.Accepts(s) != (distance == 0) {
			t.Fatalf("%q: distance %d in a batch and %d alone, accepted %v; want %d", s, together[i], alone, a.Accepts(s), distance)
		}
		nearest, edits, err := a.Nearest(s)
		if err != nil || !a.Accepts(nearest) || stringtest.Apply(s, edits).String() != nearest.String() || len(edits) != distance {
			t.Fatalf("%q: nearest %q by %v (%v), want %d edits", s, nearest, edits, err, distance)
		}
		if got := len(slices.DeleteFunc(edits, func(e infer.Edit) bool { return e.Op != infer.Substitute })); got != substitutions {
			t.Fatalf("%q: %d substitutions, want %d", s, got, substitutions)
		}
	}
}

func TestDistancesEqualThePlainTable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for k := 1; k <= 4; k++ {
		for _, r := range []int{1, 2, 5} {
			texts := contours(rng, 12, 40)
			queries := slices.Concat(texts[10:], []string{"", "?", stringtest.Random(rng, codes+"?", 1000)})
			checkAgainstPlain(t, ttssi(t, k, r, texts[:12]), stringtest.Strings(queries...))
		}
	}
}

func TestLongestString(t *testing.T) {
	a := ttssi(t, 2, 1, []string{"abab"})
	longest := sample.Chars(strings.Repeat("é", automaton.MaxLength))
	checkAgainstPlain(t, a, []sample.String{longest})
	tooLong := sample.Chars(longest.String() + "a")
	if _, err := a.Distances(tooLong); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("Distances past the limit: %v", err)
	}
	if _, _, err := a.Nearest(tooLong); err == nil {
		t.Error("Nearest past the limit: no error")
	}
}

func TestEmptyLanguage(t *testing.T) {
	for _, text := range []string{"0 1 a\n", "0 0 a\n1\n"} {
		a := readATT(t, text)
		_, err := a.Distances(sample.Chars("a"))
		_, _, nearestErr := a.Nearest(sample.Chars("a"))
		if !errors.Is(err, automaton.ErrEmptyLanguage) || !errors.Is(nearestErr, automaton.ErrEmptyLanguage) {
			t.Errorf("%q: errors %v and %v", text, err, nearestErr)
		}
	}
}

func TestNewRefusesStrayArcs(t *testing.T) {
	for _, arc := range []automaton.Arc{{From: 1}, {To: -1}, {Symbol: 1}} {
		if _, err := automaton.New(infer.NewAlphabet("a"), make([]automaton.State, 1), []automaton.Arc{arc}); err == nil {
			t.Errorf("%+v is accepted", arc)
		}
	}
}

func TestNewNeedsAnAlphabet(t *testing.T) {
	if _, err := automaton.New(nil, make([]automaton.State, 1), nil); err == nil {
		t.Error("no error")
	}
}

func BenchmarkDistances(b *testing.B) {
	for _, runs := range []int{20, 300} {
		texts := contours(rand.New(rand.NewPCG(1, 1)), runs, 264)
		queries := stringtest.Strings(texts[200:]...)
		for _, r := range []int{1, 5} {
			a := ttssi(b, 4, r, texts[:200])
			for _, batch := range []int{1, 8, 16, 64} {
				b.Run(fmt.Sprintf("length=%d/r=%d/states=%d/batch=%d", len(texts[0]), r, len(a.States()), batch), func(b *testing.B) {
					for b.Loop() {
						for part := range slices.Chunk(queries, batch) {
							distances(b, a, part...)
						}
					}
					b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(queries)), "µs/string")
				})
			}
		}
	}
}
