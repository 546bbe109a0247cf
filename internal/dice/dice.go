// Package dice draws the random numbers of distortions, quickly and with the same
// bits on every processor.
package dice

import (
	"math/rand/v2"

	"github.com/glyphgram/glyphgram/internal/exact"
)

// Dice serve one goroutine.
type Dice struct{ source rand.PCG }

// Seed makes what follows depend only on seed.
func (d *Dice) Seed(seed uint64) { d.source.Seed(seed, seed*0x9e3779b97f4a7c15) }

// Uint64 returns 64 random bits.
func (d *Dice) Uint64() uint64 { return d.source.Uint64() }

// Uniform returns a number from 0 to below 1.
func (d *Dice) Uniform() float32 { return float32(float32(d.Uint64()>>40) / (1 << 24)) }

// From returns a number from low to high.
func (d *Dice) From(low, high float32) float32 { return low + float32((high-low)*d.Uniform()) }

// Factor returns a number from low to high whose logarithm is uniform.
func (d *Dice) Factor(low, high float32) float32 {
	return float32(low * float32(exact.Pow(float64(high/low), float64(d.Uniform()))))
}

// Between returns a whole number from low to high, both included.
func (d *Dice) Between(low, high int) int { return low + int(d.Uint64()%uint64(high-low+1)) }

// Chance is true for the given share of calls.
func (d *Dice) Chance(share float32) bool { return d.Uniform() < share }

// Normal returns a number about 0 with the given standard deviation, and never
// beyond 3.5 of them: the sum of four uniform ones.
func (d *Dice) Normal(spread float32) float32 {
	const unitRange = 1.732 // the half range of a uniform number whose standard deviation is 1
	bits := d.Uint64()
	sum := int(bits&0xffff + bits>>16&0xffff + bits>>32&0xffff + bits>>48)
	return float32(spread * (float32(sum-2*0xffff) * (unitRange / 0xffff)))
}

// Pick returns one of the choices.
func Pick[T any](d *Dice, choices ...T) T { return choices[d.Between(0, len(choices)-1)] }
