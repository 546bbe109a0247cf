package glyphgram

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glyphgram/glyphgram/pipeline/source"
)

func TestEvaluationFigures(t *testing.T) {
	var e Evaluation
	add := func(n int, actual string, result Result) {
		for range n {
			e.add(Prediction{source.Item{Label: actual}, result})
		}
	}
	add(6, "a", Result{Label: "a", Confidence: 1})
	add(2, "b", Result{Label: "b", Confidence: 0.7})
	add(1, "b", Result{Label: "a", Confidence: 0.7})
	add(1, "b", Result{Undecided: Tie, Confidence: 0.5})

	if e.Accuracy() != 0.8 || e.Ties != 1 || e.Undecided != 1 {
		t.Errorf("%+v", e)
	}
	if low, high := e.Interval(); math.Abs(low-0.4902) > 1e-4 || math.Abs(high-0.9433) > 1e-4 {
		t.Errorf("interval %g to %g", low, high)
	}
	if got, want := e.CalibrationError(), (0.1+0.5)/10; math.Abs(got-want) > 1e-9 {
		t.Errorf("calibration error %g, want %g", got, want)
	}
	if diff := cmp.Diff([]ClassCount{{"a", 6, 7, 6}, {"b", 4, 2, 2}}, e.Classes()); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]Rejection{{0, 0, 2}, {0.7, 1, 1}, {1, 4, 0}}, e.Rejections()); diff != "" {
		t.Error(diff)
	}
}
