package trellis

import (
	"errors"
	"fmt"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// ErrEmptyLanguage is the error for a plan with no path to the end.
var ErrEmptyLanguage = errors.New("the automaton accepts no string")

// CheckLength refuses a string of more than [MaxLength] symbols.
func CheckLength(s sample.String) error {
	if len(s.Text) > MaxLength && s.Len() > MaxLength {
		return fmt.Errorf("the string has %d symbols, and the limit for edit distance is %d", s.Len(), MaxLength)
	}
	return nil
}

// A Batch holds strings as words, and the working memory for measuring them.
type Batch struct {
	Words [][]int32
	meter Meter
	least []uint32
}

// Add appends a string to the words, reusing the memory of an earlier one.
func (b *Batch) Add(alphabet *infer.Alphabet, s sample.String) {
	var word []int32
	if n := len(b.Words); n < cap(b.Words) {
		word = b.Words[:n+1][n][:0]
	}
	b.Words = append(b.Words, alphabet.Encode(word, s))
}

// Measure returns the least costs of the first word, then of the second, and so on.
func (b *Batch) Measure(costs *Costs, plans ...*Plan) []uint32 {
	n := len(b.Words) * len(plans)
	b.least = slices.Grow(b.least[:0], n)[:n]
	b.meter.Measure(plans, costs, b.Words, b.least)
	return b.least
}

// Levenshtein returns the costs by which every edit counts 1.
func Levenshtein(alphabet *infer.Alphabet) *Costs {
	return Uniform(len(alphabet.Symbols()), 1, 1)
}

// FewestSubstitutions returns costs that rank paths by their edits and then by
// their substitutions, of which the best path has no more than most.
func FewestSubstitutions(alphabet *infer.Alphabet, most int) *Costs {
	edit := uint32(most + 1)
	return Uniform(len(alphabet.Symbols()), edit, edit+1)
}

// Nearest returns the string along a cheapest path for s, and the edits that lead
// there. Price turns the cost of an edit into the caller's unit.
func (p *Plan) Nearest(costs *Costs, alphabet *infer.Alphabet, s sample.String, price func(uint32) float64) (sample.String, []infer.Edit, error) {
	moves := new(Aligner).Align(p, costs, alphabet.Encode(nil, s))
	if moves == nil {
		return sample.String{}, nil, ErrEmptyLanguage
	}
	ops := map[Op]infer.Op{Substitute: infer.Substitute, Insert: infer.Insert, Delete: infer.Delete}
	var nearest []string
	var edits []infer.Edit
	for _, move := range moves {
		text := ""
		if move.Symbol != None {
			text = alphabet.Symbols()[move.Symbol]
			nearest = append(nearest, text)
		}
		if op, ok := ops[move.Op]; ok {
			edits = append(edits, infer.Edit{Op: op, At: move.At, Text: text, Cost: price(move.Cost)})
		}
	}
	return sample.Words(nearest...), edits, nil
}
