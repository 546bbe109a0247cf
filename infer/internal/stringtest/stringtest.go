// Package stringtest holds what the tests of the string learners share.
package stringtest

import (
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// Random returns a string of the given length over the bytes of alphabet.
func Random(rng *rand.Rand, alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return string(text)
}

// Noisy returns text with about one symbol in five deleted, doubled or replaced.
func Noisy(rng *rand.Rand, alphabet, text string) string {
	var noisy strings.Builder
	for _, symbol := range text {
		switch rng.IntN(15) {
		case 0:
		case 1:
			noisy.WriteString(strings.Repeat(string(symbol), 2))
		case 2:
			noisy.WriteString(Random(rng, alphabet, 1))
		default:
			noisy.WriteRune(symbol)
		}
	}
	return noisy.String()
}

// All returns every string over the bytes of alphabet, up to a length.
func All(alphabet string, length int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < length; i++ {
		for _, symbol := range alphabet {
			all = append(all, all[i]+string(symbol))
		}
	}
	return all
}

// Strings returns the strings of characters with the given texts.
func Strings(texts ...string) []sample.String {
	list := make([]sample.String, len(texts))
	for i, text := range texts {
		list[i] = sample.Chars(text)
	}
	return list
}

// Samples returns strings of characters with one label.
func Samples(label string, texts ...string) []sample.Sample {
	samples := make([]sample.Sample, len(texts))
	for i, text := range texts {
		samples[i] = sample.Sample{Label: label, String: sample.Chars(text)}
	}
	return samples
}

// Classes returns noisy copies of a random string for each label, the labels in turn.
func Classes(rng *rand.Rand, alphabet string, length, copies int, labels ...string) []sample.Sample {
	originals := make([]string, len(labels))
	for i := range originals {
		originals[i] = Random(rng, alphabet, length)
	}
	var samples []sample.Sample
	for range copies {
		for i, label := range labels {
			samples = append(samples, Samples(label, Noisy(rng, alphabet, originals[i]))...)
		}
	}
	return samples
}

// Learn returns the model for the first samples, extended by each further list.
func Learn[M infer.Incremental](tb testing.TB, learner infer.Learner, first []sample.Sample, more ...[]sample.Sample) M {
	tb.Helper()
	model, err := learner.Learn(tb.Context(), &infer.TrainingSet{Samples: first})
	for i := 0; i < len(more) && err == nil; i++ {
		model, err = model.(M).Extend(tb.Context(), &infer.TrainingSet{Samples: more[i]})
	}
	if err != nil {
		tb.Fatal(err)
	}
	return model.(M)
}

// Classify returns a verdict for each sample.
func Classify(model infer.Model, samples []sample.Sample) []infer.Verdict {
	verdicts := make([]infer.Verdict, len(samples))
	model.NewClassifier().Classify(samples, verdicts)
	return verdicts
}

// Accuracy returns the share of samples that get their own label.
func Accuracy(model infer.Model, samples []sample.Sample) float64 {
	right := 0
	for i, verdict := range Classify(model, samples) {
		if verdict.Class != infer.Tie && model.Classes()[verdict.Class] == samples[i].Label {
			right++
		}
	}
	return float64(right) / float64(len(samples))
}

// Apply makes edits to a string.
func Apply(s sample.String, edits []infer.Edit) sample.String {
	symbols := s.Symbols()
	for _, e := range slices.Backward(edits) {
		switch e.Op {
		case infer.Insert:
			symbols = slices.Insert(symbols, e.At, e.Text)
		case infer.Delete:
			symbols = slices.Delete(symbols, e.At, e.At+1)
		case infer.Substitute:
			symbols[e.At] = e.Text
		}
	}
	return sample.Words(symbols...)
}

// Encode returns the bytes of a model.
func Encode(tb testing.TB, model infer.Model) []byte {
	tb.Helper()
	data, err := model.AppendBinary(nil)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Export returns an automaton as text.
func Export(tb testing.TB, model infer.Exporter, class int, format infer.Format) string {
	tb.Helper()
	var text strings.Builder
	if err := model.Export(&text, class, format); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

// FuzzDecode checks that the learners' models survive decoding, and that whatever
// else decodes can be used in every way.
func FuzzDecode[M interface {
	infer.Incremental
	infer.Exporter
}](f *testing.F, decode func([]byte) (M, error), learners ...infer.Learner) {
	samples := Classes(rand.New(rand.NewPCG(1, 1)), "abc", 6, 4, "x", "y")
	for _, learner := range learners {
		data := Encode(f, Learn[M](f, learner, samples))
		if model, err := decode(data); err != nil || !bytes.Equal(Encode(f, model), data) {
			f.Fatalf("%+v: the model changed in decoding (%v)", learner, err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		model, err := decode(data)
		if err != nil {
			return
		}
		model.Summary()
		Classify(model, samples)
		for class := range model.Classes() {
			if _, err := model.Explain(&samples[0], class, 0); err != nil {
				t.Error(err)
			}
			if err := model.Export(io.Discard, class, infer.ATT); err != nil {
				t.Error(err)
			}
		}
		if extended, err := model.Extend(t.Context(), &infer.TrainingSet{Samples: samples}); err == nil {
			Classify(extended, samples)
		}
	})
}
