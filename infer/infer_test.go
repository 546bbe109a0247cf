package infer_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

func texts(samples []*sample.Sample) (list []string) {
	for _, s := range samples {
		list = append(list, s.String.String())
	}
	return list
}

func TestAlphabetNumbersSymbolsAsTheyCome(t *testing.T) {
	a := infer.NewAlphabet("b", "é", "word", "b")
	clone := a.Clone()
	clone.AddAll(sample.Words("a", "other", "word"))

	query := sample.Words("word", "b", "a", "other", "é")
	if got, want := a.Encode(nil, query), []int32{2, 0, infer.Unknown, infer.Unknown, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := clone.Encode(nil, query), []int32{2, 0, 3, 4, 1}; !slices.Equal(got, want) {
		t.Errorf("the clone gives %v, want %v", got, want)
	}
}

func TestOrdersKeepSamplesOfOneSizeAsGiven(t *testing.T) {
	for order, want := range map[infer.Order]string{
		"":               "[ccc bb aa d]",
		infer.Descending: "[ccc bb aa d]",
		infer.Ascending:  "[d bb aa ccc]",
		infer.Given:      "[bb ccc d aa]",
	} {
		var samples []*sample.Sample
		for _, text := range []string{"bb", "ccc", "d", "aa"} {
			samples = append(samples, &sample.Sample{String: sample.Chars(text)})
		}
		if err := order.Sort(samples); err != nil || fmt.Sprint(texts(samples)) != want {
			t.Errorf("%q: got %v, %v; want %s", order, texts(samples), err, want)
		}
	}
	if infer.Order("random").Sort(nil) == nil {
		t.Error("an unknown order was accepted")
	}
}

func TestByClass(t *testing.T) {
	set := infer.TrainingSet{Samples: []sample.Sample{
		{Label: "y", String: sample.Chars("3")}, {Label: "x", String: sample.Chars("2")}, {Label: "y", String: sample.Chars("1")},
	}}
	labels, samples := set.ByClass()
	if got, want := fmt.Sprint(labels, texts(samples[0]), texts(samples[1])), "[x y] [2] [3 1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWorkerLimit(t *testing.T) {
	all := runtime.GOMAXPROCS(0)
	for workers, want := range map[int]int{-1: all, 0: all, 1: 1, 99: 99} {
		if got := (&infer.TrainingSet{Workers: workers}).WorkerLimit(); got != want {
			t.Errorf("%d workers: got %d, want %d", workers, got, want)
		}
	}
}
