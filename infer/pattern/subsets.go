package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
)

// A builder makes each state of the set of instructions that wait for a character.
type builder struct {
	program *syntax.Prog
	work    int
	seen    []int // for each instruction, the last closure that met it
	closure int
}

func newBuilder(program *syntax.Prog) *builder {
	return &builder{program: program, seen: make([]int, len(program.Inst))}
}

const (
	atStart = syntax.EmptyBeginText | syntax.EmptyBeginLine
	atEnd   = syntax.EmptyEndText | syntax.EmptyEndLine
)

func (b *builder) determinise(labels []string) (*Automaton, error) {
	a := &Automaton{classes: len(labels)}
	sets := [][]uint32{b.close([]uint32{uint32(b.program.Start)}, atStart)}
	states := map[string]State{"": Dead}
	for s := 0; s < len(sets); s++ {
		ends := b.close(slices.Clone(sets[s]), atEnd)
		a.accepting = append(a.accepting, slices.ContainsFunc(ends, func(pc uint32) bool { return b.program.Inst[pc].Op == syntax.InstMatch }))
		for _, label := range labels {
			set := sets[s]
			for _, r := range label {
				set = b.step(set, r)
			}
			if b.work > maxWork {
				return nil, errTooLarge
			}
			key, _ := binary.Append(nil, binary.LittleEndian, set) // fails only for a type without a size
			state, known := states[string(key)]
			if !known {
				state = State(len(sets))
				states[string(key)], sets = state, append(sets, set)
			}
			a.next = append(a.next, state)
		}
	}
	return a, nil
}

func (b *builder) step(set []uint32, r rune) []uint32 {
	var next []uint32
	for _, pc := range set {
		if inst := &b.program.Inst[pc]; matches(inst, r) {
			next = append(next, inst.Out)
		}
	}
	b.work += 1 + len(set)
	return b.close(next, 0)
}

func matches(inst *syntax.Inst, r rune) bool { return len(inst.Rune) > 0 && inst.MatchRune(r) }

// close follows the moves that read nothing, from a stack that it uses up. An
// anchor that does not hold at this place waits in the set, since the text may end here.
func (b *builder) close(stack []uint32, place syntax.EmptyOp) (set []uint32) {
	for b.closure++; len(stack) > 0; b.work++ {
		pc := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; b.seen[pc] == b.closure {
			continue
		}
		b.seen[pc] = b.closure
		switch inst := &b.program.Inst[pc]; {
		case inst.Op == syntax.InstAlt || inst.Op == syntax.InstAltMatch:
			stack = append(stack, inst.Out, inst.Arg)
		case inst.Op == syntax.InstCapture || inst.Op == syntax.InstNop,
			inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&^place == 0:
			stack = append(stack, inst.Out)
		case inst.Op != syntax.InstFail:
			set = append(set, pc)
		}
	}
	slices.Sort(set)
	return set
}
