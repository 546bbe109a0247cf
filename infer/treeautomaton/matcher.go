package treeautomaton

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// Limits on matching one tree with one automaton.
const (
	// maxCells bounds the time, to some seconds. A cell is a node of the tree
	// and a child of a rule at the same depth.
	maxCells = 1 << 32
	// maxTraced bounds the memory for a path, to about a gigabyte. It counts the
	// cells of inner nodes, and those of each single alignment.
	maxTraced = 1 << 28
	// maxLayered bounds the memory of an index, to some hundred megabytes over
	// the automaton's own, where the same rules recur at many depths.
	maxLayered = 1 << 22
	// maxInserted bounds the nodes that a path inserts: a few rules can describe
	// a tree of any size.
	maxInserted = 1 << 20
)

// ErrTooLarge is the error for a tree whose match with an automaton would take
// more than some seconds or about a gigabyte.
var ErrTooLarge = errors.New("the tree is too large to compare with an automaton of this size")

// A Matcher holds the working memory for measuring distances, with any number of
// indexes. The zero value is ready for use, by one goroutine at a time.
type Matcher struct {
	narrow engine[uint16]
	wide   engine[uint32]

	narrowJobs, wideJobs []job
	shape                shape
	results              []Result
}

// A Result is the outcome of matching one tree.
type Result struct {
	// Distance is the least cost of editing the tree into the language, or +Inf
	// if that is empty.
	Distance float64
	// Err is set, and the rest is void, if the tree is malformed or too large.
	Err error
}

// A job is a tree that has been checked against the limits.
type job struct {
	tree     sample.Tree
	result   *Result
	layers   []*layer
	deletion int64 // the price of deleting all of the tree
	width    int64 // children of the root
	wide     bool  // whether its gains may need more than 16 bits
}

// Distances returns a result for each tree, valid until its next call. Sixteen
// trees or more take much less time each than one alone.
func (m *Matcher) Distances(ix *Index, trees ...sample.Tree) []Result {
	m.results = resize(m.results, len(trees))
	m.narrowJobs, m.wideJobs = m.narrowJobs[:0], m.wideJobs[:0]
	for i, tree := range trees {
		j, err := m.plan(ix, tree)
		m.results[i], j.result = Result{Err: err}, &m.results[i]
		switch {
		case err != nil:
		case len(j.layers) == 1:
			_, price := ix.bestFinal(j, nil)
			j.result.Distance = ix.distance(price)
		case j.wide:
			m.wideJobs = append(m.wideJobs, j)
		default:
			m.narrowJobs = append(m.narrowJobs, j)
		}
	}
	m.narrow.distances(ix, m.narrowJobs)
	m.wide.distances(ix, m.wideJobs)
	return m.results
}

// RuleDistances returns, least first, the distance of the tree when its root is
// reduced by each of the rules to a final state. A single leaf has none.
func (m *Matcher) RuleDistances(ix *Index, tree sample.Tree) ([]float64, error) {
	switch j, err := m.plan(ix, tree); {
	case err != nil || len(j.layers) == 1:
		return nil, err
	case j.wide:
		return m.wide.ruleDistances(ix, j), nil
	default:
		return m.narrow.ruleDistances(ix, j), nil
	}
}

// plan checks a tree, and readies the index for it.
func (m *Matcher) plan(ix *Index, tree sample.Tree) (job, error) {
	if ix == nil || ix.automaton == nil {
		return job{}, errors.New("the index does not come from NewIndex")
	}
	if err := ix.automaton.err; err != nil {
		return job{}, err
	}
	if m.narrow.kernels == nil {
		m.narrow.kernels, m.wide.kernels = narrowKernels.Best, portableKernels[uint32]()
	}
	if err := m.shape.survey(tree); err != nil {
		return job{}, err
	}
	layers, err := ix.prepare(len(m.shape.levels))
	if err != nil {
		return job{}, err
	}
	j := job{tree: tree, layers: layers}
	var inner, cells int64
	for d, level := range m.shape.levels {
		inner += level.inner
		if d+1 < len(layers) {
			cells += level.children * layers[d].size
		}
	}
	if inner > 0 {
		j.width = m.shape.levels[0].children
	}
	p, leaves := ix.prices, int64(len(tree))-inner
	j.deletion = leaves*p.deleteLeaf + inner*p.deleteInner
	mostGain := j.deletion + leaves*p.insertLeaf + inner*p.insertInner
	if cells > maxCells || mostGain > math.MaxInt32 {
		return job{}, ErrTooLarge
	}
	j.wide = mostGain > int64(m.narrow.kernels.most)
	return j, nil
}

// distances sets the result of each job. Their roots all meet a layer.
func (e *engine[G]) distances(ix *Index, jobs []job) {
	// A group takes as long as its widest node.
	slices.SortFunc(jobs, func(a, b job) int { return cmp.Compare(a.width, b.width) })
	for group := range slices.Chunk(jobs, lanes) {
		var layers []*layer
		roots := make([]node, 0, lanes)
		for _, j := range group {
			roots = append(roots, node{subtree: j.tree})
			if len(j.layers) > len(layers) {
				layers = j.layers
			}
		}
		e.start(ix, layers, false)
		gains := e.match(0, roots)
		for i, j := range group {
			_, price := ix.bestFinal(j, func(place int32) int64 { return int64(gains.states[place][i]) })
			j.result.Distance = ix.distance(price)
		}
	}
}

func (e *engine[G]) ruleDistances(ix *Index, j job) []float64 {
	e.start(ix, j.layers, false)
	gains := e.match(0, []node{{subtree: j.tree}})
	distances := make([]float64, len(j.layers[0].ends))
	for i, end := range j.layers[0].ends {
		gain := int64(gains.edge[end.step][0]) + ix.prices.innerGain()
		distances[i] = ix.distance(j.deletion + ix.insert.rule[end.rule] - gain)
	}
	slices.Sort(distances)
	return distances
}

// bestFinal returns the final state or symbol nearest to a job's tree, and the
// price of reaching it. rootGain gives an inner root's gain for a state's place.
func (ix *Index) bestFinal(j job, rootGain func(place int32) int64) (best State, least int64) {
	least = math.MaxInt64
	top := j.layers[0]
	for _, q := range ix.automaton.finals {
		price := j.deletion + ix.insert.of(q, ix.prices)
		switch root := j.tree[0]; {
		case root.IsLeaf() && q.IsSymbol():
			price -= ix.prices.leafGain(ix.prices.labels.Number(root.Label), top.symbols[^top.place[q]])
		case !root.IsLeaf() && !q.IsSymbol():
			price -= rootGain(top.place[q])
		}
		if price < least {
			best, least = q, price
		}
	}
	return best, least
}

// distance converts the price of reaching a final state.
func (ix *Index) distance(price int64) float64 {
	if price >= unreachable-math.MaxInt32 {
		return math.Inf(1)
	}
	return ix.prices.cost(price)
}
