// Package kernel chooses among the forms of an inner loop: a portable one in Go,
// and others in assembly, all of which give the same bits.
//
// A package declares its kernel beside the portable form, adds the other forms in
// a file for their architecture, and calls the best:
//
//	var sum = kernel.New(sumPortable)
//	func init() { sum.Add(kernel.AVX2, sumAVX2) }
//	total := sum.Best(row)
//
// The build tag purego leaves the portable forms alone in use.
package kernel

import (
	"iter"

	"golang.org/x/sys/cpu"
)

// A Set is a set of instructions. Of those that one processor has, the greater is the faster.
type Set int

// The sets for which there are kernels.
const (
	Portable Set = iota
	NEON
	DotProd // NEON with dot products of bytes
	AVX2    // with BMI1
	AVX512  // F, BW, DQ and VL
	VNNI    // AVX-512 with dot products of bytes
)

func (s Set) String() string {
	return [...]string{"portable", "NEON", "NEON DotProd", "AVX2", "AVX-512", "AVX-512 VNNI"}[s]
}

// Available reports whether the processor has the set.
func (s Set) Available() bool {
	switch x86 := &cpu.X86; s {
	case NEON:
		return cpu.ARM64.HasASIMD
	case DotProd:
		return cpu.ARM64.HasASIMDDP
	case AVX2:
		return x86.HasAVX2 && x86.HasBMI1
	case AVX512:
		return AVX2.Available() && x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ && x86.HasAVX512VL
	case VNNI:
		return AVX512.Available() && x86.HasAVX512VNNI
	}
	return true
}

// A Kernel holds the forms of a function, or of a struct of functions that belong together.
type Kernel[F any] struct {
	// Best is the fastest form that the processor can run.
	Best F
	// Portable is the form in Go.
	Portable F

	forms [VNNI + 1]*F
}

// New returns a kernel that has only its portable form.
func New[F any](portable F) *Kernel[F] {
	k := &Kernel[F]{Portable: portable}
	k.Add(Portable, portable)
	return k
}

// Add adds a form, if the processor can run it. Only init functions may call it.
func (k *Kernel[F]) Add(set Set, form F) {
	if set.Available() {
		k.forms[set] = &form
	}
	for _, faster := range k.All() {
		k.Best = faster
	}
}

// All yields the forms that the processor can run, from the portable one to the
// best, so that tests can compare them.
func (k *Kernel[F]) All() iter.Seq2[Set, F] {
	return func(yield func(Set, F) bool) {
		for set, form := range k.forms {
			if form != nil && !yield(Set(set), *form) {
				return
			}
		}
	}
}
