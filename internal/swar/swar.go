// Package swar does arithmetic on several numbers within a 64-bit word, as the
// portable kernels do in place of vector instructions. The top bit of each lane
// must be clear, since comparisons borrow from it.
package swar

import (
	"math"
	"unsafe"
)

// A Lane is the type of the numbers in a word.
type Lane interface{ uint8 | uint16 | uint32 }

// View returns the memory of s, which must be aligned, as words or arrays of them.
func View[W, T any](s []T) []W {
	var word W
	return unsafe.Slice((*W)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0])/unsafe.Sizeof(word))
}

// Repeat returns a word with n in every lane.
func Repeat[L Lane](n L) uint64 { return math.MaxUint64 / uint64(^L(0)) * uint64(n) }

// Excess returns by how much each lane of a exceeds that of b, or zero.
func Excess[L Lane](a, b uint64) uint64 {
	top := 8*unsafe.Sizeof(L(0)) - 1
	tops := math.MaxUint64 / uint64(^L(0)) << top
	difference := a + tops - b
	greater := difference & tops
	return difference & (greater - greater>>top)
}

// Min returns the lesser in each lane.
func Min[L Lane](a, b uint64) uint64 { return a - Excess[L](a, b) }

// Max returns the greater in each lane.
func Max[L Lane](a, b uint64) uint64 { return b + Excess[L](a, b) }
