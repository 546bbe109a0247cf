package weighted

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/segmenttest"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/sample"
)

// languageTask draws strings in and out of the language of a deterministic
// automaton in AT&T text, as many of each.
func languageTask(att string) task {
	next, final := map[[2]string]string{}, map[string]bool{}
	for line := range strings.Lines(att) {
		if fields := strings.Fields(line); len(fields) > 2 {
			next[[2]string{fields[0], fields[2]}] = fields[1]
		} else if len(fields) > 0 {
			final[fields[0]] = true
		}
	}
	start := strings.Fields(att)[0]
	return func(random *rand.Rand) sample.Sample {
		for want := random.IntN(2) == 0; ; {
			text, state := segmenttest.Text(random, "abcd", 20+random.IntN(10)), start
			for i := range text {
				state = next[[2]string{state, text[i : i+1]}]
			}
			if final[state] == want {
				return sample.Sample{Label: fmt.Sprint(want), String: sample.Chars(text)}
			}
		}
	}
}

func TestLearnsMLRegTestLanguages(t *testing.T) {
	for _, name := range []string{"SL.2.1.0", "SL.4.1.0", "LT.2.1.0", "LTT.2.2.0", "LTT.2.3.4"} {
		att, err := os.ReadFile(testset.Path(t, "automata/04.04."+name+".att"))
		if err != nil {
			t.Fatal(err)
		}
		task := languageTask(string(att))
		m := learn(t, Learner{Effort: 0.2}, &infer.TrainingSet{Samples: task.samples(1, 1000)})
		accuracy, confidence := score(m, task.samples(2, 500))
		t.Log(name, accuracy, confidence)
		if accuracy < 0.97 {
			t.Errorf("%s: accuracy %.3f", name, accuracy)
		}
	}
}
