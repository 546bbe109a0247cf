package glyphgram

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
)

// Evaluate classifies labelled items and counts the outcomes. It also shows each
// prediction, in order, to any observers.
func Evaluate(ctx context.Context, model *Model, items Items, job Job, observers ...func(Prediction)) (*Evaluation, error) {
	e := new(Evaluation)
	if err := e.test(ctx, model, items, job, observers...); err != nil {
		return nil, err
	}
	if e.Total == 0 {
		return nil, errors.New("there is no usable image or sample to evaluate")
	}
	return e, nil
}

// An Evaluation counts a model's answers for items whose labels are known.
type Evaluation struct {
	Total, Correct int
	// Undecided counts the items given no label, which are wrong; Ties are among them.
	Undecided, Ties int
	// Confusion counts the items by their own label and the model's answer.
	Confusion map[Outcome]int
	// Scale tells whether the model scored by distance or by probability.
	Scale infer.Scale
	// Characters counts those of the labels, and Edits the errors in reading them, for [EvaluateLines].
	Characters, Edits int

	answers  []answer // those that name a label, or would with no least confidence
	suspects []Suspect
}

type answer struct {
	sureness float64
	right    bool
}

// test adds the model's answers for the items.
func (e *Evaluation) test(ctx context.Context, model *Model, items Items, job Job, observers ...func(Prediction)) error {
	options := model.options
	if options.MinConfidence > 0 {
		options.Top = max(options.Top, 1) // shows the label that was held back
	}
	model, err := model.With(options)
	if err != nil {
		return err
	}
	e.Scale = model.Scale()
	return Each(ctx, job, model.ClassifyAll(ctx, labelled(items), job.Workers), func(p Prediction) error {
		e.add(p, observers...)
		return nil
	})
}

func (e *Evaluation) add(p Prediction, observers ...func(Prediction)) {
	for _, observe := range observers {
		observe(p)
	}
	if e.Confusion == nil {
		e.Confusion = map[Outcome]int{}
	}
	e.Total++
	e.Confusion[p.Outcome()]++
	if p.Right() {
		e.Correct++
	} else {
		e.suspects = append(e.suspects, Suspect{p.Item.Name, p.Outcome(), p.Confidence, p.Distance, p.Suspicion(), p.Sureness()})
	}
	if p.Undecided != "" {
		e.Undecided++
	}
	switch p.Undecided {
	case "":
		e.answers = append(e.answers, answer{p.Sureness(), p.Right()})
	case LowConfidence:
		e.answers = append(e.answers, answer{p.Sureness(), len(p.Ranking) > 0 && p.Ranking[0].Label == p.Item.Label})
	case Tie:
		e.Ties++
	}
}

// Reasons counts the undecided items by the reason for giving no label.
func (e *Evaluation) Reasons() map[Undecided]int {
	reasons := map[Undecided]int{}
	for outcome, n := range e.Confusion {
		if outcome.Undecided != "" {
			reasons[outcome.Undecided] += n
		}
	}
	return reasons
}

// Accuracy returns the share of items that were right.
func (e *Evaluation) Accuracy() float64 { return share(e.Correct, e.Total) }

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// Interval returns Wilson's 95% confidence interval for the accuracy.
func (e *Evaluation) Interval() (low, high float64) {
	const z = 1.959964
	n, p := float64(e.Total), e.Accuracy()
	centre := (float64(n*p) + z*z/2) / (n + z*z)
	spread := z * math.Sqrt(float64(n*p*(1-p))+z*z/4) / (n + z*z)
	return max(centre-spread, 0), min(centre+spread, 1)
}

// A ClassCount counts the items that have a label, were given it, or both.
type ClassCount struct {
	Label                      string
	Actual, Predicted, Correct int
}

// Precision returns the share of the items given the label that have it.
func (c ClassCount) Precision() float64 { return share(c.Correct, c.Predicted) }

// Recall returns the share of the items with the label that were given it.
func (c ClassCount) Recall() float64 { return share(c.Correct, c.Actual) }

// Classes returns the counts for every label that an item had or was given, sorted.
func (e *Evaluation) Classes() []ClassCount {
	counts := map[string]*ClassCount{}
	class := func(label string) *ClassCount {
		if counts[label] == nil {
			counts[label] = &ClassCount{Label: label}
		}
		return counts[label]
	}
	for outcome, n := range e.Confusion {
		class(outcome.Actual).Actual += n
		if outcome.Undecided == "" {
			class(outcome.Predicted).Predicted += n
		}
		if outcome.Right() {
			class(outcome.Actual).Correct += n
		}
	}
	var classes []ClassCount
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		classes = append(classes, *counts[label])
	}
	return classes
}

// Mistakes returns the wrong outcomes, commonest first.
func (e *Evaluation) Mistakes() []Outcome {
	var mistakes []Outcome
	for outcome := range e.Confusion {
		if !outcome.Right() {
			mistakes = append(mistakes, outcome)
		}
	}
	slices.SortFunc(mistakes, func(a, b Outcome) int {
		return cmp.Or(e.Confusion[b]-e.Confusion[a], cmp.Compare(a.Actual, b.Actual),
			cmp.Compare(a.Undecided, b.Undecided), cmp.Compare(a.Predicted, b.Predicted))
	})
	return mistakes
}

// Suspects returns every wrong answer, first those whose label is likeliest to be
// what is wrong. That order needs a model that ranks all its classes; see [ClassifyOptions.Top].
func (e *Evaluation) Suspects() []Suspect {
	return slices.SortedStableFunc(slices.Values(e.suspects), func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(b.Suspicion, a.Suspicion), cmp.Compare(b.sureness, a.sureness))
	})
}

// CalibrationError returns the expected calibration error of a model that scores by
// probability: the mean gap between confidence and accuracy, over 15 equal bins. It
// covers the answers that name a label, or would with no least confidence.
func (e *Evaluation) CalibrationError() float64 {
	const bins = 15
	var gaps [bins]float64
	for _, a := range e.answers {
		gap := &gaps[min(int(a.sureness*bins), bins-1)]
		if *gap -= a.sureness; a.right {
			*gap++
		}
	}
	sum := 0.0
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return sum / float64(max(len(e.answers), 1))
}

// A Rejection is the effect of setting aside the answers whose [Result.Sureness]
// is below a threshold.
type Rejection struct {
	Threshold float64
	Rejected  int // includes the items that are undecided at any threshold
	Errors    int // the wrong labels that are left
}

// Rejections returns the curve of errors against rejections: a point with no
// threshold, and one for each threshold that removes an error. It is the same
// whatever least confidence the model had.
func (e *Evaluation) Rejections() []Rejection {
	answers := slices.SortedFunc(slices.Values(e.answers), func(a, b answer) int { return cmp.Compare(a.sureness, b.sureness) })
	undecided, errorsLeft := e.Total-len(answers), 0
	for _, a := range answers {
		if !a.right {
			errorsLeft++
		}
	}
	curve := []Rejection{{0, undecided, errorsLeft}}
	for i, a := range answers {
		if !a.right {
			errorsLeft--
		}
		next := math.Inf(1)
		if i+1 < len(answers) {
			next = answers[i+1].sureness
		}
		// No threshold can part equal answers.
		if next > a.sureness && errorsLeft < curve[len(curve)-1].Errors {
			curve = append(curve, Rejection{shortDecimal(a.sureness, next), undecided + i + 1, errorsLeft})
		}
	}
	return curve
}

// shortDecimal returns a number above low and at most high that is quick to type in full.
func shortDecimal(low, high float64) float64 {
	const exactDigits = 15 // of a float64
	for digits := range exactDigits {
		unit := math.Pow10(digits)
		if short := math.Floor(high*unit) / unit; low < short && short <= high {
			return short
		}
	}
	return high
}
