// Package trellis finds the cheapest way to edit a word into one that an
// automaton accepts.
//
// It fills a table with a column for each state and a row for each prefix of
// the word. A [Plan] lists the arcs in an order that completes each column
// before it is read, so only the arcs on cycles are taken more than once.
//
// A cell holds the least cost of reaching its state with its prefix, plus the
// cost of deleting the rest of the word. Deleting a symbol then changes
// nothing, and an arc comes down to a few vector instructions:
//
//	to[i] = min(to[i], to[i-1], from[i]+insert, from[i-1]+substitute-gain[i])
//
// where gain[i] is the cost of deleting the ith symbol plus its rebate.
package trellis

import "slices"

// None is the symbol of an arc that reads nothing, and of a word's symbol that
// no arc reads.
const None = -1

// MaxLength is the most symbols in a word. It keeps costs within 32 bits even
// when an edit costs as much as the word is long.
const MaxLength = 1 << 14

// Costs prices the edits that turn a word into a path. The slices are indexed
// by symbol. No cost exceeds [MaxLength]+2, and Insert is positive.
type Costs struct {
	// Insert is for taking an arc without reading from the word.
	Insert []uint32
	// Substitute is for taking an arc while reading any symbol, less its rebate.
	Substitute []uint32
	// Rebates lists, for a symbol of the word, the arcs that read it for less.
	Rebates [][]Rebate
	// Delete is for dropping a symbol of the word, and DeleteNone for [None].
	Delete     []uint32
	DeleteNone uint32
}

// A Rebate lowers the substitution cost of the arcs with a symbol, at most to 0.
type Rebate struct {
	Symbol int32
	Amount uint32
}

// Uniform returns the costs under which a match is free, an insertion or
// deletion costs gap, and all symbols are alike.
func Uniform(symbols int, gap, substitute uint32) *Costs {
	gaps := slices.Repeat([]uint32{gap}, symbols)
	costs := &Costs{
		Insert:     gaps,
		Substitute: slices.Repeat([]uint32{substitute}, symbols),
		Rebates:    make([][]Rebate, symbols),
		Delete:     gaps,
		DeleteNone: gap,
	}
	matches := make([]Rebate, symbols)
	for symbol := range matches {
		matches[symbol] = Rebate{int32(symbol), substitute}
		costs.Rebates[symbol] = matches[symbol : symbol+1]
	}
	return costs
}

// unit reports whether these are the costs of Levenshtein distance.
func (c *Costs) unit() bool {
	for symbol, rebates := range c.Rebates {
		if c.Insert[symbol] != 1 || c.Substitute[symbol] != 1 || c.Delete[symbol] != 1 || !slices.Equal(rebates, []Rebate{{int32(symbol), 1}}) {
			return false
		}
	}
	return c.DeleteNone == 1
}

func (c *Costs) delete(symbol int32) uint32 {
	if symbol == None {
		return c.DeleteNone
	}
	return c.Delete[symbol]
}

// deleteAll returns the cost of deleting a whole word.
func (c *Costs) deleteAll(word []int32) (cost uint32) {
	for _, symbol := range word {
		cost += c.delete(symbol)
	}
	return cost
}

// dearestArc returns the most that taking an arc of one of the plans can cost.
func (c *Costs) dearestArc(plans ...*Plan) uint32 {
	var edit, weight uint32
	for symbol := range c.Insert {
		edit = max(edit, c.Insert[symbol], c.Substitute[symbol])
	}
	for _, plan := range plans {
		weight = max(weight, plan.heaviest)
	}
	return edit + weight
}
