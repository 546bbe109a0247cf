package treeecgi

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/sample"
)

// editCounts tallies the paths of the training trees. Each tree is aligned before
// it is learnt, so these are the edits that unseen trees need, with no samples
// held back to estimate them.
type editCounts struct {
	kept                          treeautomaton.Table // leaves, by the symbol that they stood for
	keptInner                     int
	deletedLeaves, deletedInner   int
	insertedLeaves, insertedInner int
}

func (c *editCounts) count(tree sample.Tree, path *treeautomaton.Path) {
	if c.kept == nil {
		c.kept = treeautomaton.Table{}
	}
	for _, v := range path.Nearest {
		if v.IsLeaf() {
			c.insertedLeaves++
		} else {
			c.insertedInner++
		}
	}
	edits := path.Edits
	for node, v := range tree {
		symbol := v.Label
		for ; len(edits) > 0 && edits[0].At == node; edits = edits[1:] {
			if edits[0].Op == infer.Substitute {
				symbol = edits[0].Text
			}
		}
		switch kept := path.Nodes[node].Kept; {
		case kept && v.IsLeaf():
			c.kept[treeautomaton.Pair{Leaf: v.Label, Symbol: symbol}]++
			c.insertedLeaves--
		case kept:
			c.keptInner++
			c.insertedInner--
		case v.IsLeaf():
			c.deletedLeaves++
		default:
			c.deletedInner++
		}
	}
}

// costStep is the grain of costs, in nats. It is coarse enough for a quadtree of
// depth 5 to be matched in 16 bits.
const costStep = 1.0 / 8

// surprise returns minus the logarithm of a probability, as a cost.
func surprise(probability float64) float64 {
	return math.Round(-math.Log(probability)/costStep) * costStep
}

// editCosts estimates the probability of each edit from the counts of all classes.
func editCosts(classes []*class) treeautomaton.Costs {
	var total editCounts
	total.kept = treeautomaton.Table{}
	var labels infer.Alphabet
	bySymbol := map[string]float64{}
	matches, mismatches := 1.0, 1.0
	for _, c := range classes {
		for _, label := range c.automaton.Labels() {
			labels.Add(label)
		}
		for pair, n := range c.edits.kept {
			total.kept[pair] += n
			bySymbol[pair.Symbol] += n
			if pair.Leaf == pair.Symbol {
				matches += n
			} else {
				mismatches += n
			}
		}
		total.keptInner += c.edits.keptInner
		total.deletedLeaves += c.edits.deletedLeaves
		total.deletedInner += c.edits.deletedInner
		total.insertedLeaves += c.edits.insertedLeaves
		total.insertedInner += c.edits.insertedInner
	}
	size := float64(max(2, len(labels.Symbols())))
	kept := matches + mismatches
	all := kept + float64(total.keptInner+total.deletedLeaves+total.deletedInner+total.insertedLeaves+total.insertedInner+4)
	match, mismatch := matches/kept, mismatches/kept/(size-1)
	costs := treeautomaton.Costs{
		DeleteLeaf:  surprise(float64(total.deletedLeaves+1) / all / size),
		DeleteInner: surprise(float64(total.deletedInner+1) / all),
		InsertLeaf:  surprise(float64(total.insertedLeaves+1) / all),
		InsertInner: max(costStep, surprise(float64(total.insertedInner+1)/all)),
		Match:       surprise(match),
		Mismatch:    surprise(mismatch),
	}
	if size <= treeautomaton.MaxTableLabels {
		costs.Substitutions = treeautomaton.Table{}
		for _, symbol := range labels.Symbols() {
			for _, leaf := range labels.Symbols() {
				pair, prior := treeautomaton.Pair{Leaf: leaf, Symbol: symbol}, mismatch
				if leaf == symbol {
					prior = match
				}
				costs.Substitutions[pair] = surprise((total.kept[pair] + size*prior) / (bySymbol[symbol] + size))
			}
		}
	}
	return costs
}

// ruleCosts prices each rule by its share of the uses of its state.
func (c *class) ruleCosts() []float64 {
	costs := make([]float64, len(c.uses))
	for q := range treeautomaton.State(c.automaton.NumStates()) {
		total := 0.0
		for _, rule := range c.automaton.RulesTo(q) {
			total += float64(c.uses[rule])
		}
		for _, rule := range c.automaton.RulesTo(q) {
			costs[rule] = surprise(float64(c.uses[rule]) / total)
		}
	}
	return costs
}

// toPosteriors turns the cost of a tree in each class into that class's share of
// the probability. Classes are as likely beforehand as their samples were common.
func (m *Model) toPosteriors(scores []float64) {
	least, total := slices.Min(scores), 0.0
	for class, cost := range scores {
		scores[class] = float64(m.classes[class].samples) * math.Exp(least-cost)
		total += scores[class]
	}
	for class := range scores {
		scores[class] /= total
	}
}
