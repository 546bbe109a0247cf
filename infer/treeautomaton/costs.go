package treeautomaton

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
)

const (
	// Costs are rounded to thousandths, so that sums are exact and ties are true ties.
	costResolution = 1000
	// MaxCost is the highest cost of one operation; it keeps sums within 32 bits.
	MaxCost = 1000
	// MaxTableLabels is the most labels in a [Table], which is held as a square.
	MaxTableLabels = 256
)

// A Table gives the costs of some substitutions. It need not be symmetric.
type Table map[Pair]float64

// A Pair is a leaf of a tree, and the automaton's symbol that it stands for.
type Pair struct{ Leaf, Symbol string }

// Pairs returns the table's keys, sorted.
func (t Table) Pairs() []Pair {
	return slices.SortedFunc(maps.Keys(t), func(a, b Pair) int {
		return cmp.Or(cmp.Compare(a.Leaf, b.Leaf), cmp.Compare(a.Symbol, b.Symbol))
	})
}

// Costs prices the operations that take a tree into a language. Each cost is
// between 0 and [MaxCost], and is rounded to a thousandth.
type Costs struct {
	// A subtree is deleted or inserted for the sum over its leaves and inner
	// nodes. InsertInner must not be 0.
	DeleteLeaf, DeleteInner float64
	InsertLeaf, InsertInner float64
	// Match and Mismatch are the costs of a leaf for an equal and for another
	// symbol, where Substitutions does not list the pair.
	Match, Mismatch float64
	Substitutions   Table
	// Rules holds the cost of each use of a rule, by its number. Rules past its
	// end are free.
	Rules []float64
}

// UnitCosts returns the paper's costs: 1 for each node deleted, inserted or
// substituted, but for the substitutions in the table, which may be nil.
func UnitCosts(substitutions Table) Costs {
	return Costs{DeleteLeaf: 1, DeleteInner: 1, InsertLeaf: 1, InsertInner: 1, Mismatch: 1, Substitutions: substitutions}
}

// prices are [Costs] as whole multiples of the largest unit that divides them
// all, which lets most trees be matched in 16 bits.
type prices struct {
	unit                    int64 // in thousandths
	deleteLeaf, deleteInner int64
	insertLeaf, insertInner int64
	match, mismatch         int64
	rules                   []int64
	// labels numbers the table's labels first, then the automaton's.
	labels infer.Alphabet
	side   int32   // the number of labels in the table
	table  []int64 // by leaf, then symbol
}

func newPrices(c Costs) (*prices, error) {
	p := new(prices)
	all := []float64{c.DeleteLeaf, c.DeleteInner, c.InsertLeaf, c.InsertInner, c.Match, c.Mismatch}
	pairs := c.Substitutions.Pairs()
	for _, pair := range pairs {
		p.labels.Add(pair.Leaf)
		p.labels.Add(pair.Symbol)
		all = append(all, c.Substitutions[pair])
	}
	side := int32(len(p.labels.Symbols()))
	if side > MaxTableLabels {
		return nil, fmt.Errorf("the substitution table has %d labels, over the limit of %d", side, MaxTableLabels)
	}
	for _, cost := range append(all, c.Rules...) {
		if !(cost >= 0 && cost <= MaxCost) {
			return nil, fmt.Errorf("the cost %v is not between 0 and %d", cost, MaxCost)
		}
		for rest := thousandths(cost); rest != 0; { // Euclid's algorithm
			p.unit, rest = rest, p.unit%rest
		}
	}
	if thousandths(c.InsertInner) == 0 {
		return nil, fmt.Errorf("inserting an inner node costs %v, but must cost at least 0.001", c.InsertInner)
	}

	units := func(cost float64) int64 { return thousandths(cost) / p.unit }
	p.deleteLeaf, p.deleteInner = units(c.DeleteLeaf), units(c.DeleteInner)
	p.insertLeaf, p.insertInner = units(c.InsertLeaf), units(c.InsertInner)
	p.match, p.mismatch = units(c.Match), units(c.Mismatch)
	for _, cost := range c.Rules {
		p.rules = append(p.rules, units(cost))
	}
	for i := range side * side {
		p.table = append(p.table, p.substitute(i/side, i%side))
	}
	p.side = side
	for _, pair := range pairs {
		p.table[p.labels.Number(pair.Leaf)*side+p.labels.Number(pair.Symbol)] = units(c.Substitutions[pair])
	}
	return p, nil
}

func thousandths(cost float64) int64 { return int64(math.Round(cost * costResolution)) }

// cost converts units back to the scale of [Costs].
func (p *prices) cost(units int64) float64 {
	return float64(units) * float64(p.unit) / costResolution
}

// substitute prices a leaf, which may be [infer.Unknown], for a symbol. Both are numbers in p.labels.
func (p *prices) substitute(leaf, symbol int32) int64 {
	switch {
	case uint32(leaf) < uint32(p.side) && symbol < p.side:
		return p.table[leaf*p.side+symbol]
	case leaf == symbol:
		return p.match
	}
	return p.mismatch
}

func (p *prices) rule(number int) int64 {
	if number < len(p.rules) {
		return p.rules[number]
	}
	return 0
}

// leafGain is what a substitution saves over a deletion and an insertion.
func (p *prices) leafGain(leaf, symbol int32) int64 {
	return max(0, p.deleteLeaf+p.insertLeaf-p.substitute(leaf, symbol))
}

// innerGain is what keeping an inner node saves over deleting it and inserting another.
func (p *prices) innerGain() int64 { return p.deleteInner + p.insertInner }
