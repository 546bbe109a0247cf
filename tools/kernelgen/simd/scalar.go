package simd

import (
	"fmt"
	"math/bits"
)

// An Int is a general register.
type Int struct{ *register }

func (r *register) uses() []*register { return []*register{r} }

func (i Int) String() string { return generalRegisters[i.set.architecture][i.number] }

func (f *Func) newInt() Int { return Int{&register{set: f.Set}} }

// A Mem is the address Base + Index<<Shift + Offset. It need not have an index.
type Mem struct {
	Base, Index   Int
	Shift, Offset int
}

// At returns the address that lies some bytes after the one in i.
func (i Int) At(offset int) Mem { return Mem{Base: i, Offset: offset} }

// Element returns the address of an element, whose size is 1, 2, 4 or 8 bytes.
func (i Int) Element(index Int, size uint) Mem { return Mem{i, index, bits.TrailingZeros(size), 0} }

// At returns the address that lies some bytes after m.
func (m Mem) At(offset int) Mem {
	m.Offset += offset
	return m
}

func (m Mem) indexed() bool { return m.Index.register != nil }

func (m Mem) uses() []*register {
	if m.indexed() {
		return []*register{m.Base.register, m.Index.register}
	}
	return m.Base.uses()
}

func (m Mem) String() string {
	if m.indexed() {
		return fmt.Sprintf("%d(%v)(%v*%d)", m.Offset, m.Base, m.Index, 1<<m.Shift)
	}
	return fmt.Sprintf("%d(%v)", m.Offset, m.Base)
}

// reachable returns m in a form that a load or a store can take.
func (f *Func) reachable(m Mem) Mem {
	if f.Set != NEON || !m.indexed() {
		return m
	}
	sum := f.newInt()
	f.Emit("ADD %v<<%d, %v, %v", m.Index, m.Shift, m.Base, sum)
	return sum.At(m.Offset)
}

// Param loads an int or a pointer.
func (f *Func) Param(name string) Int {
	i := f.newInt()
	f.Emit(f.either("MOVQ", "MOVD")+" %s+%d(FP), %v", name, f.offsets[name], i)
	return i
}

// Base loads the address of a slice's first element.
func (f *Func) Base(slice string) Int { return f.Param(slice + "_base") }

// Len loads the length of a slice.
func (f *Func) Len(slice string) Int { return f.Param(slice + "_len") }

// Constant loads a number.
func (f *Func) Constant(n int) Int {
	i := f.newInt()
	f.Emit(f.either("MOVQ", "MOVD")+" $%d, %v", n, i)
	return i
}

// Int32 loads an int32.
func (f *Func) Int32(m Mem) Int {
	i := f.newInt()
	f.Emit(f.either("MOVLQSX", "MOVW")+" %v, %v", f.reachable(m), i)
	return i
}

// Address returns the address m itself.
func (f *Func) Address(m Mem) Int {
	i := f.newInt()
	f.Point(i, m)
	return i
}

// Point sets i to the address m.
func (f *Func) Point(i Int, m Mem) {
	switch {
	case f.Set != NEON:
		f.Emit("LEAQ %v, %v", m, i)
	case m.indexed() && m.Offset == 0:
		f.Emit("ADD %v<<%d, %v, %v", m.Index, m.Shift, m.Base, i)
	default:
		f.Emit("ADD $%d, %v, %v", m.Offset, f.reachable(m).Base, i)
	}
}

// Times multiplies i by a factor, in place, and returns it.
func (f *Func) Times(i, factor Int) Int {
	f.Emit(f.either("IMULQ", "MUL")+" %v, %v", factor, i)
	return i
}

// Scale multiplies i by a constant, in place, and returns it.
func (f *Func) Scale(i Int, factor uint) Int {
	switch {
	case bits.OnesCount(factor) == 1:
		f.Emit(f.either("SHLQ", "LSL")+" $%d, %v", bits.TrailingZeros(factor), i)
	case f.Set == NEON:
		f.Times(i, f.Constant(int(factor)))
	default:
		f.Emit("IMUL3Q $%d, %v, %[2]v", factor, i)
	}
	return i
}

// For runs body, at least once, with a counter that goes from first to below limit.
func (f *Func) For(first int, limit Int, step int, body func(counter Int)) {
	counter := f.Constant(first)
	top := f.Label()
	body(counter)
	f.Point(counter, counter.At(step))
	f.Emit(f.either("CMPQ %v, %v", "CMP %[2]v, %[1]v"), counter, limit)
	f.jumpBack("JLT", "BLT", top)
}

// Repeat runs body as long as left, from which it takes step each time, is positive.
func (f *Func) Repeat(left Int, step int, body func()) {
	f.If(left, func() {
		top := f.Label()
		body()
		f.Emit(f.either("SUBQ", "SUBS")+" $%d, %v", step, left)
		f.jumpBack("JGT", "BGT", top)
	})
}

// Each runs body on each element of a slice, given the size of one.
func (f *Func) Each(slice string, size int, body func(element Int)) {
	element := f.Base(slice)
	f.Repeat(f.Len(slice), 1, func() {
		body(element)
		f.Point(element, element.At(size))
	})
}

// If runs body unless i is zero.
func (f *Func) If(i Int, body func()) {
	end := fmt.Sprint("skip", len(f.lines))
	f.Emit(f.either("TESTQ %v, %[1]v\n\tJEQ %s", "CBZ %v, %s"), i, end)
	body()
	f.lines = append(f.lines, line{format: end + ":"})
}
