package glyphgram_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/pen"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// runes are symbols that the built-in model does not know.
var runes = map[rune]pen.Symbol{
	'△': {{5, 0, 1, 10}, {1, 10, 9, 10}, {9, 10, 5, 0}},
	'ψ': {{1, 0, 2, 5, 5, 6, 8, 5, 9, 0}, {5, 0, 5, 10}},
	'≡': {{1, 0, 9, 0}, {1, 5, 9, 5}, {1, 10, 9, 10}},
}

func runeLine(random *rand.Rand, text string) *image.Gray {
	picture, _ := pen.Line(random, text, func(r rune) *image.Gray {
		if runes[r] == nil {
			return nil
		}
		return runes[r].Draw(random, 66)
	})
	return picture
}

func runeLines(random *rand.Rand, alphabet string, count int) (items []source.Item) {
	for i := range count {
		text := make([]rune, 2+random.IntN(3))
		for j := range text {
			text[j] = []rune(alphabet)[random.IntN(len([]rune(alphabet)))]
		}
		items = append(items, source.Image(fmt.Sprint(i), string(text), runeLine(random, string(text))))
	}
	return items
}

func runeGlyphs(random *rand.Rand) (items []source.Item) {
	for _, r := range "△ψ≡" {
		for i := range 3 {
			items = append(items, source.Image(fmt.Sprint(r, i), string(r), runes[r].Draw(random, 48)))
		}
	}
	return items
}

func TestTrainLinesLearnsNewSymbols(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name, alphabet string
		items          []source.Item
		from           *glyphgram.Model
	}{
		{"whole texts", "△ψ≡", runeLines(random, "△ψ≡", 12), nil},
		{"single glyphs", "△ψ≡", runeGlyphs(random), nil},
		{"added to digits", "△ψ≡2568", runeGlyphs(random), glyphgram.Digits()},
	} {
		trained := must(glyphgram.TrainLines(t.Context(), pipeline.Of(c.items...), glyphgram.LineOptions{From: c.from, Effort: 0.15}))
		model := must(glyphgram.Decode(encode(t, trained)))
		e := must(glyphgram.EvaluateLines(t.Context(), model, pipeline.Of(runeLines(random, c.alphabet, 20)...), glyphgram.Job{}))
		if e.Correct < 18 {
			t.Errorf("%s: %d of 20 lines are right; mistakes: %v", c.name, e.Correct, e.Mistakes())
		}
		if got, err := model.Classify(runes['ψ'].Draw(random, 48)); (got.Label == "ψ") != (c.name != "whole texts") {
			t.Errorf("%s: a lone glyph is classified as %+v, %v", c.name, got, err)
		}
	}
}

func TestTrainLinesGoesOnPastBadItems(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	items := append(runeLines(random, "△ψ", 2),
		source.Image("blank", "△△", runeLine(random, "")),
		source.Image("unlabelled", "", runeLine(random, "△")),
		source.Image("endless", strings.Repeat("△", 501), runeLine(random, "△")))
	train := func(workers int) (file []byte, failed []string, tally glyphgram.Tally) {
		job := glyphgram.Job{Workers: workers, Tally: &tally, OnError: func(err error) { failed = append(failed, strings.Split(err.Error(), ":")[0]) }}
		model := must(glyphgram.TrainLines(t.Context(), pipeline.Of(items...), glyphgram.LineOptions{Effort: 0.005, Job: job}))
		return encode(t, model), failed, tally
	}
	one, failed, tally := train(1)
	if !slices.Equal(failed, []string{"unlabelled", "blank", "endless"}) || tally != (glyphgram.Tally{Done: 2, Failed: 3}) {
		t.Errorf("%v failed, and the tally is %+v", failed, tally)
	}
	if three, _, _ := train(3); !bytes.Equal(one, three) {
		t.Error("one worker and three learn different models")
	}

	_, err := glyphgram.TrainLines(t.Context(), pipeline.Of(items...), glyphgram.LineOptions{From: must(glyphgram.Load("testdata/stored/ttss.model"))})
	if _, refused := errors.AsType[*glyphgram.SettingsError](err); !refused {
		t.Errorf("adapting a model that reads no lines gives %v", err)
	}
}

func TestEvaluateLinesCountsEdits(t *testing.T) {
	var items []source.Item
	for written, label := range map[string]string{"123": "123", "456": "476", "80": "8.00", "2555": "25", "": "e\u0301"} {
		picture, _ := field(1, written)
		items = append(items, source.Image(written, label, picture))
	}
	e := must(glyphgram.EvaluateLines(t.Context(), glyphgram.Digits(), pipeline.Of(items...), glyphgram.Job{}))
	if e.Correct != 1 || e.Total != 5 || e.Characters != 13 || e.Edits != 1+2+2+1 {
		t.Errorf("got %d of %d right, and %d edits in %d characters", e.Correct, e.Total, e.Edits, e.Characters)
	}
}

func TestAnEmptyLabelIsABlankField(t *testing.T) {
	folder := t.TempDir()
	files := map[string][]byte{"labels.csv": []byte("path,label\nblank.png,\nnumber.png,123\nstray.png,\n")}
	for name, written := range map[string]string{"blank.png": "", "number.png": "123", "stray.png": "45", "unlisted.png": "6"} {
		picture, _ := field(1, written)
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		files[name] = file.Bytes()
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var tally glyphgram.Tally
	items, job := source.Read(source.Options{}, folder), glyphgram.Job{Tally: &tally, OnError: func(error) {}}
	if e := must(glyphgram.EvaluateLines(t.Context(), glyphgram.Digits(), items, job)); e.Correct != 2 || e.Total != 3 || e.Edits != 2 {
		t.Errorf("got %d of %d right, with %d edits", e.Correct, e.Total, e.Edits)
	}
	must(glyphgram.TrainLines(t.Context(), items, glyphgram.LineOptions{Effort: 0.005, Job: job}))
	if tally != (glyphgram.Tally{Done: 2 * 3, Failed: 2 * 1}) {
		t.Errorf("the tally of both is %+v", tally)
	}
}
