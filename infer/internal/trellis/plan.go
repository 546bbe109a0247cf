package trellis

import (
	"cmp"
	"slices"
)

// An Arc leads from state to state. The start is state 0, and a final state has
// an arc to [End] that reads [None].
type Arc struct {
	From, To, Symbol int32
	// Weight is added to the cost of the edit that takes the arc.
	Weight uint32
}

// End is where every path ends.
const End = -1

// The columns that come before those of the states. State q has column
// firstState+q, which holds for [End] too.
const (
	blankColumn  = iota // nothing reaches it
	originColumn        // reached by deleting alone
	endColumn
	firstState
)

// A step takes an arc: column dst becomes the lesser of column old and what
// column src gives. The assembly kernels know this layout.
type step struct {
	src, old, dst int32
	rule          int32 // the symbol plus one
	weight        uint32
}

// A stage marks off three runs of steps, each by its end: arcs on no cycle, then
// arcs that are the only cycle through their state, then the arcs of other cycles.
type stage struct{ forward, loops, cycles int }

// A Plan is an automaton as a list of steps.
type Plan struct {
	steps    []step
	stages   []stage
	columns  int
	heaviest uint32
}

// waveWidth is how many components that do not depend on each other are taken
// together: enough for the processor to overlap their steps, and few enough for
// their columns to stay in its caches (BenchmarkDistances in package automaton).
const waveWidth = 64

// NewPlan orders arcs that are sorted by From. It leaves out states that the
// start does not reach.
func NewPlan(states int, arcs []Arc) *Plan {
	g := newGraph(states, arcs)
	p := &Plan{columns: firstState + states, steps: make([]step, 0, len(arcs)+1)}
	p.add(Arc{From: originColumn - firstState, To: 0, Symbol: None})
	var wave []int32
	for ready := []int32{g.component[0]}; len(ready) > 0; {
		rest := max(0, len(ready)-waveWidth)
		wave = wave[:0]
		for _, c := range ready[rest:] {
			wave = append(wave, g.members(c)...)
		}
		ready = ready[:rest]
		p.addCycles(g, wave)
		for arc := range g.arcsFrom(wave) {
			if g.onCycle(arc) {
				continue
			}
			if p.add(arc); arc.To != End && g.enter(arc.To) {
				ready = append(ready, g.component[arc.To])
			}
		}
	}
	p.stages = append(p.stages, stage{len(p.steps), len(p.steps), len(p.steps)})
	return p
}

// addCycles ends a stage with the arcs within the components of a wave, if any.
func (p *Plan) addCycles(g *graph, wave []int32) {
	forward := len(p.steps)
	for arc := range g.arcsFrom(wave) {
		if g.onCycle(arc) && g.loneLoop(arc.From) {
			p.add(arc)
		}
	}
	loops := len(p.steps)
	for arc := range g.arcsFrom(wave) {
		if g.onCycle(arc) && !g.loneLoop(arc.From) {
			p.add(arc)
		}
	}
	// In order of depth, one pass carries a cost along any path that closes no cycle,
	// and neighbouring steps do not wait for each other.
	slices.SortStableFunc(p.steps[loops:], func(a, b step) int {
		return cmp.Compare(g.depth[a.src-firstState], g.depth[b.src-firstState])
	})
	if len(p.steps) > forward {
		p.stages = append(p.stages, stage{forward, loops, len(p.steps)})
	}
}

func (p *Plan) add(arc Arc) { p.steps = append(p.steps, p.stepOf(arc)) }

// stepOf makes room for an arc and returns its step.
func (p *Plan) stepOf(arc Arc) step {
	dst := firstState + arc.To
	p.columns = max(p.columns, int(dst)+1)
	p.heaviest = max(p.heaviest, arc.Weight)
	return step{firstState + arc.From, dst, dst, arc.Symbol + 1, arc.Weight}
}

// ArcsOnCycles returns how many arcs lie on a cycle.
func (p *Plan) ArcsOnCycles() (count int) {
	for _, s := range p.stages {
		count += s.cycles - s.forward
	}
	return count
}

// Branch adds a path to a plan with no cycle, without ordering it anew. The path
// starts where the arc of a move starts, runs through new states, and ends where
// that move or a later one of its alignment ends. Afterwards only the moves
// before that one can still be used to branch.
func (p *Plan) Branch(at Move, path []Arc) {
	steps := make([]step, len(path))
	for i, arc := range path {
		steps[i] = p.stepOf(arc)
	}
	p.steps = slices.Insert(p.steps, at.step, steps...)
	p.stages[0] = stage{len(p.steps), len(p.steps), len(p.steps)}
}

// Tail returns a move at which to branch from any state to [End].
func (p *Plan) Tail() Move { return Move{step: len(p.steps)} }

// Compact returns a plan in which a state takes over the column of one that is
// no longer needed. It serves a [Meter], but not an [Aligner].
func (p *Plan) Compact() *Plan {
	c := compactor{
		plan:    &Plan{columns: firstState, heaviest: p.heaviest, steps: make([]step, 0, len(p.steps))},
		column:  make([]int32, p.columns),
		pending: make([]int32, p.columns),
	}
	for column := range int32(firstState) {
		c.column[column], c.pending[column] = column, 1 // never released
	}
	for _, s := range p.steps {
		c.pending[s.src]++
		c.pending[s.dst]++
	}
	start := 0
	for _, s := range p.stages {
		c.add(p.steps[start:s.forward])
		c.open(p.steps[s.forward:s.cycles])
		shift := len(c.plan.steps) - s.forward
		c.add(p.steps[s.forward:s.cycles])
		c.plan.stages = append(c.plan.stages, stage{s.forward + shift, s.loops + shift, s.cycles + shift})
		start = s.cycles
	}
	return c.plan
}

// A compactor allocates columns as a compiler allocates registers.
type compactor struct {
	plan    *Plan
	column  []int32 // by old column; blankColumn until it is first written
	pending []int32 // by old column, the uses still to come
	free    []int32
}

func (c *compactor) add(steps []step) {
	for _, s := range steps {
		// Releasing the source first lets a chain of states work in one column.
		src, old := c.release(s.src), c.column[s.dst]
		if old == blankColumn {
			c.column[s.dst] = c.allocate()
		}
		c.plan.steps = append(c.plan.steps, step{src, old, c.release(s.dst), s.rule, s.weight})
	}
}

// open gives a blank column to each state that only the arcs of cycles reach.
func (c *compactor) open(cycles []step) {
	for _, s := range cycles {
		if c.column[s.dst] == blankColumn {
			c.column[s.dst] = c.allocate()
			c.plan.steps = append(c.plan.steps, step{src: blankColumn, old: blankColumn, dst: c.column[s.dst]})
		}
	}
}

func (c *compactor) allocate() int32 {
	if last := len(c.free) - 1; last >= 0 {
		column := c.free[last]
		c.free = c.free[:last]
		return column
	}
	c.plan.columns++
	return int32(c.plan.columns - 1)
}

// release counts one use of an old column and returns the new one.
func (c *compactor) release(old int32) int32 {
	if c.pending[old]--; c.pending[old] == 0 {
		c.free = append(c.free, c.column[old])
	}
	return c.column[old]
}
