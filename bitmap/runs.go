package bitmap

import (
	"iter"
	"math/bits"
)

// Runs yields, from the left, where each run of ink in row y starts and where the
// paper after it does. The row must be within the picture.
func (b *Bitmap) Runs(y int) iter.Seq2[int, int] {
	row := b.Row(y)
	return func(yield func(start, end int) bool) {
		start, carry := 0, uint64(0)
		for i, word := range row {
			for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
				if x := 64*i + bits.TrailingZeros64(edges); word&edges&-edges != 0 {
					start = x
				} else if !yield(start, x) {
					return
				}
			}
			carry = word >> 63
		}
		if carry != 0 {
			yield(start, 64*len(row))
		}
	}
}

// FillRun inks row y from start up to end, as far as that lies within the picture.
func (b *Bitmap) FillRun(y, start, end int) {
	if uint(y) >= uint(b.Height) {
		return
	}
	for x, end := max(start, 0), min(end, b.Width); x < end; x = x&^63 + 64 {
		b.Words[y*b.Stride+x>>6] |= (1<<uint(end-x) - 1) << (x & 63)
	}
}

// ClearRun is [Bitmap.FillRun] with paper.
func (b *Bitmap) ClearRun(y, start, end int) {
	if uint(y) >= uint(b.Height) {
		return
	}
	for x, end := max(start, 0), min(end, b.Width); x < end; x = x&^63 + 64 {
		b.Words[y*b.Stride+x>>6] &^= (1<<uint(end-x) - 1) << (x & 63)
	}
}

// CountRun counts the ink in row y from start up to end. Outside the picture is paper.
func (b *Bitmap) CountRun(y, start, end int) (count int) {
	if uint(y) >= uint(b.Height) {
		return 0
	}
	for x, end := max(start, 0), min(end, b.Width); x < end; x = x&^63 + 64 {
		count += bits.OnesCount64(b.Words[y*b.Stride+x>>6] >> (x & 63) & (1<<uint(end-x) - 1))
	}
	return count
}
