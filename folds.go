package glyphgram

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/glyphgram/glyphgram/pipeline/source"
)

const defaultFolds = 5

// folds divides items for cross-validation. Without groups, each class is cut
// into equal runs in its given order, which tends to keep a writer's glyphs together.
type folds struct {
	count   int
	largest int     // the size of the largest class
	places  []place // of each item
}

type place struct {
	fold      int
	rank      int // among the originals of its class
	classSize int
	isCopy    bool // a distorted copy trains where its original does, and is never tested
}

func checkFolds(count int) error {
	if count < 0 || count == 1 {
		return settingsErrorf("cross-validation needs at least 2 folds")
	}
	return nil
}

// newFolds makes count folds, or as many as the classes or groups can fill.
func newFolds(items []source.Item, count int, group func(source string) (string, error)) (*folds, error) {
	f := &folds{count: cmp.Or(count, defaultFolds), places: make([]place, len(items))}
	sizes := map[string]int{}
	originals := map[string]int{} // the rank of each source
	for i, item := range items {
		isCopy := item.Sample != nil && item.Sample.Copy > 0
		if !isCopy {
			originals[sourceName(item)] = sizes[item.Label]
			sizes[item.Label]++
			f.largest = max(f.largest, sizes[item.Label])
		}
		rank, ok := originals[sourceName(item)]
		if !ok {
			return nil, fmt.Errorf("%s: a distorted copy must come after its original", item.Name)
		}
		f.places[i] = place{rank: rank, isCopy: isCopy}
	}
	if f.largest < 2 {
		return nil, errors.New("cross-validation needs more than one sample of a class")
	}
	if group != nil {
		return f, f.deal(items, group)
	}
	f.count = min(f.count, f.largest)
	for i, item := range items {
		p := &f.places[i]
		p.classSize = max(sizes[item.Label], 1)
		p.fold = p.rank * f.count / p.classSize
	}
	return f, nil
}

// sourceName names the image that an item is, or that it was extracted from.
func sourceName(item source.Item) string {
	if item.Sample != nil {
		return cmp.Or(item.Sample.Source, item.Name)
	}
	return item.Name
}

// deal gives the groups out to the folds in turn.
func (f *folds) deal(items []source.Item, group func(source string) (string, error)) error {
	numbers := map[string]int{}
	for i, item := range items {
		name, err := group(sourceName(item))
		if err != nil {
			return fmt.Errorf("%s: %w", item.Name, err)
		}
		if _, ok := numbers[name]; !ok {
			numbers[name] = len(numbers)
		}
		f.places[i].fold = numbers[name] % f.count
	}
	if len(numbers) < 2 {
		return errors.New("cross-validation by groups needs at least two, but all samples are in one")
	}
	f.count = min(f.count, len(numbers))
	return nil
}

// itemsAt streams the items at some places.
func itemsAt(items []source.Item, places []int) Items {
	return func(yield func(source.Item, error) bool) {
		for _, i := range places {
			if !yield(items[i], nil) {
				return
			}
		}
	}
}

// split returns the places of the items to train on and to test in a turn. With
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
