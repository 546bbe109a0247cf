package glyphgram_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// TestStoredFilesAnswerAsBefore guards users' files. Those in testdata/stored are
// never made again: if this fails, mend the code.
func TestStoredFilesAnswerAsBefore(t *testing.T) {
	models := must(filepath.Glob("testdata/stored/*.model"))
	if len(models) == 0 {
		t.Fatal("there are no stored models")
	}
	for _, path := range models {
		t.Run(filepath.Base(path), func(t *testing.T) {
			model := must(must(glyphgram.Load(path)).With(glyphgram.ClassifyOptions{Top: 1}))
			answers, slack := storedLabels, 0.01
			if model.LineClasses() != nil {
				answers, slack = storedTexts, 0.05
			}
			want := strings.Split(strings.TrimSpace(string(must(os.ReadFile(strings.TrimSuffix(path, ".model")+".answers")))), "\n")
			same := func(a, b string) bool { return sameAnswer(a, b, slack) }
			if diff := cmp.Diff(want, answers(t, model), cmp.Comparer(same)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func storedLabels(t *testing.T, model *glyphgram.Model) (answers []string) {
	inputs := []string{"testdata/digits/test"}
	if settings, ok := model.Extractor(); !ok {
		inputs = []string{"testdata/stored/strings.jsonl"}
	} else if settings.Features == "chain" && settings.Grid == 0 {
		inputs = append(inputs, "testdata/stored/samples.jsonl")
	}
	for p, err := range model.ClassifyAll(t.Context(), source.Read(source.Options{}, inputs...), 0) {
		// Where no class is likeliest, the answers name the best of the others.
		if p = must(p, err); p.Undecided == glyphgram.NoClass && p.Confidence < 0.5 {
			p.Label = p.Ranking[0].Label
		}
		answers = append(answers, answerLine(p))
	}
	return answers
}

// storedTexts is for the model of "train --lines testdata/amounts --from digits --effort 0.1". Its labels
// had a comma for each point, so that no built-in model reads as it does.
func storedTexts(t *testing.T, model *glyphgram.Model) (answers []string) {
	for read, err := range model.ReadAll(t.Context(), source.Read(source.Options{}, "testdata/amount.png", "testdata/amounts", "testdata/seven.png"), 0) {
		answers = append(answers, answerLine(must(read, err).Prediction()))
	}
	return answers
}

func answerLine(p glyphgram.Prediction) string {
	return fmt.Sprintf("%s %q %.3f", filepath.ToSlash(p.Item.Name), p.Label, p.Confidence+p.Distance)
}

func TestNamesThatReleasesShowedStillCompile(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a package")
	}
	run(t, exec.CommandContext(t.Context(), "go", "build", "./testdata/stored"))
}

// sameAnswer lets scores differ by some slack, since releases may round in different ways.
func sameAnswer(a, b string, slack float64) bool {
	var names, labels [2]string
	var scores [2]float64
	for i, line := range []string{a, b} {
		must(fmt.Sscanf(line, "%s %q %f", &names[i], &labels[i], &scores[i]))
	}
	return names[0] == names[1] && labels[0] == labels[1] && max(scores[0]-scores[1], scores[1]-scores[0]) < slack
}
