package line

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/glyphgram/glyphgram/internal/parallel"
	"github.com/glyphgram/glyphgram/internal/vector"
	"github.com/glyphgram/glyphgram/sample"
)

// A Source overwrites dst with an example that depends only on n, which counts
// from 0. It serves one goroutine at a time.
type Source func(n int, dst *sample.LineExample)

// A Learner trains a [Model]. It gives the same bytes for any number of workers.
type Learner struct {
	Classes []string
	// Usages go into the model as they are.
	Usages []Usage
	// From, if not nil, gives the first weights, and those of the classes that it shares.
	From      *Model
	NewSource func() Source
	// Examples is how many to learn from.
	Examples int
	// Rate is the longest step. Zero means a default, which is shorter with From.
	Rate float32
	// Workers is the most goroutines that work at once; 0 means one for each processor.
	Workers int
	// Progress, if not nil, is told of each step, and of its mean loss.
	Progress func(done, total int, loss float64)
}

// A batch is always cut into the same shards, whose gradients are added in order.
const (
	shardCount = 8
	shardSize  = 6
)

// These served on composed lines and on the ORAND training cheques, but are not tuned.
const (
	freshRate    = 0.012
	adaptingRate = 0.006
	warmUp       = 0.03 // the share of the steps in which the rate rises
)

// Learn trains a model.
func (l Learner) Learn(ctx context.Context) (*Model, error) {
	classes := slices.Compact(slices.Sorted(slices.Values(l.Classes)))
	if len(classes) == 0 || classes[0] == "" {
		return nil, errors.New("a line model needs classes, each with a label")
	}
	m, rate := newModel(classes), cmp.Or(l.Rate, freshRate)
	m.usages = l.Usages
	m.randomise()
	if l.From != nil {
		m.inherit(l.From)
		rate = cmp.Or(l.Rate, adaptingRate)
	}
	optimisers, shards := make([]*optimiser, len(m.layers)), make([]*shard, shardCount)
	for i := range optimisers {
		optimisers[i] = newOptimiser(&m.layers[i])
	}
	for i := range shards {
		shards[i] = newShard(m, optimisers, l.NewSource())
	}

	workers := cmp.Or(max(l.Workers, 0), runtime.GOMAXPROCS(0))
	steps := (l.Examples + shardCount*shardSize - 1) / (shardCount * shardSize)
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		parallel.For(workers, shardCount, func(_, i int) { shards[i].learn((step*shardCount + i) * shardSize) })
		done := float32(step+1) / float32(steps+1)
		parallel.For(workers, len(optimisers), func(_, i int) {
			optimisers[i].descend(sumGradients(shards, i), rate*min(done/warmUp, (1-done)/(1-warmUp)))
		})
		if l.Progress != nil {
			l.Progress(step+1, steps, shards[0].loss/shardSize)
		}
	}
	for _, layer := range m.layers {
		for i, weight := range layer.weights {
			layer.weights[i] = lengthen(shorten(weight))
		}
	}
	return m, nil
}

// randomise draws the hidden weights so that a signal keeps its strength through the layers.
func (m *Model) randomise() {
	random := rand.New(rand.NewPCG(0, 0))
	for i := range m.layers {
		l := &m.layers[i]
		l.weights = make([]float32, l.size())
		reach := float32(math.Sqrt(6 / float64(l.inputs())))
		for j := 0; j < l.inputs()*l.hiddenUnits && i < len(hiddenLayers); j++ {
			l.weights[j] = reach * float32(random.Int32()-1<<30) / (1 << 30)
		}
	}
}

// inherit copies another model's weights. A class that it lacks starts as its "no class".
func (m *Model) inherit(from *Model) {
	for i := range hiddenLayers {
		copy(m.layers[i].weights, from.layers[i].weights)
	}
	heir, old := &m.layers[len(hiddenLayers)], &from.layers[len(hiddenLayers)]
	for output := range m.outputs() {
		source := min(output, noClass)
		if output >= firstClass {
			if class, shared := slices.BinarySearch(from.classes, m.classes[output-firstClass]); shared {
				source = firstClass + class
			}
		}
		for row := range heir.inputs() + 1 {
			heir.weights[row*heir.hiddenUnits+output] = old.weights[row*old.hiddenUnits+source]
		}
	}
}

// A shard works out the gradient for its part of each batch.
type shard struct {
	model      *Model
	optimisers []*optimiser
	source     Source
	gradients  [][]float32 // by layer
	loss       float64

	example        sample.LineExample
	planes, slopes []plane
	frames         frames
	aligner        aligner
}

func newShard(m *Model, optimisers []*optimiser, source Source) *shard {
	s := &shard{model: m, optimisers: optimisers, source: source}
	s.planes, s.slopes = make([]plane, len(m.layers)+1), make([]plane, len(m.layers)+1)
	for _, l := range m.layers {
		s.gradients = append(s.gradients, make([]float32, l.size()))
	}
	return s
}

// learn sets the gradients and the loss to the sums over the examples from first on.
func (s *shard) learn(first int) {
	s.loss = 0
	for _, gradient := range s.gradients {
		clear(gradient)
	}
	for n := first; n < first+shardSize; n++ {
		s.source(n, &s.example)
		s.loss += s.backpropagate(&s.example)
	}
}

const (
	// learnt is the loss below which an example has too little to teach to be worth the backward pass.
	learnt = 0.005
	// An example counts for less as its loss passes hopeless, since it may be illegible or wrongly labelled.
	hopeless = 6
)

func (s *shard) backpropagate(e *sample.LineExample) (loss float64) {
	m, last := s.model, len(s.model.layers)
	m.forward(s.planes, e.Line)
	s.frames.softmax(s.planes[last].values(), m.outputs())
	s.aligner.setText(e.Text, m.classes, s.frames.len())
	logProbability, fits := s.aligner.sumForward(&s.frames)
	if !fits || -logProbability < learnt {
		return -logProbability
	}
	s.slopes[last].reset(s.frames.len(), s.planes[last].columnSize)
	s.aligner.gradient(&s.slopes[last], &s.frames, min(1, hopeless/-logProbability))
	for i := last - 1; i >= 0; i-- {
		m.layers[i].addGradient(s.gradients[i], &s.slopes[i+1], &s.planes[i])
		if i > 0 {
			m.layers[i].backward(&s.slopes[i], &s.slopes[i+1], s.optimisers[i].transposed)
			vector.Gate(s.slopes[i].values(), s.planes[i].values())
		}
	}
	return -logProbability
}

// sumGradients adds up the shards' gradients for a layer, in the memory of the first.
func sumGradients(shards []*shard, layer int) []float32 {
	sum := shards[0].gradients[layer]
	for _, s := range shards[1:] {
		for i, slope := range s.gradients[layer][:len(sum)] {
			sum[i] += slope
		}
	}
	return sum
}
