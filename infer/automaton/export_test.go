package automaton_test

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/ecgi"
	"github.com/glyphgram/glyphgram/infer/internal/stringtest"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/sample"
)

// A model is that of either learner.
type model interface {
	infer.Incremental
	infer.Exporter
	Automaton(class int) *automaton.Automaton
}

var learn = stringtest.Learn[model]

func readATT(t *testing.T, text string) *automaton.Automaton {
	t.Helper()
	a, err := automaton.ReadATT(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// pipe returns the output of a program.
func pipe(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	var messages bytes.Buffer
	command := exec.CommandContext(t.Context(), testset.Program(t, program), args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &messages
	output, err := command.Output()
	if err != nil || messages.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &messages)
	}
	return string(output)
}

func tempFile(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// compile returns the first automaton of a model in OpenFst's binary form, and
// the file of its symbols.
func compile(t *testing.T, model infer.Exporter) (fst, symbols string) {
	t.Helper()
	symbols = tempFile(t, stringtest.Export(t, model, 0, infer.Symbols))
	return pipe(t, stringtest.Export(t, model, 0, infer.ATT), "fstcompile", "--acceptor", "--isymbols="+symbols), symbols
}

// editLattice returns the acceptor of all strings, weighted by their distance to text.
func editLattice(text string) string {
	var lattice strings.Builder
	for i := range len(text) + 1 {
		for _, code := range codes {
			fmt.Fprintf(&lattice, "%d %d %c 1\n", i, i, code)
			if i < len(text) {
				fmt.Fprintf(&lattice, "%d %d %c 1\n", i, i+1, code)
			}
		}
		if i < len(text) {
			fmt.Fprintf(&lattice, "%d %d <eps> 1\n%[1]d %d %c 0\n", i, i+1, text[i])
		}
	}
	return fmt.Sprintln(&lattice, len(text))
}

func TestDistancesEqualOpenFst(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	texts := contours(rng, 10, 21)
	queries := []string{texts[20], "", stringtest.Random(rng, codes, 40)}
	for _, learner := range []infer.Learner{ttss.Learner{K: 3, R: 1}, ttss.Learner{K: 3, R: 3}, ecgi.Learner{}} {
		model := learn(t, learner, stringtest.Samples("S", append(texts[:20:20], codes)...))
		fst, symbols := compile(t, model)
		language := tempFile(t, pipe(t, fst, "fstarcsort"))
		for i, verdict := range stringtest.Classify(model, stringtest.Samples("", queries...)) {
			lattice := pipe(t, editLattice(queries[i]), "fstcompile", "--acceptor", "--isymbols="+symbols)
			toEnd := pipe(t, pipe(t, lattice, "fstcompose", "-", language), "fstshortestdistance", "--reverse")
			if got, want := fmt.Sprint(verdict.Scores[0]), strings.Fields(toEnd)[1]; got != want {
				t.Errorf("%+v: %q is at distance %s, but OpenFst says %s", learner, queries[i], got, want)
			}
		}
	}
}

var awkward = []string{"<eps>", " ", "two words", "\t", "\n", "%20", "%", "0", "#", `<b>"x"&`, `\`, "=1+1", "سبعة", "\u00a0", "\x00"}

func awkwardModel(t *testing.T, stochastic bool) model {
	t.Helper()
	return learn(t, ttss.Learner{Stochastic: stochastic}, []sample.Sample{{Label: `<b>"x"&`, String: sample.Words(awkward...)}})
}

func TestAwkwardSymbolsSurviveOpenFst(t *testing.T) {
	for _, stochastic := range []bool{false, true} {
		fst, symbols := compile(t, awkwardModel(t, stochastic))
		a := readATT(t, pipe(t, fst, "fstprint", "--acceptor", "--isymbols="+symbols))
		if !a.Accepts(sample.Words(awkward...)) {
			t.Errorf("the symbols came back as %q", a.Alphabet().Symbols())
		}
	}
}

func TestAwkwardSymbolsStayTextInGraphviz(t *testing.T) {
	for _, stochastic := range []bool{false, true} {
		svg := pipe(t, stringtest.Export(t, awkwardModel(t, stochastic), 0, infer.DOT), "dot", "-Tsvg")
		for _, text := range []string{"<eps>", `<b>"x"&`, "سبعة"} {
			if strings.Contains(svg, "<b>") || !strings.Contains(html.UnescapeString(svg), text) {
				t.Errorf("%q is not shown as text", text)
			}
		}
	}
}

func TestExportedProbabilitiesAddUpToOne(t *testing.T) {
	model := learn(t, ttss.Learner{K: 2, R: 2, Stochastic: true}, stringtest.Samples("S", contours(rand.New(rand.NewPCG(3, 3)), 5, 20)...))
	totals := map[string]float64{}
	for line := range strings.Lines(stringtest.Export(t, model, 0, infer.ATT)) {
		fields := strings.Fields(line)
		weight, err := strconv.ParseFloat(fields[len(fields)-1], 64)
		if err != nil {
			t.Fatal(err)
		}
		totals[fields[0]] += math.Exp(-weight)
	}
	for state := range model.Automaton(0).States() {
		if total := totals[strconv.Itoa(state)]; math.Abs(total-1) > 1e-4 {
			t.Errorf("state %d: total %v", state, total)
		}
	}
}

func TestReadATT(t *testing.T) {
	a := readATT(t, "70 5 a a 0.5\r\n\n5 70 b 2\n5 9 c Infinity\n5 1.5\n9\n70 Infinity")
	accepted := slices.DeleteFunc(stringtest.All("abc", 3), func(text string) bool { return !a.Accepts(sample.Chars(text)) })
	if want := []string{"a", "aba"}; !slices.Equal(accepted, want) {
		t.Errorf("accepted %q, want %q", accepted, want)
	}
	for text, want := range map[string]string{
		"":                                   "start state",
		"0 1 a\n-1\n":                        `line 2: "-1" is not a state number`,
		"0 1 a b\n":                          `line 1: "b" is not a weight`,
		"0 1 <eps>\n":                        "line 1: an arc reads no symbol",
		"0\n0 1 " + strings.Repeat("a", 1e5): "line 2: ",
	} {
		if _, err := automaton.ReadATT(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: error %v, want %q", text, err, want)
		}
	}
}

func TestMLRegTestAutomata(t *testing.T) {
	files, err := filepath.Glob(testset.Path(t, "automata/*.att"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no automata (%v)", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		checkAgainstPlain(t, readATT(t, string(text)), stringtest.Strings(stringtest.All("abc", 4)...))
	}
}

func FuzzReadATT(f *testing.F) {
	f.Add("0 1 a\n1 0 %20 0.5\n1 2 b b\n1\n")
	f.Fuzz(func(t *testing.T, text string) {
		a, err := automaton.ReadATT(strings.NewReader(text))
		if err != nil {
			return
		}
		var exported strings.Builder
		if err := a.Export(&exported, infer.ATT, automaton.ExportOptions{}); err != nil {
			t.Fatal(err)
		}
		queries := stringtest.Strings("", "ab", "a a")
		want, _ := a.Distances(queries...)
		if got, _ := readATT(t, exported.String()).Distances(queries...); !slices.Equal(got, want) {
			t.Errorf("distances %v after exporting, and %v before", got, want)
		}
	})
}
