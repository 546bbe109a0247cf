package weighted

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/internal/vector"
)

// The settings of the gradient descent, chosen on the last 10,000 of MNIST's
// training images and on Omniglot's Latin and Balinese alphabets.
const (
	segmentRate = 2
	classRate   = 0.1
	// firstSquares is where the sums of squared gradients start.
	firstSquares = 0.3
	// The first weights are uniform within these bounds.
	segmentStart = 0.05
	classStart   = 0.1
	// margin is taken off the true class's score, so that learning goes on until
	// that class leads by more.
	margin = 7
	// A sample whose loss is below smallLoss changes no weight.
	smallLoss = 0.02
)

// A network holds the weights of one member while it is trained by AdaGrad,
// with one step size for each row.
type network struct {
	segments, classes layer

	detectors, gradient, scores []float32
	probabilities               []float64
	factors                     []float32
	wrong                       []int32
}

type layer struct {
	weights []float32
	// squares holds for each row the sum of its squared gradients so far.
	squares []float32
}

func newLayer(rows, width int, spread float32, random *rand.Rand) layer {
	l := layer{make([]float32, rows*width), slices.Repeat([]float32{firstSquares}, rows)}
	for i := range l.weights {
		l.weights[i] = spread * (2*random.Float32() - 1)
	}
	return l
}

// descend moves each of the rows against its gradient, which is direction times
// the row's factor. It overwrites the factors.
func (l *layer) descend(direction []float32, rows []int32, factors []float32, rate float32) {
	var square [1]float32
	vector.Dots(square[:], direction, direction)
	mean := square[0] / float32(len(direction))
	for i, row := range rows {
		l.squares[row] += factors[i] * factors[i] * mean
		factors[i] *= -rate / float32(math.Sqrt(float64(l.squares[row])))
	}
	vector.Scatter(direction, l.weights, rows, factors)
}

func newNetwork(segments, width, outputs int, random *rand.Rand) *network {
	return &network{
		segments:  newLayer(segments, width, segmentStart, random),
		classes:   newLayer(outputs, width, classStart, random),
		detectors: make([]float32, width),
		gradient:  make([]float32, width),
		scores:    make([]float32, outputs),
	}
}

// repeat sets the factors to count copies of one.
func (n *network) repeat(factor float32, count int) []float32 {
	n.factors = slices.Grow(n.factors[:0], count)[:count]
	for i := range n.factors {
		n.factors[i] = factor
	}
	return n.factors
}

// score sets the scores to those of the segments in b.
func (n *network) score(b *segment.Bag) {
	vector.Gather(n.detectors, n.segments.weights, b.Rows, n.repeat(scaleOf(b), len(b.Rows)))
	vector.Gate(n.detectors, n.detectors)
	vector.Dots(n.scores, n.classes.weights, n.detectors)
}

// learn takes a step, of the given share of the full rate, towards giving the
// segments in b that class. It reports whether there was anything to learn.
func (n *network) learn(b *segment.Bag, class int, pace float32) bool {
	n.score(b)
	n.scores[class] -= margin
	n.probabilities = softmax(n.probabilities, n.scores, 1)
	if n.probabilities[class]--; n.probabilities[class] > -smallLoss {
		return false
	}
	n.wrong, n.factors = n.wrong[:0], n.factors[:0]
	for output, excess := range n.probabilities {
		if math.Abs(excess) > smallLoss/100 {
			n.wrong, n.factors = append(n.wrong, int32(output)), append(n.factors, float32(excess))
		}
	}
	vector.Gather(n.gradient, n.classes.weights, n.wrong, n.factors)
	vector.Gate(n.gradient, n.detectors)
	n.classes.descend(n.detectors, n.wrong, n.factors, pace*classRate)
	n.segments.descend(n.gradient, b.Rows, n.repeat(scaleOf(b), len(b.Rows)), pace*segmentRate)
	return true
}

// member returns the network's weights, with its scores multiplied by sharpness.
// Each detector's weights are scaled to fill a byte, and its class weights scaled back.
func (n *network) member(sharpness float64) member {
	width := len(n.detectors)
	units := slices.Repeat([]float64{math.SmallestNonzeroFloat32}, width)
	for i, weight := range n.segments.weights {
		units[i%width] = max(units[i%width], math.Abs(float64(weight))/math.MaxInt8)
	}
	m := member{make([]int8, len(n.segments.weights)), make([]float32, len(n.classes.weights))}
	for i, weight := range n.segments.weights {
		m.segmentWeights[i] = int8(math.Round(float64(weight) / units[i%width]))
	}
	for i, weight := range n.classes.weights {
		m.classWeights[i] = float32(float64(weight) * units[i%width] * sharpness)
	}
	return m
}

// scaleOf returns the factor of each row of a bag in the sum. It keeps the sums of
// long and short patterns alike in size.
func scaleOf(b *segment.Bag) float32 { return float32(1 / math.Sqrt(float64(max(1, len(b.Rows))))) }
