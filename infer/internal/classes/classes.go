// Package classes holds what the models with an automaton for each class share,
// whether they read strings or trees.
package classes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// ErrNoSample is the error for explaining a nil sample.
var ErrNoSample = errors.New("there is no sample to explain")

// Check returns an error unless class is an index in labels.
func Check(labels []string, class int) error {
	if class < 0 || class >= len(labels) {
		return fmt.Errorf("the model has no class number %d", class)
	}
	return nil
}

// Least returns the least value, and its index unless there is an [infer.Tie].
func Least[T uint32 | float64](values []T) (index int, least T) {
	least = slices.Min(values)
	if index = slices.Index(values, least); slices.Contains(values[index+1:], least) {
		return infer.Tie, least
	}
	return index, least
}

// Posteriors turns each class's cost, in nats, into its share of the probability,
// and returns the likeliest class. Classes are as likely beforehand as their
// samples were common. A temperature above 1 softens the shares, and never
// changes the winner.
func Posteriors(costs []float64, sizes []Size, temperature float64) int {
	for class, size := range sizes {
		costs[class] -= exact.Log(float64(max(1, size.Samples)))
	}
	likeliest, least := Least(costs)
	total := 0.0
	for class, cost := range costs {
		costs[class] = exact.Exp((least - cost) / temperature)
		total += costs[class]
	}
	for class := range costs {
		costs[class] /= total
	}
	return likeliest
}

// A Size counts a class's samples and the parts of its automaton.
type Size struct{ Samples, States, Transitions int }

// Summary describes a model. Transitions is its word for them, and setting comes
// between whether it is stochastic and its total sizes.
func Summary(stochastic bool, setting infer.Fact, transitions string, sizes []Size) infer.Summary {
	var summary infer.Summary
	if stochastic {
		summary.Scale = infer.Probability
	}
	var total Size
	for _, size := range sizes {
		total.States, total.Transitions = total.States+size.States, total.Transitions+size.Transitions
		summary.Classes = append(summary.Classes, []infer.Fact{
			{Name: "samples", Value: size.Samples}, {Name: "states", Value: size.States}, {Name: transitions, Value: size.Transitions},
		})
	}
	summary.Settings = []infer.Fact{
		{Name: "stochastic", Value: stochastic}, setting,
		{Name: "states", Value: total.States}, {Name: transitions, Value: total.Transitions},
	}
	return summary
}
