package glyphgram

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

const defaultFolds = 5

// folds divides a corpus for cross-validation. Without groups, each class is cut
// into equal runs in its given order, which tends to keep a writer's glyphs together.
type folds struct {
	count, turns int
	places       []place // of each sample
}

type place struct {
	fold      int
	rank      int // among the originals of its class
	classSize int
	isCopy    bool // a distorted copy trains where its original does, and is never tested
}

func newFolds(c *corpus, options SweepOptions) (*folds, error) {
	f := &folds{count: cmp.Or(options.Folds, defaultFolds), places: make([]place, len(c.samples))}
	sizes := map[string]int{}
	originals := map[string]int{} // the rank of each source
	for i, s := range c.samples {
		if s.Copy == 0 {
			originals[s.Source] = sizes[s.Label]
			sizes[s.Label]++
		}
		rank, ok := originals[s.Source]
		if !ok {
			return nil, fmt.Errorf("%s: a distorted copy must come after its original", c.names[i])
		}
		f.places[i] = place{rank: rank, isCopy: s.Copy > 0}
	}
	largest := slices.Max(slices.Collect(maps.Values(sizes)))
	if largest < 2 {
		return nil, fmt.Errorf("cross-validation needs more than one sample of a class")
	}
	for _, trial := range options.Trials {
		if trial.TrainSize >= largest {
			return nil, settingsErrorf("training on %d of each class leaves none to test: the largest has %d", trial.TrainSize, largest)
		}
	}
	f.count = min(f.count, largest)
	for i, s := range c.samples {
		p := &f.places[i]
		p.classSize = max(sizes[s.Label], 1)
		p.fold = p.rank * f.count / p.classSize
	}
	if options.Group != nil {
		if err := f.group(c, options); err != nil {
			return nil, err
		}
	}
	f.turns = min(cmp.Or(options.Turns, f.count), f.count)
	return f, nil
}

// group deals the groups out to the folds in turn.
func (f *folds) group(c *corpus, options SweepOptions) error {
	numbers := map[string]int{}
	for i, s := range c.samples {
		name, err := options.Group(cmp.Or(s.Source, c.names[i]))
		if err != nil {
			return fmt.Errorf("%s: %w", c.names[i], err)
		}
		if _, ok := numbers[name]; !ok {
			numbers[name] = len(numbers)
		}
		f.places[i].fold = numbers[name]
	}
	if len(numbers) < 2 {
		return fmt.Errorf("cross-validation by groups needs at least two, but all samples are in one")
	}
	f.count = min(cmp.Or(options.Folds, defaultFolds), len(numbers))
	for i := range f.places {
		f.places[i].fold %= f.count
	}
	return nil
}

// split returns the places of the samples to train on and to test in a turn. With
// a training size, each turn starts its run of that many further round each class.
func (f *folds) split(turn, trainSize int) (train, test []int) {
	for i, p := range f.places {
		trains := p.fold != turn
		if trainSize > 0 {
			start := (turn + 1) * p.classSize / f.count
			trains = (p.rank-start+p.classSize)%p.classSize < trainSize
		}
		if trains {
			train = append(train, i)
		} else if !p.isCopy {
			test = append(test, i)
		}
	}
	return train, test
}
