package quantised

import (
	"slices"
	"unsafe"
)

// inLanes is the portable form. It passes over the inputs that are zero, which are about half,
// and multiplies each other one by the weights of three units at once, in the lanes of a word.
type inLanes struct{}

const (
	lanes, laneBits = 3, 21
	// A lane holds the sum for inputs that add up to no more than this.
	laneRoom = 1 << (laneBits - 1) / top
)

// A packed holds a number for each unit of a tile.
type packed [(TileUnits + lanes - 1) / lanes]int64

// arrange lays out all the terms of one tile before those of the next.
func (inLanes) arrange(table []int8, units int) []int64 {
	words := make([]int64, 0, len(table)/TileUnits*len(packed{}))
	for unit := 0; unit < units; unit += TileUnits {
		for at := unit; at < len(table); at += units {
			var w [len(packed{}) * lanes]int8
			copy(w[:], table[at:][:TileUnits])
			for i := 0; i <= len(w)-lanes; i += lanes {
				words = append(words, int64(w[i])+int64(w[i+1])<<laneBits+int64(w[i+2])<<(2*laneBits))
			}
		}
	}
	return words
}

// A termList holds the inputs that are not zero.
type termList struct {
	terms []term
	marks []mark // for the start of each group of inputs, and for their end
}

// A term's place is that of its value, times the size of a [packed].
type term struct{ place, input uint32 }

const packedSize = uint32(unsafe.Sizeof(packed{}))

// A mark counts the terms before it, and adds up their inputs.
type mark struct{ count, total uint32 }

func (inLanes) largest(values []float32) float32 {
	largest := float32(leastRange)
	for i := 0; i < len(values)-3; i += 4 {
		if v := values[i : i+4 : i+4]; v[0] > largest || v[1] > largest || v[2] > largest || v[3] > largest {
			largest = slices.Max(v)
		}
	}
	return largest
}

func (inLanes) round(in *Inputs, values []float32, factor float32) {
	l := &in.list
	l.terms = slices.Grow(l.terms[:0], len(values))[:len(values)]
	l.marks = slices.Grow(l.marks[:0], in.size/Group+1)[:in.size/Group+1]
	clear(l.marks[:in.margin/Group+1])
	terms, marks, next := l.terms, l.marks[in.margin/Group+1:], mark{}
	for i, v := range values {
		input := uint32(max(0, int64(float32(v*factor)+0.5)))
		terms[next.count] = term{uint32(i) * packedSize, input}
		next = mark{next.count + (input+top)>>7, next.total + input}
		marks[uint(i)/Group] = next
	}
	for i := len(values) / Group; i < len(marks); i++ {
		marks[i] = next
	}
}

// A weighting finds the weights for the terms of one run. Checks of bounds would cost a quarter of the time.
type weighting struct {
	first unsafe.Pointer
	start uint32 // the place whose weights are the first
}

func (w weighting) of(t term) *packed { return (*packed)(unsafe.Add(w.first, t.place-w.start)) }

// apply takes many rows over one run's weights while those are in the fastest cache.
func (inLanes) apply(l *Layer, dst []float32, in *Inputs, w Windows) {
	table := unsafe.Slice((*packed)(unsafe.Pointer(&l.weights[0])), len(l.weights)/len(packed{}))
	height := len(table) / (len(l.biases) / TileUnits)
	var block [48]tileSums
	for first := 0; first < w.Rows; first += len(block) {
		rows := block[:min(len(block), w.Rows-first)]
		for unit := 0; unit < len(l.biases); unit += TileUnits {
			clear(rows)
			for _, run := range w.Runs {
				weights := unsafe.Pointer(&table[unit/TileUnits*height+int(run.First)])
				for i := range rows {
					start := (first+i)*w.Down + int(run.Offset)
					from, to := in.list.marks[(in.margin+start)/Group], in.list.marks[(in.margin+start+int(run.Count))/Group]
					rows[i].add(weighting{weights, uint32(start) * packedSize}, in.list.terms[from.count:to.count], to.total-from.total)
				}
			}
			for i := range rows {
				rows[i].scale(dst[(first+i)*w.DstDown+unit:], l.steps[unit:], l.biases[unit:], in.step)
			}
		}
	}
}

// tileSums are the sums of a tile's units in one row.
type tileSums struct {
	lanes packed
	load  uint32 // the total of the inputs that are in the lanes
	whole [len(packed{}) * lanes]int32
}

// add adds the terms of a run, whose inputs add up to total or less.
func (s *tileSums) add(weights weighting, terms []term, total uint32) {
	const fitting = laneRoom / top // terms
	for ; total > laneRoom && len(terms) > fitting; terms = terms[fitting:] {
		s.add(weights, terms[:fitting], laneRoom)
	}
	if s.load+total > laneRoom {
		s.unpack()
	}
	s.load += total
	whole := len(terms) &^ 3
	s.lanes.add(weights, terms[:whole])
	for _, t := range terms[whole:] {
		for i, word := range weights.of(t) {
			s.lanes[i] += int64(t.input) * word
		}
	}
}

// add takes four terms at a time. It is written out since the compiler unrolls no loop.
func (p *packed) add(weights weighting, terms []term) {
	for i := 0; i < len(terms)-3; i += 4 {
		t := (*[4]term)(unsafe.Pointer(&terms[i]))
		a, b, c, d := int64(t[0].input), int64(t[1].input), int64(t[2].input), int64(t[3].input)
		u, v, w, x := weights.of(t[0]), weights.of(t[1]), weights.of(t[2]), weights.of(t[3])
		p[0] += a*u[0] + b*v[0] + c*w[0] + d*x[0]
		p[1] += a*u[1] + b*v[1] + c*w[1] + d*x[1]
		p[2] += a*u[2] + b*v[2] + c*w[2] + d*x[2]
		p[3] += a*u[3] + b*v[3] + c*w[3] + d*x[3]
		p[4] += a*u[4] + b*v[4] + c*w[4] + d*x[4]
		p[5] += a*u[5] + b*v[5] + c*w[5] + d*x[5]
		p[6] += a*u[6] + b*v[6] + c*w[6] + d*x[6]
		p[7] += a*u[7] + b*v[7] + c*w[7] + d*x[7]
		p[8] += a*u[8] + b*v[8] + c*w[8] + d*x[8]
		p[9] += a*u[9] + b*v[9] + c*w[9] + d*x[9]
		p[10] += a*u[10] + b*v[10] + c*w[10] + d*x[10]
	}
}

func (s *tileSums) unpack() {
	const half, mask = 1 << (laneBits - 1), 1<<laneBits - 1
	for i, word := range &s.lanes {
		word += half | half<<laneBits | half<<(2*laneBits) // so that no lane borrows from the next
		s.whole[lanes*i] += int32(word&mask) - half
		s.whole[lanes*i+1] += int32(word>>laneBits&mask) - half
		s.whole[lanes*i+2] += int32(word>>(2*laneBits)) - half
	}
	s.lanes, s.load = packed{}, 0
}

func (s *tileSums) scale(dst, steps, biases []float32, step float32) {
	s.unpack()
	dst, steps, biases = dst[:TileUnits], steps[:TileUnits], biases[:TileUnits]
	for i := range dst {
		dst[i] = float32(float32(s.whole[i])*(step*steps[i])) + biases[i]
	}
}
