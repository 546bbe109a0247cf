package trellis

// A rule holds what the arcs with one symbol share. The assembly kernels know
// this layout.
type rule struct {
	gains              int32 // a column of the gains
	substitute, insert uint32
}

// A kernel takes steps on columns of stride words, whose rows are vectors of
// cells. Either each lane has a word of its own, or the kernel is striped: one
// word is cut into a piece for each lane, and a lane's first row repeats the
// last row of the lane before. That row is known last, so it is not passed on to
// the rows below: a cell stands for the lesser of itself and its lane's first.
type kernel struct {
	bits, lanes int
	striped     bool
	// ceiling stands for every cost that is too great for a cell.
	ceiling uint32
	// forward takes each step once, and settle takes the steps of cycles until
	// nothing changes. Loop does as settle does, for cycles of one arc.
	forward, loop, settle func(cells, gains []uint32, stride int, rules []rule, steps []step)
}

// wideCeiling leaves room to add to a 32-bit cell without overflow.
const wideCeiling = 1 << 30

// A kernelSet lists kernels from the fastest to the widest.
type kernelSet struct {
	// batch kernels give each lane a word.
	batch []*kernel
	// single kernels take one word.
	single []*kernel
}

var portable = kernelSet{single: []*kernel{{32, 1, true, wideCeiling, forward, settle, settle}}}

// suits reports whether cells leave fair room above a margin, as [table.cost]
// defines it.
func (k *kernel) suits(margin uint32) bool { return margin < k.ceiling/3*2 }

func forward(cells, gains []uint32, stride int, rules []rule, steps []step) {
	column := func(all []uint32, i int32) []uint32 { return all[int(i)*stride:][:stride] }
	for _, s := range steps {
		r := rules[s.rule]
		src, old, dst, gain := column(cells, s.src), column(cells, s.old), column(cells, s.dst), column(gains, r.gains)
		substitute, insert := r.substitute+s.weight, r.insert+s.weight
		above, least := uint32(wideCeiling), uint32(wideCeiling)
		for i, from := range src {
			least = min(least, min(old[i], from+insert, above+substitute-gain[i]))
			dst[i], above = least, from
		}
	}
}

func settle(cells, gains []uint32, stride int, rules []rule, steps []step) {
	for i := range stride {
		if i > 0 {
			for _, s := range steps {
				r := rules[s.rule]
				src, dst := int(s.src)*stride+i, int(s.dst)*stride+i
				read := cells[src-1] + r.substitute + s.weight - gains[int(r.gains)*stride+i]
				cells[dst] = min(cells[dst], cells[dst-1], read)
			}
		}
		for changed := true; changed; {
			changed = false
			for _, s := range steps {
				cost, dst := cells[int(s.src)*stride+i]+rules[s.rule].insert+s.weight, &cells[int(s.dst)*stride+i]
				if cost < *dst {
					*dst, changed = cost, true
				}
			}
		}
	}
}
