package stringmodel

import (
	"math"

	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/internal/exact"
)

const (
	// A cost is the negative logarithm of a probability, in sixteenths of a nat,
	// so that strings of a few hundred symbols fit 16-bit lanes.
	costsPerNat = 16
	// maxCost is a probability of 1e-28, beyond anything that counts give.
	maxCost = 1023
	// smoothing is the weight, in edits seen, of the rates shared by all symbols
	// in the estimate for one.
	smoothing = 20
)

func costOf(probability float64) uint32 {
	return uint32(min(maxCost, math.Round(-exact.Log(probability)*costsPerNat)))
}

// NewPlan prepares an automaton for edit distance, with the costs of its
// probabilities as weights if it is stochastic.
func NewPlan(a *automaton.Automaton, stochastic bool) *trellis.Plan {
	arcs := make([]trellis.Arc, 0, len(a.Arcs())+len(a.States())/4)
	for choice, probability := range a.Choices() {
		arc := trellis.Arc{From: choice.From, To: choice.To, Symbol: choice.Symbol}
		if stochastic {
			arc.Weight = costOf(probability)
		}
		arcs = append(arcs, arc)
	}
	return trellis.NewPlan(len(a.States()), arcs)
}

// An errorRule says that a symbol of the language was written as another or the
// same. Either may be [trellis.None].
type errorRule struct{ meant, written int32 }

// errorCounts says how often each rule was used to align held-out strings.
type errorCounts map[errorRule]int

func (counts errorCounts) addAlignment(word []int32, moves []trellis.Move) {
	for _, move := range moves {
		switch move.Op {
		case trellis.Insert:
			counts[errorRule{move.Symbol, trellis.None}]++
		case trellis.Match, trellis.Substitute, trellis.Delete:
			counts[errorRule{move.Symbol, word[move.At]}]++
		}
	}
}

// costs estimates the probability of every error rule. At each step the writer
// either adds a stray symbol or follows an arc, whose symbol is then kept,
// changed or dropped. Each symbol's counts are smoothed towards the rates of
// those four over the whole alphabet.
func (counts errorCounts) costs(symbols int) *trellis.Costs {
	// With no counts at all, most symbols are kept.
	kept, changed, dropped, stray := 7.0, 1.0, 1.0, 1.0
	meant := make([]float64, symbols)
	for rule, count := range counts {
		n := float64(count) // whole numbers, so the order of the sums is of no account
		switch {
		case rule.meant == trellis.None:
			stray += n
			continue
		case rule.written == trellis.None:
			dropped += n
		case rule.written == rule.meant:
			kept += n
		default:
			changed += n
		}
		meant[rule.meant] += n
	}
	followed := kept + changed + dropped
	steps := followed + stray
	outcome := func(rule errorRule, count int, shared float64) uint32 {
		return costOf(followed / steps * (float64(count) + smoothing*shared/followed) / (meant[rule.meant] + smoothing))
	}
	strayCost := func(count int) uint32 {
		return costOf(stray / steps * (float64(count) + smoothing/float64(symbols+1)) / (stray + smoothing))
	}
	// A change leads to one of the other symbols, or to one outside the alphabet.
	changedTo := changed / float64(symbols)

	costs := trellis.Uniform(symbols, 0, 0)
	costs.Delete, costs.DeleteNone = make([]uint32, symbols), strayCost(0)
	rebate := func(rule errorRule, shared float64) trellis.Rebate {
		full := costs.Substitute[rule.meant]
		return trellis.Rebate{Symbol: rule.meant, Amount: full - min(full, outcome(rule, counts[rule], shared))}
	}
	for symbol := range int32(symbols) {
		drop := errorRule{symbol, trellis.None}
		costs.Insert[symbol] = max(1, outcome(drop, counts[drop], dropped))
		costs.Substitute[symbol] = outcome(drop, 0, changedTo)
		costs.Delete[symbol] = strayCost(counts[errorRule{trellis.None, symbol}])
		costs.Rebates[symbol] = []trellis.Rebate{rebate(errorRule{symbol, symbol}, kept)}
	}
	for rule := range counts {
		if rule.meant != trellis.None && rule.written != trellis.None && rule.meant != rule.written {
			costs.Rebates[rule.written] = append(costs.Rebates[rule.written], rebate(rule, changedTo))
		}
	}
	return costs
}
