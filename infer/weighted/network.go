package weighted

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/internal/vector"
)

// The settings of the gradient descent, chosen on the last 10,000 of MNIST's
// training images, on EMNIST's and on Omniglot's Latin and Balinese alphabets.
const (
	segmentRate = 2
	classRate   = 0.07
	// firstSquares is where the sums of squared gradients start.
	firstSquares = 0.3
	// The first weights are uniform within these bounds.
	segmentStart = 0.05
	classStart   = 0.1
	// A pattern whose probabilities are within smallError of their targets changes no weight.
	smallError = 0.02
)

// A network holds the weights while they are trained.
type network struct{ segments, classes layer }

// A layer is a table of weights that AdaGrad trains, with one step size for each row.
type layer struct {
	width   int
	weights []float32
	// squares holds for each row the sum of its squared gradients so far.
	squares []float32
}

func newLayer(rows, width int, spread float32, random *rand.Rand) layer {
	l := layer{width, make([]float32, rows*width), slices.Repeat([]float32{firstSquares}, rows)}
	for i := range l.weights {
		l.weights[i] = spread * (float32(2*float32(random.Float32())) - 1)
	}
	return l
}

func newNetwork(segments, width, outputs int, random *rand.Rand) *network {
	return &network{newLayer(segments, width, segmentStart, random), newLayer(outputs, width, classStart, random)}
}

// A gradient is that of one layer for one pattern: each of the rows has the
// direction times its factor.
type gradient struct {
	rows      []int32
	factors   []float32
	direction []float32
	// square is the mean square of the direction.
	square float32
}

func (g *gradient) measure() {
	var square [1]float32
	vector.Dots(square[:], g.direction, g.direction)
	g.square = square[0] / float32(len(g.direction))
}

// A shard is every so many rows of a layer. Rows are independent, so each shard
// can descend on a goroutine of its own, with the same result for any number.
type shard struct {
	index, count int
	rows         []int32
	steps        []float32
}

// descend moves the shard's rows of a layer against a gradient.
func (s *shard) descend(l *layer, g *gradient, rate float32) {
	rows, steps := slices.Grow(s.rows[:0], len(g.rows))[:len(g.rows)], slices.Grow(s.steps[:0], len(g.rows))[:len(g.rows)]
	count, index, shards := 0, uint64(s.index), uint64(s.count)
	for i, row := range g.rows {
		rows[count], steps[count] = row, g.factors[i]
		// Sixteen neighbours stay together, since their squares share a cache line.
		owner := uint64(uint32(row>>4)*0x9e3779b9) * shards >> 32
		count += int((owner ^ index - 1) >> 63) // 1 if they are equal, without a branch
	}
	s.rows, s.steps = rows[:count], steps[:count]
	for i, row := range s.rows {
		l.squares[row] += float32(steps[i] * steps[i] * g.square)
		steps[i] *= -rate / float32(math.Sqrt(float64(l.squares[row])))
	}
	vector.Scatter(g.direction, l.weights, s.rows, s.steps)
}

// A pass holds what one pattern leaves on its way through the network and back.
type pass struct {
	// The rows of segments are the pattern, and the direction of classes is its hidden units.
	segments, classes gradient
	scores            []float32
	probabilities     []float64
}

func (n *network) newPass() pass {
	p := pass{scores: make([]float32, len(n.classes.squares)), probabilities: make([]float64, len(n.classes.squares))}
	p.classes.direction = make([]float32, n.classes.width)
	p.segments.direction = make([]float32, n.segments.width)
	return p
}

// scaleOf returns the factor of each row of a bag in the sum. It keeps the sums of
// long and short patterns alike in size.
func scaleOf(b *segment.Bag) float32 { return float32(1 / math.Sqrt(float64(max(1, len(b.Rows))))) }

// forward sets the scores of p to those of the segments in b.
func (n *network) forward(p *pass, b *segment.Bag) {
	in, hidden := &p.segments, p.classes.direction
	in.rows, in.factors = append(in.rows[:0], b.Rows...), slices.Grow(in.factors[:0], len(b.Rows))[:len(b.Rows)]
	scale := scaleOf(b)
	for i := range in.factors {
		in.factors[i] = scale
	}
	vector.Gather(hidden, n.segments.weights, in.rows, in.factors)
	vector.Gate(hidden, hidden)
	vector.Dots(p.scores, n.classes.weights, hidden)
}

// negligible is how far below the best a score must be for its probability to count as 0.
const negligible = 12

// predict sets the probabilities of p from its scores. Among hundreds of classes,
// working out the negligible ones would take most of the time.
func (p *pass) predict() {
	best, sum := p.scores[0], 0.0
	for _, score := range p.scores {
		if score > best {
			best = score
		}
	}
	for i, score := range p.scores {
		if p.probabilities[i] = 0; score > best-negligible {
			p.probabilities[i] = exact.Exp(float64(score - best))
			sum += p.probabilities[i]
		}
	}
	for i := range p.probabilities {
		p.probabilities[i] /= sum
	}
}

// backward sets the gradients of p, from whose probabilities their targets have
// been taken. It reports whether there is anything to learn.
func (n *network) backward(p *pass) bool {
	out, total := &p.classes, 0.0
	out.rows, out.factors = out.rows[:0], out.factors[:0]
	for output, excess := range p.probabilities {
		if math.Abs(excess) > smallError/100 {
			out.rows, out.factors = append(out.rows, int32(output)), append(out.factors, float32(excess))
			total += math.Abs(excess)
		}
	}
	if total < 2*smallError {
		return false
	}
	vector.Gather(p.segments.direction, n.classes.weights, out.rows, out.factors)
	vector.Gate(p.segments.direction, out.direction)
	p.segments.measure()
	out.measure()
	return true
}

// member returns the network's weights, with its scores divided by a temperature.
// Each hidden unit's weights are scaled to fill a byte, and its class weights scaled back.
func (n *network) member(temperature float64) member {
	width := n.segments.width
	units := slices.Repeat([]float64{math.SmallestNonzeroFloat32}, width)
	for row := range slices.Chunk(n.segments.weights, width) {
		for i, weight := range row {
			units[i] = max(units[i], math.Abs(float64(weight))/math.MaxInt8)
		}
	}
	m := member{make([]int8, 0, len(n.segments.weights)), make([]float32, len(n.classes.weights))}
	for row := range slices.Chunk(n.segments.weights, width) {
		for i, weight := range row {
			m.segmentWeights = append(m.segmentWeights, int8(math.RoundToEven(float64(weight)/units[i])))
		}
	}
	for i, weight := range n.classes.weights {
		m.classWeights[i] = float32(float64(weight) * units[i%width] / temperature)
	}
	return m
}
