package weighted

import (
	"context"
	"math/rand/v2"
	"sort"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/sample"
)

// These shares were chosen like the settings of the gradient descent.
const (
	// scribbleShare of the steps go to patterns of no class.
	scribbleShare = 0.04
	// copyShare of the steps go to stored copies where fresh ones can be had too.
	copyShare = 0.25
	// segmentDropout of a glyph's segments are left out at each step.
	segmentDropout = 0.1
	// heldUntil is the share of the steps after which held-out examples join in.
	heldUntil = 0.75
)

// A trainer trains one member.
type trainer struct {
	*course
	network  *network
	random   *rand.Rand
	distort  infer.Distorter
	scribble infer.Scribbler
	decks    []deck // by class
	trials   []trial

	bag   segment.Bag
	drawn sample.Sample
}

// newTrainer returns the trainer of the member at a place in the model.
func newTrainer(c *course, place int, seed uint64) *trainer {
	t := &trainer{course: c, random: rand.New(rand.NewPCG(seed, uint64(place)))}
	outputs := len(c.labels)
	if c.set.NewDistorter != nil {
		t.distort = c.set.NewDistorter()
	}
	if c.set.NewScribbler != nil {
		t.scribble = c.set.NewScribbler()
		outputs++
	}
	t.network = newNetwork(c.vocabulary.Len(), c.detectors, outputs, t.random)
	for class := range c.labels {
		t.decks = append(t.decks, c.newDeck(class, place, seed))
	}
	return t
}

func (t *trainer) train(ctx context.Context) error {
	const reportEvery = 256
	for step := range t.steps {
		if step%reportEvery == 0 {
			t.set.Report(int(t.done.Add(int64(min(reportEvery, t.steps-step)))), members*t.steps)
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		if step == int(heldUntil*float64(t.steps)) {
			if err := t.tryHeldOut(); err != nil {
				return err
			}
		}
		if err := t.step(t.pace(step)); err != nil {
			return err
		}
	}
	return nil
}

// step learns from one pattern, at the given share of the full rate.
func (t *trainer) step(pace float32) error {
	if t.scribble != nil && t.random.Float64() < scribbleShare {
		t.scribble(t.random.Uint64(), &t.drawn)
		_, err := t.learn(&t.drawn, 0, len(t.labels), pace)
		return err
	}
	class := sort.SearchFloat64s(t.shares, t.random.Float64()*t.shares[len(t.shares)-1])
	e := t.decks[class].deal(t.random)
	s, view := &t.drawn, 0
	if t.distort != nil && (e.copies == 0 || t.random.Float64() >= copyShare) {
		t.distort(int(e.first), t.random.Uint64(), s)
	} else {
		s = &t.set.Samples[e.first+t.random.Int32N(e.copies+1)]
		view = t.random.IntN(t.vocabulary.Views(s))
	}
	learned, err := t.learn(s, view, class, pace)
	if e.streak = min(e.streak+1, maxStreak); learned {
		e.streak = 0
	}
	return err
}

// learn reports whether the pattern had anything to teach.
func (t *trainer) learn(s *sample.Sample, view, class int, pace float32) (bool, error) {
	if err := t.vocabulary.Read(&t.bag, s, view); err != nil {
		return false, err
	}
	// A glyph stays the same without a few of its segments; a string of a
	// language may not.
	if t.vocabulary.Kind == segment.ChainCodes || t.distort != nil {
		t.dropSegments()
	}
	return t.network.learn(&t.bag, class, pace), nil
}

// dropSegments takes some segments out of the bag, so that no class comes to rest on a few.
func (t *trainer) dropSegments() {
	rows := t.bag.Rows
	for range int(segmentDropout * float32(len(rows))) {
		last := len(rows) - 1
		rows[t.random.IntN(len(rows))] = rows[last]
		rows = rows[:last]
	}
	t.bag.Rows = rows
}

// tryHeldOut scores the examples held out so far, and puts them in play.
func (t *trainer) tryHeldOut() error {
	for class := range t.decks {
		d := &t.decks[class]
		for _, e := range d.examples[d.inPlay:] {
			s := &t.set.Samples[e.first]
			scores, views := make([]float32, len(t.network.scores)), t.vocabulary.Views(s)
			for view := range views {
				if err := t.vocabulary.Read(&t.bag, s, view); err != nil {
					return err
				}
				t.network.score(&t.bag)
				for i, score := range t.network.scores {
					scores[i] += score / float32(views)
				}
			}
			t.trials = append(t.trials, trial{scores, class})
		}
		d.inPlay = len(d.examples)
	}
	return nil
}

// pace is the share of the full rate at a step. It rises at first, since AdaGrad's
// first steps are long enough to silence most detectors for good, and then falls to 0.
func (t *trainer) pace(step int) float32 {
	const warmUp = 0.1
	done := float32(step+1) / float32(t.steps+1)
	return min(done/warmUp, (1-done)/(1-warmUp))
}
