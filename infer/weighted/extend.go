package weighted

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
)

// The settings of going on, chosen on classes added to the built-in digits.
const (
	// thawedUnit is about what one step of a stored byte was in training.
	thawedUnit = 0.05
	// These stand for the gradients of the earlier training.
	thawedSegmentSquares, thawedClassSquares = 3, 3000
	extendPace                               = 0.5
	// The recalled samples lengthen the training as so many new ones would.
	recalledWorth = 50
)

// Extend returns a model that has also learned a set, whose recalled samples must
// be the model's exemplars. On variations of those it is held to the answers that
// it gave before (Hinton, Vinyals and Dean, "Distilling the Knowledge in a Neural
// Network"), which keeps far more than their labels would.
func (m *Model) Extend(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	classes := classesOf(set)
	if len(m.exemplars) == 0 {
		return nil, errNoExemplars
	}
	var outputs []int // the new place of each
	for _, label := range slices.Concat(m.classes, strayLabels[:])[:m.outputs()] {
		outputs = append(outputs, slices.Index(slices.Concat(classes, strayLabels[:]), label))
	}
	if slices.Contains(outputs, -1) {
		return nil, errors.New("the set does not recall the model's exemplars")
	}
	vocabulary, rows, err := m.vocabulary.Extend(ctx, set, 0)
	if err != nil {
		return nil, err
	}
	t := newTrainer(set, classes, rand.New(rand.NewPCG(0, 0)))
	t.vocabulary = vocabulary
	count := max(len(t.sampler.pools), slices.Max(outputs)+1)
	t.network = m.thaw(vocabulary.Len(), rows, count, outputs)
	t.teacher = &teacher{m.thaw(vocabulary.Len(), rows, count, outputs), outputs}
	for i := range t.workers {
		t.workers[i].taught = t.network.newPass()
	}
	t.sampler.favour(t.isNew)
	s := newSchedule(set, vocabulary, len(set.Samples)-set.Recalled+min(set.Recalled, recalledWorth), len(classes), 1)
	s.peak = extendPace
	if err := t.train(ctx, s); err != nil {
		return nil, err
	}

	extended := t.model(1, true)
	for _, s := range set.Samples[len(set.Samples)-set.Recalled:] {
		if class, ok := slices.BinarySearch(classes, s.Label); ok {
			extended.samples[class]--
		}
	}
	for class, count := range m.samples {
		extended.samples[outputs[class]] += count
	}
	return extended, nil
}

// A teacher is a network as it was, with the outputs that it knows.
type teacher struct {
	*network
	outputs []int // sorted
}

// targets returns the probabilities that the teacher gives the segments in b.
func (t *teacher) targets(p *pass, b *segment.Bag) []float64 {
	t.forward(p, b)
	for output := range p.scores {
		if _, known := slices.BinarySearch(t.outputs, output); !known {
			p.scores[output] = -math.MaxFloat32
		}
	}
	p.predict()
	return p.probabilities
}

// thaw returns a network of so many rows and outputs that scores as the model
// does, whose own go to the given places.
func (m *Model) thaw(rowCount int, rows []int32, outputCount int, outputs []int) *network {
	blank := func(rows int) layer {
		return layer{m.width, make([]float32, rows*m.width), slices.Repeat([]float32{firstSquares}, rows)}
	}
	n, from := &network{blank(rowCount), blank(outputCount)}, &m.members[0]
	for old, row := range rows {
		for i, weight := range from.segmentWeights[old*m.width:][:m.width] {
			n.segments.weights[int(row)*m.width+i] = float32(weight) * thawedUnit
		}
		n.segments.squares[row] = thawedSegmentSquares
	}
	for old, output := range outputs {
		for i, weight := range from.classWeights[old*m.width:][:m.width] {
			n.classes.weights[output*m.width+i] = weight / thawedUnit
		}
		n.classes.squares[output] = thawedClassSquares
	}
	return n
}
