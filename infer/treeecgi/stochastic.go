package treeecgi

import (
	"math"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/internal/exact"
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

// add takes in the counts of another class.
func (c *editCounts) add(other *editCounts) {
	for pair, n := range other.kept {
		c.kept[pair] += n
	}
	for i, total := range c.totals() {
		*total += *other.totals()[i]
	}
}

// totals lists the counts other than kept.
func (c *editCounts) totals() []*int {
	return []*int{&c.keptInner, &c.deletedLeaves, &c.deletedInner, &c.insertedLeaves, &c.insertedInner}
}

const (
	// costStep is the grain of costs, in nats. It is coarse enough for a quadtree
	// of depth 5 to be matched in 16 bits.
	costStep = 1.0 / 8
	// gapWeight discounts deletions and insertions, whose nodes go or come
	// together rather than each by its own chance. It was chosen from 0.35 to
	// 1.3 on the last 400 a class of the NIST training digits, as five kinds of tree.
	gapWeight = 0.5
	// tempering softens posteriors, which would otherwise count the edits of
	// neighbouring nodes as independent evidence. It never changes the winner.
	// Of 0.2 to 0.45, it gave the least log loss on the same digits.
	tempering = 0.45
	// maxPairedLabels is the most labels whose every pair gets a probability of
	// its own. With more, the counts are too thin.
	maxPairedLabels = 32
)

// surprise returns minus the logarithm of a probability, as a cost.
func surprise(probability float64) float64 {
	return math.Round(-exact.Log(probability)/costStep) * costStep
}

// editCosts estimates the probability of each edit from the counts of all
// classes, each raised by one.
func editCosts(classes []*class) treeautomaton.Costs {
	counts := editCounts{kept: treeautomaton.Table{}}
	var alphabet infer.Alphabet
	for _, c := range classes {
		counts.add(&c.edits)
		for _, label := range c.automaton.Labels() {
			alphabet.Add(label)
		}
	}
	labels := alphabet.Symbols()
	choices := float64(max(2, len(labels)))

	bySymbol, matches, kept := map[string]float64{}, 1.0, 2.0
	for pair, n := range counts.kept {
		bySymbol[pair.Symbol] += n
		if kept += n; pair.Leaf == pair.Symbol {
			matches += n
		}
	}
	nodes := kept
	for _, total := range counts.totals() {
		nodes += float64(*total) + 1
	}
	gap := func(count int, choices float64) float64 {
		return max(costStep, surprise(exact.Pow((float64(count)+1)/nodes/choices, gapWeight)))
	}
	match, mismatch := matches/kept, (kept-matches)/kept/(choices-1)
	costs := treeautomaton.Costs{
		DeleteLeaf: gap(counts.deletedLeaves, choices), DeleteInner: gap(counts.deletedInner, 1),
		InsertLeaf: gap(counts.insertedLeaves, 1), InsertInner: gap(counts.insertedInner, 1),
		Match: surprise(match), Mismatch: surprise(mismatch),
		Substitutions: treeautomaton.Table{},
	}
	if len(labels) > maxPairedLabels {
		return costs
	}
	for _, symbol := range labels {
		for _, leaf := range labels {
			// A symbol that was seldom seen behaves as symbols do on the whole.
			pair, usual := treeautomaton.Pair{Leaf: leaf, Symbol: symbol}, mismatch
			if leaf == symbol {
				usual = match
			}
			costs.Substitutions[pair] = surprise((counts.kept[pair] + float64(choices*usual)) / (bySymbol[symbol] + choices))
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

// temperature is that of the posteriors for a tree with so many nodes.
func temperature(nodes int) float64 { return max(1, tempering*math.Sqrt(float64(nodes))) }
