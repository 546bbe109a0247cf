package line

import (
	"bytes"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer/pattern"
	"github.com/glyphgram/glyphgram/sample"
)

var abc = []string{"a", "b", "c"}

func randomModel(random *rand.Rand) *Model {
	m := newModel(abc)
	m.randomise()
	for _, l := range m.layers {
		for i := range (l.inputs() + 1) * l.hiddenUnits {
			l.weights[i] += 0.05 * (random.Float32() - 0.5)
		}
	}
	return m
}

func randomLine(random *rand.Rand, columns int) (line sample.Line) {
	for range columns * sample.LineColumn {
		line = append(line, max(0, random.Float32()-0.5))
	}
	return line
}

// convolve is a layer as its definition has it.
func convolve(l *layer, in []float32) (out []float32) {
	columns := len(in) / (l.rows * l.channels)
	for i := range columns / l.stride * l.outputRows() * l.hiddenUnits {
		column, row, unit := i/l.hiddenUnits/l.outputRows(), i/l.hiddenUnits%l.outputRows(), i%l.hiddenUnits
		sum := float64(l.weights[l.inputs()*l.hiddenUnits+unit])
		for k := range l.inputs() {
			x := column*l.stride + (k/l.channels/l.height-(l.width-l.stride)/2)*l.dilation
			y := row*l.rowStride + k/l.channels%l.height - (l.height-l.rowStride)/2
			if x >= 0 && x < columns && y >= 0 && y < l.rows {
				sum += float64(in[(x*l.rows+y)*l.channels+k%l.channels] * l.weights[k*l.hiddenUnits+unit])
			}
		}
		out = append(out, float32(sum))
	}
	return out
}

func TestLayersEqualPlainConvolutions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := randomModel(random)
	planes := make([]plane, len(m.layers)+1)
	m.forward(planes, randomLine(random, 13))
	for i := range m.layers {
		for j, want := range convolve(&m.layers[i], planes[i].values()) {
			if i < len(hiddenLayers) {
				want = max(0, want)
			}
			if got := planes[i+1].values()[j]; math.Abs(float64(got-want)) > 1e-4 {
				t.Fatalf("layer %d gives %v at %d, want %v", i, got, j, want)
			}
		}
	}
}

func TestGradientsEqualFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	m := randomModel(random)
	example := sample.LineExample{Line: randomLine(random, 8), Text: []sample.Target{{Label: "a"}, {Label: "b", Left: 3, Right: 7}}}
	var optimisers []*optimiser
	for i := range m.layers {
		optimisers = append(optimisers, newOptimiser(&m.layers[i]))
	}
	s := newShard(m, optimisers, nil)
	weight := min(1, hopeless/s.backpropagate(&example))
	for i, l := range m.layers {
		slopes := s.gradients[i]
		// The steepest weight and the steepest bias.
		for _, first := range []int{0, l.inputs() * l.hiddenUnits} {
			j := first + slices.Index(slopes[first:], slices.Max(slopes[first:]))
			lossAt := func(change float32) float64 {
				l.weights[j] += change
				defer func() { l.weights[j] -= change }()
				return newShard(m, optimisers, nil).backpropagate(&example)
			}
			const step = 1e-3
			if want := weight * (lossAt(step) - lossAt(-step)) / (2 * step); want <= 0 || math.Abs(float64(slopes[j])/want-1) > 0.05 {
				t.Errorf("layer %d, weight %d: the slope is %v, want %v", i, j, slopes[j], want)
			}
		}
	}
}

func randomFrames(random *rand.Rand, count int) frames {
	f := frames{make([]float64, count*(firstClass+len(abc))), firstClass + len(abc)}
	for t := range count {
		for output := range f.at(t) {
			if output != noClass {
				f.at(t)[output] = math.Pow(random.Float64(), 8)
			}
		}
		scale(f.at(t), 1/total(f.at(t)))
	}
	return f
}

// everyText sums the probability of each text over all paths through the frames.
func everyText(f *frames) map[string]float64 {
	texts := map[string]float64{}
	var walk func(t, last int, text string, probability float64)
	walk = func(t, last int, text string, probability float64) {
		if t == f.len() {
			texts[text] += probability
			return
		}
		walk(t+1, blank, text, probability*f.at(t)[blank])
		for class, label := range abc {
			if firstClass+class == last {
				label = ""
			}
			walk(t+1, firstClass+class, text+label, probability*f.at(t)[firstClass+class])
		}
	}
	walk(0, blank, "", 1)
	return texts
}

func TestAlignerSumsEveryPath(t *testing.T) {
	f := randomFrames(rand.New(rand.NewPCG(5, 6)), 5)
	var a aligner
	sum := func(text string) (float64, bool) {
		var targets []sample.Target
		for _, r := range text {
			targets = append(targets, sample.Target{Label: string(r)})
		}
		a.setText(targets, abc, f.len())
		return a.sumForward(&f)
	}
	for text, want := range everyText(&f) {
		if got, fits := sum(text); !fits || math.Abs(got-math.Log(want)) > 1e-9 {
			t.Fatalf("%q has the probability %v, want %v", text, math.Exp(got), want)
		}
	}
	if _, fits := sum("aaaa"); fits {
		t.Error("four repeats fit five frames")
	}
}

func TestSearchFindsTheLikeliestTextThatMatches(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 100 {
		r := newModel(abc).NewReader()
		r.frames = randomFrames(random, 4)
		for _, expression := range []string{`.*`, `a.*`, `[ab]+c?`} {
			matches, best := regexp.MustCompile(`^(?:`+expression+`)$`).MatchString, 0.0
			texts := everyText(&r.frames)
			for text, probability := range texts {
				if matches(text) {
					best = max(best, probability)
				}
			}
			automaton, err := pattern.Compile(expression, abc)
			if err != nil {
				t.Fatal(err)
			}
			found := r.Search(automaton)
			for _, h := range found {
				if text := spelled(h); !matches(text) || h.Probability > texts[text]*(1+1e-9) {
					t.Fatalf("%s: %q is given %v, but has %v", expression, text, h.Probability, texts[text])
				}
			}
			if best > Surprise && (len(found) == 0 || found[0].Probability < 0.95*best) {
				t.Fatalf("%s: found %v, but the best text has %v", expression, found, best)
			}
		}
	}
}

func spelled(h Hypothesis) (text string) {
	for _, glyph := range h.Text {
		text += abc[glyph.Class]
	}
	return text
}

// bars writes each class as a bar of its own direction, and anything else as a fourth.
func bars(text string, dst *sample.LineExample) {
	const pitch = 5
	*dst = sample.LineExample{Line: make(sample.Line, (len(text)+1)*pitch*sample.LineColumn)}
	for i, r := range text {
		column := (i + 1) * pitch
		for row := 4; row < 12; row++ {
			dst.Line[column*sample.LineColumn+row*8+min(int(r-'a'), 3)] = 1
		}
		dst.Text = append(dst.Text, sample.Target{Label: string(r), Left: float32(column - 1), Right: float32(column + 1)})
	}
}

func learnBars(t *testing.T, workers, examples int) *Model {
	m, err := Learner{Classes: abc, Examples: examples, Rate: 0.04, Workers: workers, NewSource: func() Source {
		return func(n int, dst *sample.LineExample) { bars(string([]byte{"abcz"[n%4], "abcz"[n/4%4]}), dst) }
	}}.Learn(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestLearnerReadsWhatItWasShown(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains")
	}
	m, err := Decode(learnBars(t, 0, 2400).Encode())
	if err != nil {
		t.Fatal(err)
	}
	r := m.NewReader()
	var e sample.LineExample
	bars("cb", &e)
	unknown, empty := r.Scan(e.Line, nil)
	if best := r.Search(pattern.Any(len(abc)))[0]; spelled(best) != "cb" || unknown > 0.5 || empty > 0.1 {
		t.Errorf("cb is read as %q, and is of no class with %v", spelled(best), unknown)
	} else if column := best.Text[1].Column(); column < 8 || column > 12 {
		t.Errorf("the bar in column 10 is read in %v", column)
	}
	if unknown, _ := r.Scan(e.Line, []bool{true, true, false}); unknown < 0.5 {
		t.Errorf("c is not allowed, yet is of no class with only %v", unknown)
	}
	bars("az", &e)
	if unknown, _ := r.Scan(e.Line, nil); unknown < 0.5 {
		t.Error("z passes for a known class")
	}
}

func TestWorkersChangeNoByte(t *testing.T) {
	if !bytes.Equal(learnBars(t, 1, 90).Encode(), learnBars(t, 3, 90).Encode()) {
		t.Error("one worker and three learn different models")
	}
}

func FuzzDecode(f *testing.F) {
	whole := randomModel(rand.New(rand.NewPCG(9, 10))).Encode()
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	f.Add([]byte(strings.Repeat("\x01", 9)))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(data)
		if err != nil {
			return
		}
		if unknown, _ := m.NewReader().Scan(randomLine(rand.New(rand.NewPCG(1, 1)), 4), nil); !(unknown >= 0 && unknown <= 1) {
			t.Errorf("a model that decodes gives the probability %v", unknown)
		}
	})
}
