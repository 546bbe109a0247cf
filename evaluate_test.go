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
	if got, want := e.CalibrationError(), 0.1/9; math.Abs(got-want) > 1e-9 {
		t.Errorf("calibration error %g, want %g", got, want)
	}
	if diff := cmp.Diff([]ClassCount{{"a", 6, 7, 6}, {"b", 4, 2, 2}}, e.Classes()); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]Rejection{{0, 1, 1}, {1, 4, 0}}, e.Rejections()); diff != "" {
		t.Error(diff)
	}
}

func TestSuspicionWeighsTheOwnLabelAgainstTheBestOther(t *testing.T) {
	for name, test := range map[string]struct {
		ranking []Score
		want    float64
	}{
		"another is likelier":   {[]Score{{"b", 0.6}, {"c", 0.2}, {"own", 0.2}}, 0.75},
		"both are unlikely":     {[]Score{{"b", 3e-9}, {"own", 1e-9}}, 0.75},
		"its own is likeliest":  {[]Score{{"own", 0.6}, {"b", 0.2}}, 0.25},
		"another is nearer":     {[]Score{{"b", 1}, {"own", 3}}, 0.75},
		"its own is nearest":    {[]Score{{"own", 1}, {"b", 3}}, 0.25},
		"both are exact":        {[]Score{{"b", 0}, {"own", 0}}, 0.5},
		"its own is impossible": {[]Score{{"b", 2}, {"own", math.Inf(1)}}, 1},
		"its own is unknown":    {[]Score{{"b", 0.6}, {"c", 0.4}}, 1},
		"nothing was scored":    {nil, 0.5},
	} {
		p := Prediction{source.Item{Label: "own"}, Result{Ranking: test.ranking}}
		if got := p.Suspicion(); !(math.Abs(got-test.want) < 1e-9) {
			t.Errorf("%s: %g, want %g", name, got, test.want)
		}
	}
}

func TestShortDecimalStaysInItsGap(t *testing.T) {
	for _, test := range [][3]float64{
		{0.9871, 0.99312, 0.99}, {0.99, 0.99312, 0.993}, {0.99999991, 0.99999994, 0.99999994}, {2, 5, 5},
		{math.Nextafter(1.0/3, 0), 1.0 / 3, 1.0 / 3}, {0.5, math.Inf(1), math.Inf(1)},
	} {
		if got := shortDecimal(test[0], test[1]); got != test[2] {
			t.Errorf("between %g and %g: %g, want %g", test[0], test[1], got, test[2])
		}
	}
}
