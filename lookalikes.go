package glyphgram

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

const (
	// A new model is tried on about this many of its own samples, and on at least
	// so many of a class: enough to show a gross failure, at little cost.
	triedInAll, triedPerClass = 400, 3
	// Automata are tried on fewer: on so many symbols, which costs a fraction of learning
	// however large they are, and on what fills so many further cells of their tables.
	triedSymbols, triedCells = 3000, 5e8
	// Two classes are lookalikes if one in so many of their samples is taken for the other.
	lookalikeOdds = 5
	// maxLookalikes is the number of pairs that are named.
	maxLookalikes = 10
)

// A classPair has its labels in order.
type classPair [2]string

// noteLookalikes tells the job of the classes that a model confuses even in the
// corpus that it has just learned.
func (c *corpus) noteLookalikes(ctx context.Context, model *Model, job Job) error {
	if job.Notice == nil || len(model.glyph.automata.Classes()) < 2 {
		return nil
	}
	ranking, err := model.With(ClassifyOptions{Top: 2})
	if err != nil {
		return err
	}
	tried, confused := map[string]int{}, map[classPair]int{}
	err = Each(ctx, Job{}, ranking.ClassifyAll(ctx, pipeline.Of(c.spread(c.affordable(model))...), job.Workers), func(p Prediction) error {
		own, rival := p.Item.Label, p.Ranking[0].Label
		if rival == own && p.Undecided == Tie {
			rival = p.Ranking[1].Label
		}
		tried[own]++
		if rival != own {
			confused[classPair{min(own, rival), max(own, rival)}]++
		}
		return nil
	})
	if err != nil {
		return err
	}
	maps.DeleteFunc(confused, func(pair classPair, n int) bool { return n*lookalikeOdds < tried[pair[0]]+tried[pair[1]] })
	pairs := slices.SortedFunc(maps.Keys(confused), func(a, b classPair) int {
		return cmp.Or(confused[b]-confused[a], slices.Compare(a[:], b[:]))
	})
	for _, pair := range pairs[:min(len(pairs), maxLookalikes)] {
		job.noticef("the model cannot tell %q from %q: of %d examples that it learned them from, it confuses %d",
			pair[0], pair[1], tried[pair[0]]+tried[pair[1]], confused[pair])
	}
	if len(pairs) > maxLookalikes {
		job.noticef("nor can it tell %d more pairs of classes apart", len(pairs)-maxLookalikes)
	}
	return nil
}

// affordable returns how many samples to try. An automaton is about as large as all that it learned.
func (c *corpus) affordable(model *Model) int {
	if model.Algorithm() == Weighted {
		return max(triedInAll, triedPerClass*len(model.Classes()))
	}
	symbols := 1.0
	for i := range c.samples {
		symbols += float64(len(c.samples[i].String.Text) + len(c.samples[i].Tree))
	}
	return int(min(triedInAll, (triedSymbols+triedCells/symbols)*float64(len(c.samples))/symbols))
}

// spread returns about so many samples, from all through each class. If they are too
// few for that, it takes some classes, and all those that have a sample in common.
func (c *corpus) spread(count int) (items []source.Item) {
	places := map[string][]int{}
	for i := range c.samples {
		if s := &c.samples[i]; s.Copy == 0 && !infer.IsStray(s.Label) {
			places[s.Label] = append(places[s.Label], i)
		}
	}
	labels := slices.Sorted(maps.Keys(places))
	if count/triedPerClass < len(labels) {
		labels = append(evenly(labels, count/triedPerClass), c.overlapping(places)...)
		slices.Sort(labels)
	}
	for _, label := range slices.Compact(labels) {
		for _, i := range evenly(places[label], max(triedPerClass, count/len(places))) {
			items = append(items, source.Item{Name: c.names[i], Label: label, Sample: &c.samples[i]})
		}
	}
	return items
}

// overlapping returns the labels of the samples that another class has too.
func (c *corpus) overlapping(places map[string][]int) (labels []string) {
	owners := map[string]string{}
	for label, class := range places {
		for _, i := range class {
			pattern := string(c.samples[i].String.Text) + c.samples[i].Tree.String()
			if owner, seen := owners[pattern]; seen && owner != label {
				labels = append(labels, owner, label)
			}
			owners[pattern] = label
		}
	}
	return labels
}
