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
	// A word longer than this keeps the lanes busy alone, where there are few cycles,
	// and then its columns stay in the nearest cache.
	longWord = 512
	// maxBatchBytes bounds the table of a batch. Words that would need more, even in
	// chunks, go one at a time.
	maxBatchBytes = 64 << 20
)

// chunkBytes is the size of table from which a batch is taken in chunks of rows.
// Tests lower it.
var chunkBytes = 8 << 20

// A Meter finds least costs. It holds working memory; the zero value is ready.
type Meter struct {
	batch, single  table
	bits           bitTable
	order          []int
	words, chunks  [][]int32
	origins, seams []uint32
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
		if b, ok := j.nextBatch(first); ok {
			j.measureBatch(b)
			first = b.end
		} else {
			j.measureSingle(first, 0, len(plans))
			first++
		}
	}
}

// A job is one call of Measure. It knows a word by its place in the order.
type job struct {
	*Meter
	plans          []*Plan
	costs          *Costs
	least          []uint32
	dearest        uint32
	columns, steps int // the most in a plan
	advantage      int
	inBits         bool // whether a single word goes in the bit table
}

func newJob(m *Meter, plans []*Plan, costs *Costs, least []uint32) job {
	j := job{Meter: m, plans: plans, costs: costs, least: least, dearest: costs.dearestArc(plans...), advantage: batchAdvantage}
	j.inBits = kernels.Best.single[0] == scalar && j.dearest == 1 && costs.unit()
	steps, tangled := 0, 0
	for _, plan := range plans {
		j.columns, j.steps = max(j.columns, plan.columns), max(j.steps, len(plan.steps))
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

// A batch is a range of words that are taken together, height symbols at a time.
type batch struct {
	*format
	first, end, height int
}

// nextBatch returns a batch that starts with a word, unless that word is better taken alone.
func (j job) nextBatch(first int) (b batch, ok bool) {
	length := len(j.words[first])
	if length > longWord && j.advantage != cyclicAdvantage && (j.inBits || kernels.Best.single[0] != scalar) {
		return batch{}, false
	}
	for _, k := range kernels.Best.batch {
		if k.half != nil && len(j.words)-first <= k.half.lanes {
			k = k.half
		}
		end := min(first+k.lanes, len(j.words))
		if !k.suits(slices.Max(j.origins[first:end]), j.dearest) {
			continue
		}
		symbols := 0
		for _, word := range j.words[first:end] {
			symbols += len(word)
		}
		rowBytes, columns := k.lanes*k.bits/8, j.columns+min(symbols, len(j.costs.Insert))
		height := min(length, max(chunkLength, chunkBytes/rowBytes/columns))
		rows := columns * (height + 1)
		if height < length {
			rows += j.steps // of the seams
		}
		return batch{k, first, end, height}, symbols*j.advantage > length*k.lanes && rows*rowBytes <= maxBatchBytes
	}
	return batch{}, false
}

func (j job) measureBatch(b batch) {
	if b.height < len(j.words[b.first]) {
		for p := range j.plans {
			j.measureChunks(b, p)
		}
		return
	}
	j.batch.load(b.format, j.costs, j.words[b.first:b.end]...)
	for p, plan := range j.plans {
		j.batch.open(plan.columns, firstState, j.origins[b.first:b.end]...)
		j.batch.run(plan)
		j.recordChunk(b, 0, p)
	}
}

func (j job) measureChunks(b batch, p int) {
	t, plan := &j.batch, j.plans[p]
	j.seams = resize(j.seams, len(plan.steps)*b.rowWords())
	for start := 0; start < len(j.words[b.first]); start += b.height {
		j.chunks = j.chunks[:0]
		for _, word := range j.words[b.first:b.end] {
			j.chunks = append(j.chunks, word[min(start, len(word)):min(start+b.height, len(word))])
		}
		t.load(b.format, j.costs, j.chunks...)
		t.open(plan.columns, firstState, j.origins[b.first:b.end]...)
		t.runChunk(plan, j.seams, start > 0)
		j.recordChunk(b, start, p)
	}
}

// recordChunk stores the costs of the words that end in the chunk that has the given start.
func (j job) recordChunk(b batch, start, p int) {
	for w := b.first; w < b.end; w++ {
		if rest := len(j.words[w]) - start; rest >= 0 && rest <= b.height && !j.record(&j.batch, w-b.first, rest, w, p) {
			j.measureSingle(w, p, p+1)
		}
	}
}

// measureSingle takes a word through a range of plans, in the narrowest cells
// that give an exact cost.
func (j job) measureSingle(w, firstPlan, endPlan int) {
	if j.inBits {
		j.bits.load(j.costs, j.words[w])
		for p := firstPlan; p < endPlan; p++ {
			j.least[j.order[w]*len(j.plans)+p] = j.bits.distance(j.plans[p])
		}
		return
	}
	j.single.format = nil
	for p := firstPlan; p < endPlan; p++ {
		for _, k := range kernels.Best.single {
			if !k.suits(j.origins[w], j.dearest) {
				continue
			}
			if j.single.format != k {
				j.single.load(k, j.costs, j.words[w])
			}
			j.single.open(j.plans[p].columns, firstState, j.origins[w])
			j.single.run(j.plans[p])
			if j.record(&j.single, 0, len(j.words[w]), w, p) {
				break
			}
		}
	}
}

// record stores the cost in a lane and row of t, and reports whether it is exact.
func (j job) record(t *table, lane, row, w, p int) bool {
	cost, exact := t.cost(lane, row, j.origins[w]+j.dearest)
	if !exact {
		cost = Unreachable
	}
	j.least[j.order[w]*len(j.plans)+p] = cost
	return exact
}
