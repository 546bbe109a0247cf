package trellis

import (
	"cmp"
	"math"
	"slices"
)

// Unreachable is the cost of any word when the automaton accepts none.
const Unreachable = math.MaxInt32

const (
	// A full batch is so many times faster than its words one by one, and more so
	// once the arcs of cycles, which take most of the time for a single word, are
	// one in cycleShare (BenchmarkDistances in package automaton).
	batchAdvantage, cyclicAdvantage, cycleShare = 3, 12, 16
	// maxBatchBytes bounds the table of a batch. Words that would need more go
	// one at a time.
	maxBatchBytes = 64 << 20
)

// A Meter finds least costs. It holds working memory; the zero value is ready.
type Meter struct {
	batch, single table
	order         []int
	words         [][]int32
	origins       []uint32
}

// Measure sets least[w*len(plans)+p] to the least cost of words[w] under plans[p].
// The plans are compact.
func (m *Meter) Measure(plans []*Plan, costs *Costs, words [][]int32, least []uint32) {
	m.order = m.order[:0]
	for w := range words {
		m.order = append(m.order, w)
	}
	// Words of like length share a batch, so that few rows are padding.
	slices.SortFunc(m.order, func(a, b int) int { return cmp.Compare(len(words[b]), len(words[a])) })
	m.words, m.origins = m.words[:0], m.origins[:0]
	for _, w := range m.order {
		m.words, m.origins = append(m.words, words[w]), append(m.origins, costs.deleteAll(words[w]))
	}
	j := newJob(m, plans, costs, least)
	for first := 0; first < len(words); {
		if k, end := j.nextBatch(first); k != nil {
			j.measureBatch(k, first, end)
			first = end
		} else {
			j.measureSingle(first, 0, len(plans))
			first++
		}
	}
}

// A job is one call of Measure. It knows a word by its place in the order.
type job struct {
	*Meter
	plans     []*Plan
	costs     *Costs
	least     []uint32
	dearest   uint32
	columns   int // in the widest plan
	advantage int
}

func newJob(m *Meter, plans []*Plan, costs *Costs, least []uint32) job {
	j := job{Meter: m, plans: plans, costs: costs, least: least, dearest: costs.dearestArc(plans...), advantage: batchAdvantage}
	steps, tangled := 0, 0
	for _, plan := range plans {
		j.columns = max(j.columns, plan.columns)
		steps += len(plan.steps)
		for _, s := range plan.stages {
			tangled += s.cycles - s.loops
		}
	}
	if tangled*cycleShare > steps {
		j.advantage = cyclicAdvantage
	}
	return j
}

// nextBatch returns the kernel and the end of a batch that starts with a word, or
// nil if that word is better taken alone.
func (j job) nextBatch(first int) (k *kernel, end int) {
	length := len(j.words[first])
	for _, k := range kernels.batch {
		end := min(first+k.lanes, len(j.words))
		if !k.suits(slices.Max(j.origins[first:end]) + j.dearest) {
			continue
		}
		symbols := 0
		for _, word := range j.words[first:end] {
			symbols += len(word)
		}
		bytes := (j.columns + min(symbols, len(j.costs.Insert))) * (length + 1) * k.lanes * k.bits / 8
		if symbols*j.advantage > length*k.lanes && bytes <= maxBatchBytes {
			return k, end
		}
		break
	}
	return nil, 0
}

func (j job) measureBatch(k *kernel, first, end int) {
	j.batch.load(k, j.costs, j.words[first:end]...)
	for p, plan := range j.plans {
		j.batch.open(plan.columns, firstState, j.origins[first:end]...)
		j.batch.run(plan)
		for w := first; w < end; w++ {
			if !j.record(&j.batch, w-first, w, p) {
				j.measureSingle(w, p, p+1)
			}
		}
	}
}

// measureSingle takes a word through a range of plans, in the narrowest cells
// that give an exact cost.
func (j job) measureSingle(w, firstPlan, endPlan int) {
	j.single.kernel = nil
	for p := firstPlan; p < endPlan; p++ {
		for _, k := range kernels.single {
			if !k.suits(j.origins[w] + j.dearest) {
				continue
			}
			if j.single.kernel != k {
				j.single.load(k, j.costs, j.words[w])
			}
			j.single.open(j.plans[p].columns, firstState, j.origins[w])
			j.single.run(j.plans[p])
			if j.record(&j.single, 0, w, p) {
				break
			}
		}
	}
}

// record stores the cost in a lane of t, and reports whether it is exact.
func (j job) record(t *table, lane, w, p int) bool {
	cost, exact := t.cost(lane, len(j.words[w]), j.origins[w]+j.dearest)
	if !exact {
		cost = Unreachable
	}
	j.least[j.order[w]*len(j.plans)+p] = cost
	return exact
}
