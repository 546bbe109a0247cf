package trellis

import "github.com/glyphgram/glyphgram/internal/swar"

// portable takes a batch in rows of two machine words, and a single word a cell at a time
// unless it suits a [bitTable].
var portable = kernelSet{
	batch:  []*format{packed[uint8](8, 1<<2), packed[uint16](16, 1<<12), packed[uint32](32, wideCeiling)},
	single: []*format{scalar},
}

var scalar = &format{bits: 32, lanes: 1, striped: true, ceiling: wideCeiling, loops: loops{forward, settle, settle}}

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

// A row of a packed format has two words, so that the processor has work while it
// waits for one.
type row = [2]uint64

// packed returns the format whose cells are lanes of a word. They cannot saturate,
// so there is room between the ceiling and the top bit to add the cost of an arc.
func packed[L swar.Lane](bits int, room uint32) *format {
	return &format{
		bits: bits, lanes: 128 / bits, ceiling: 1<<(bits-1) - room, room: room,
		loops: loops{forwardPacked[L], loopPacked[L], settlePacked[L]},
	}
}

func forwardPacked[L swar.Lane](cells, gains []uint32, stride int, rules []rule, steps []step) {
	column := func(all []uint32, i int32) []row { return swar.View[row](all[int(i)*stride:][:stride]) }
	for _, s := range steps {
		r := rules[s.rule]
		src, dst := column(cells, s.src), column(cells, s.dst)
		substitute, insert := swar.Repeat(L(r.substitute+s.weight)), swar.Repeat(L(r.insert+s.weight))
		old := column(cells, s.old)
		if s.old == blankColumn {
			old = old[:1] // its first row is the least
		}
		takeArc[L](dst, src, old, column(gains, r.gains), substitute, insert)
	}
}

func takeArc[L swar.Lane](dst, src, old, gain []row, substitute, insert uint64) {
	dst, gain = dst[:len(src)], gain[:len(src)]
	above0, above1 := src[0][0], src[0][1]
	least0, least1 := swar.Min[L](old[0][0], above0+insert), swar.Min[L](old[0][1], above1+insert)
	dst[0][0], dst[0][1] = least0, least1
	for i := 1; i < len(src); i++ {
		read0, read1 := above0+substitute-gain[i][0], above1+substitute-gain[i][1]
		above0, above1 = src[i][0], src[i][1]
		cost0, cost1 := swar.Min[L](read0, above0+insert), swar.Min[L](read1, above1+insert)
		if i < len(old) {
			cost0, cost1 = swar.Min[L](cost0, old[i][0]), swar.Min[L](cost1, old[i][1])
		}
		least0, least1 = swar.Min[L](least0, cost0), swar.Min[L](least1, cost1)
		dst[i][0], dst[i][1] = least0, least1
	}
}

// loopPacked lets each row fall from the one above by what the loop gains there.
func loopPacked[L swar.Lane](cells, gains []uint32, stride int, rules []rule, steps []step) {
	for _, s := range steps {
		r := rules[s.rule]
		dst, gain := swar.View[uint64](cells[int(s.dst)*stride:][:stride]), swar.View[uint64](gains[int(r.gains)*stride:][:stride])
		substitute := swar.Repeat(L(r.substitute + s.weight))
		for i := len(row{}); i < len(dst); i++ {
			dst[i] = swar.Min[L](dst[i], dst[i-len(row{})]-swar.Excess[L](gain[i], substitute))
		}
	}
}

func settlePacked[L swar.Lane](cells, gains []uint32, stride int, rules []rule, steps []step) {
	rows, gainRows, height := swar.View[row](cells), swar.View[row](gains), len(swar.View[row](cells[:stride]))
	for i := range height {
		if i > 0 {
			for _, s := range steps {
				r, at := &rules[s.rule], int(s.dst)*height+i
				src, gain, above, dst := &rows[int(s.src)*height+i-1], &gainRows[int(r.gains)*height+i], &rows[at-1], &rows[at]
				substitute := swar.Repeat(L(r.substitute + s.weight))
				dst[0] = swar.Min[L](dst[0], swar.Min[L](above[0], src[0]+substitute-gain[0]))
				dst[1] = swar.Min[L](dst[1], swar.Min[L](above[1], src[1]+substitute-gain[1]))
			}
		}
		for changed := true; changed; {
			var falls uint64
			for _, s := range steps {
				src, dst, insert := &rows[int(s.src)*height+i], &rows[int(s.dst)*height+i], swar.Repeat(L(rules[s.rule].insert+s.weight))
				fall0, fall1 := swar.Excess[L](dst[0], src[0]+insert), swar.Excess[L](dst[1], src[1]+insert)
				dst[0], dst[1], falls = dst[0]-fall0, dst[1]-fall1, falls|fall0|fall1
			}
			changed = falls != 0
		}
	}
}
