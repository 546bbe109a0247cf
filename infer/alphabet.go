package infer

import (
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/sample"
)

// An Alphabet numbers symbols from 0 in the order in which they are added. The
// zero value is empty.
type Alphabet struct {
	symbols []string
	// Numbers are stored plus one, so that a missing symbol reads as Unknown.
	oneByte [256]int32
	longer  map[string]int32
}

// Unknown is the number of every symbol that is not in the alphabet.
const Unknown = -1

// NewAlphabet returns the alphabet of the given symbols.
func NewAlphabet(symbols ...string) *Alphabet {
	a := new(Alphabet)
	for _, symbol := range symbols {
		a.Add(symbol)
	}
	return a
}

// Symbols returns the symbols by number. The caller must not change them.
func (a *Alphabet) Symbols() []string { return a.symbols }

// Clone returns a copy that can grow without changing a.
func (a *Alphabet) Clone() *Alphabet {
	return &Alphabet{slices.Clone(a.symbols), a.oneByte, maps.Clone(a.longer)}
}

// Number returns the number of a symbol, or [Unknown].
func (a *Alphabet) Number(symbol string) int32 {
	if len(symbol) == 1 {
		return a.oneByte[symbol[0]] - 1
	}
	return a.longer[symbol] - 1
}

// Add returns the number of a symbol, giving it the next one if it is new.
func (a *Alphabet) Add(symbol string) int32 {
	if number := a.Number(symbol); number != Unknown {
		return number
	}
	a.symbols = append(a.symbols, symbol)
	count := int32(len(a.symbols))
	if len(symbol) == 1 {
		a.oneByte[symbol[0]] = count
	} else {
		if a.longer == nil {
			a.longer = map[string]int32{}
		}
		a.longer[symbol] = count
	}
	return count - 1
}

// AddAll adds every symbol of s.
func (a *Alphabet) AddAll(s sample.String) {
	for symbol := range s.All() {
		a.Add(string(symbol))
	}
}

// Encode appends the number of each symbol of s to dst.
func (a *Alphabet) Encode(dst []int32, s sample.String) []int32 {
	for symbol := range s.All() {
		dst = append(dst, a.Number(string(symbol)))
	}
	return dst
}
