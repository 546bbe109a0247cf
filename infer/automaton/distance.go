package automaton

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/sample"
)

// MaxLength is the most symbols in a string that is measured or learned from. It
// keeps every cost within 32 bits.
const MaxLength = trellis.MaxLength

// ErrEmptyLanguage is the error for a distance to an automaton that accepts nothing.
var ErrEmptyLanguage = errors.New("the automaton accepts no string")

func checkLength(s sample.String) error {
	if len(s.Text) > MaxLength && s.Len() > MaxLength {
		return fmt.Errorf("the string has %d symbols, and the limit for edit distance is %d", s.Len(), MaxLength)
	}
	return nil
}

func checkSample(s *sample.Sample) error {
	if s.IsTree() {
		return infer.ErrWantString
	}
	return checkLength(s.String)
}

// A batch is the working memory for measuring strings.
type batch struct {
	meter  trellis.Meter
	search search
	words  [][]int32
	least  []uint32
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// add appends a string to the words, reusing the memory of an earlier one.
func (b *batch) add(alphabet *infer.Alphabet, s sample.String) {
	var word []int32
	if n := len(b.words); n < cap(b.words) {
		word = b.words[:n+1][n][:0]
	}
	b.words = append(b.words, alphabet.Encode(word, s))
}

// measure returns the least costs of the first word, then of the second, and so on.
func (b *batch) measure(costs *trellis.Costs, plans ...*trellis.Plan) []uint32 {
	n := len(b.words) * len(plans)
	b.least = slices.Grow(b.least[:0], n)[:n]
	b.meter.Measure(plans, costs, b.words, b.least)
	return b.least
}

// Distances returns the Levenshtein distance from each string to the language:
// the fewest insertions, deletions and substitutions that make it accepted.
func (a *Automaton) Distances(strings ...sample.String) ([]int, error) {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	b.words = b.words[:0]
	for _, s := range strings {
		if err := checkLength(s); err != nil {
			return nil, err
		}
		b.add(a.alphabet, s)
	}
	var least []uint32
	if a.suitsSearch(b.words) {
		for _, word := range b.words {
			least = append(least, b.search.distance(a, word))
		}
	} else {
		least = b.measure(levenshtein(a.alphabet), a.plan())
	}
	distances := make([]int, len(strings))
	for i, cost := range least {
		if cost == trellis.Unreachable {
			return nil, ErrEmptyLanguage
		}
		distances[i] = int(cost)
	}
	return distances, nil
}

// Nearest returns a string of the language at the least distance from s, and the
// edits that lead there, with as few substitutions among them as can be.
func (a *Automaton) Nearest(s sample.String) (sample.String, []infer.Edit, error) {
	if err := checkLength(s); err != nil {
		return sample.String{}, nil, err
	}
	costs := fewestSubstitutions(a.alphabet, s.Len())
	return a.align(a.newPlan(false), costs, s, func(uint32) float64 { return 1 })
}

// align follows a cheapest path. Price turns the cost of an edit into the caller's unit.
func (a *Automaton) align(plan *trellis.Plan, costs *trellis.Costs, s sample.String, price func(uint32) float64) (sample.String, []infer.Edit, error) {
	moves := new(trellis.Aligner).Align(plan, costs, a.alphabet.Encode(nil, s))
	if moves == nil {
		return sample.String{}, nil, ErrEmptyLanguage
	}
	ops := map[trellis.Op]infer.Op{trellis.Substitute: infer.Substitute, trellis.Insert: infer.Insert, trellis.Delete: infer.Delete}
	var nearest []string
	var edits []infer.Edit
	for _, move := range moves {
		text := ""
		if move.Symbol != trellis.None {
			text = a.alphabet.Symbols()[move.Symbol]
			nearest = append(nearest, text)
		}
		if op, ok := ops[move.Op]; ok {
			edits = append(edits, infer.Edit{Op: op, At: move.At, Text: text, Cost: price(move.Cost)})
		}
	}
	return sample.Words(nearest...), edits, nil
}

func levenshtein(alphabet *infer.Alphabet) *trellis.Costs {
	return trellis.Uniform(len(alphabet.Symbols()), 1, 1)
}

// fewestSubstitutions returns costs that rank paths by their edits and then by
// their substitutions, of which the best path has no more than most.
func fewestSubstitutions(alphabet *infer.Alphabet, most int) *trellis.Costs {
	edit := uint32(most + 1)
	return trellis.Uniform(len(alphabet.Symbols()), edit, edit+1)
}
