package glyphgram_test

import (
	"testing"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/internal/mnist"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

func TestDigitsOnRealData(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads thousands of images")
	}
	for name, floor := range map[string]float64{mnist.TestImages: 0.995, "nist/digits-test.zip": 0.995, "photos": 0.95, "photos-large": 1} {
		t.Run(name, func(t *testing.T) {
			find := testset.Path
			if name == mnist.TestImages {
				find = testset.MNIST
			}
			e := must(glyphgram.Evaluate(t.Context(), glyphgram.Digits(), source.Read(source.Options{}, find(t, name)), glyphgram.Job{}))
			if e.Accuracy() < floor {
				t.Errorf("%d of %d are right", e.Correct, e.Total)
			}
			if name == mnist.TestImages && e.CalibrationError() > 0.01 {
				t.Errorf("the calibration error is %g", e.CalibrationError())
			}
		})
	}
}

// The stack's entries have wide margins, and the PNGs none.
func TestMISGivesTheSamplesOfItsPNGs(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads thousands of images")
	}
	balance := map[string]int{}
	add := func(step int, inputs ...string) {
		for s, err := range must(glyphgram.Extract(t.Context(), source.Read(source.Options{}, inputs...), glyphgram.ExtractOptions{})) {
			s = must(s, err)
			s.Source, s.Pose = "", sample.Pose{}
			balance[string(s.AppendJSON(nil))] += step
		}
	}
	add(1, testset.Path(t, "nist/digits.mis"))
	add(-1, testset.Path(t, "nist/digits-train.zip"), testset.Path(t, "nist/digits-test.zip"))
	if len(balance) < 9000 {
		t.Errorf("only %d different samples", len(balance))
	}
	for s, surplus := range balance {
		if surplus != 0 {
			t.Errorf("the stack has %+d of %s", surplus, s)
		}
	}
}

// BenchmarkTrainOnMNIST is for profiling; tools/bench has the race.
func BenchmarkTrainOnMNIST(b *testing.B) {
	items := source.Read(source.Options{}, testset.MNIST(b, mnist.TrainImages))
	for b.Loop() {
		must(glyphgram.Train(b.Context(), items, glyphgram.TrainOptions{}))
	}
}
