package weighted

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/internal/parallel"
	"github.com/glyphgram/glyphgram/sample"
)

// These were chosen like the settings of the gradient descent.
const (
	// copyShare of the patterns are stored copies or views where fresh ones can be had too.
	copyShare = 0.25
	// Among few examples, segmentDropout of a glyph's segments are left out of each pattern.
	segmentDropout = 0.25
	// maxCutOut is the longest stretch of an outline that is left out, as a share.
	maxCutOut = 0.35
	// A margin is taken off the true class's score, so that learning goes on until
	// that class leads by more. Many examples include some that no margin can part.
	wideMargin, narrowMargin = 7, 4
	// Strays have none, which gives a class the benefit of doubt. Real examples of no
	// class have less still, since some of them look just like one.
	nearMissMargin = -3
)

// A trainer trains a network in batches. The workers first share out the patterns
// of a batch, which only read the weights, and then the rows of the weights. So
// their number changes no bit of the result.
type trainer struct {
	set        *infer.TrainingSet
	vocabulary *segment.Vocabulary
	classes    []string
	sampler    *sampler
	network    *network
	// teacher, if not nil, gives the targets for all but the new examples.
	teacher *teacher
	workers []worker

	trials []trial
	// Late in training, shown counts the patterns of each class, and confused those
	// that were taken for each other class.
	shown    []int
	confused map[[2]int]int
}

// A lesson is one pattern of a batch.
type lesson struct {
	example *example
	output  int
	seed    uint64

	pass
	answer  int // before learning
	teaches bool
	err     error
}

// A worker holds the working memory of one goroutine.
type worker struct {
	distort   infer.Distorter // nil if the set has none
	dice      dice.Dice
	distorted sample.Sample
	bag       segment.Bag
	taught    pass // through the teacher
	shard     shard
}

func newTrainer(set *infer.TrainingSet, classes []string, random *rand.Rand) *trainer {
	t := &trainer{
		set: set, classes: classes, sampler: newSampler(set, classes, random),
		workers: make([]worker, set.WorkerLimit()), shown: make([]int, len(classes)), confused: map[[2]int]int{},
	}
	for i := range t.workers {
		t.workers[i].shard = shard{index: i, count: len(t.workers)}
		if set.NewDistorter != nil {
			t.workers[i].distort = set.NewDistorter()
		}
	}
	return t
}

func (t *trainer) train(ctx context.Context, s *schedule) error {
	batch := make([]lesson, s.batch)
	for i := range batch {
		batch[i].pass = t.network.newPass()
	}
	for held := true; s.done < s.end; s.done++ {
		t.set.Report(s.done, s.end)
		if err := ctx.Err(); err != nil {
			return err
		}
		if held && (s.done == s.review || s.isLate()) {
			s.consider(t.tryHeldOut())
			if held = !s.isLate(); !held {
				t.sampler.release()
			}
		}
		for i := range batch {
			batch[i].output, batch[i].example = t.sampler.draw()
			batch[i].seed = t.sampler.random.Uint64()
		}
		parallel.For(len(t.workers), len(batch), func(w, i int) { t.study(&t.workers[w], &batch[i]) })
		parallel.For(len(t.workers), len(t.workers), func(_, w int) { t.descend(&t.workers[w].shard, batch, s.pace()) })
		if err := t.mark(batch, s.isLate()); err != nil {
			return err
		}
	}
	t.set.Report(s.end, s.end)
	return nil
}

// study finds the gradients of a lesson.
func (t *trainer) study(w *worker, l *lesson) {
	if l.teaches, l.err = false, t.read(w, l); l.err != nil {
		return
	}
	t.network.forward(&l.pass, &w.bag)
	l.answer = winner(l.scores)
	if t.teacher != nil && !t.isNew(*l.example) {
		l.predict()
		for output, target := range t.teacher.targets(&w.taught, &w.bag) {
			l.probabilities[output] -= target
		}
	} else {
		l.scores[l.output] -= t.marginOf(l)
		l.predict()
		l.probabilities[l.output]--
	}
	l.teaches = t.network.backward(&l.pass)
}

func (t *trainer) marginOf(l *lesson) float32 {
	switch {
	case l.output < len(t.classes) && t.sampler.hasMany():
		return narrowMargin
	case l.output < len(t.classes):
		return wideMargin
	case l.output == len(t.classes) && t.isNew(*l.example):
		return nearMissMargin
	}
	return 0
}

// isNew reports whether an example is neither recalled nor made up.
func (t *trainer) isNew(e example) bool { return int(e.first) < len(t.set.Samples)-t.set.Recalled }

// read puts a variation of a lesson's example in the worker's bag.
func (t *trainer) read(w *worker, l *lesson) error {
	w.dice.Seed(^l.seed)
	e, s, view := l.example, &w.distorted, 0
	if w.distort != nil && (!e.varied || !w.dice.Chance(copyShare)) {
		w.distort(int(e.first), l.seed, s)
	} else {
		s = t.set.At(int(e.first) + w.dice.Between(0, int(e.copies)))
		view = w.dice.Between(0, t.vocabulary.Views(s)-1)
	}
	err := t.vocabulary.Read(&w.bag, s, view)
	if t.sampler.hasMany() {
		return err
	}
	// A glyph stays the same without a few of its segments; a string of a language may not.
	if t.vocabulary.Kind == segment.ChainCodes || w.distort != nil {
		w.dropSegments()
	}
	if t.vocabulary.Kind == segment.ChainCodes && !t.set.Silhouettes {
		w.cutOut()
	}
	return err
}

// cutOut takes a stretch of the outline out of the bag, so that a few examples
// teach each part of a glyph.
func (w *worker) cutOut() {
	rows := w.bag.Rows
	length := int(w.dice.From(0, maxCutOut) * float32(len(rows)))
	start := w.dice.Between(0, len(rows)-length)
	w.bag.Rows = slices.Delete(rows, start, start+length)
}

// dropSegments takes some segments out of the bag, so that no class comes to rest on a few.
func (w *worker) dropSegments() {
	rows := w.bag.Rows
	for range int(segmentDropout * float32(len(rows))) {
		last := len(rows) - 1
		rows[w.dice.Uint64()>>32*uint64(len(rows))>>32] = rows[last]
		rows = rows[:last]
	}
	w.bag.Rows = rows
}

func (t *trainer) descend(s *shard, batch []lesson, pace float32) {
	for i := range batch {
		if l := &batch[i]; l.teaches {
			s.descend(&t.network.classes, &l.classes, pace*classRate)
			s.descend(&t.network.segments, &l.segments, pace*segmentRate)
		}
	}
}

// mark notes how the lessons of a batch went.
func (t *trainer) mark(batch []lesson, late bool) error {
	for i := range batch {
		l := &batch[i]
		if l.err != nil {
			return l.err
		}
		if l.example.streak = min(l.example.streak+1, maxStreak); l.teaches {
			l.example.streak = 0
		}
		if late && l.output < len(t.classes) {
			t.shown[l.output]++
			if l.answer != l.output && l.answer >= 0 && l.answer < len(t.classes) {
				t.confused[[2]int{min(l.output, l.answer), max(l.output, l.answer)}]++
			}
		}
	}
	return nil
}

// tryHeldOut scores the examples that are held out, and counts the errors among them.
func (t *trainer) tryHeldOut() (errors, trials int) {
	t.trials = t.sampler.held()
	parallel.For(len(t.workers), len(t.trials), func(w, i int) {
		bag, p := &t.workers[w].bag, t.network.newPass()
		_ = t.vocabulary.Read(bag, t.set.At(t.trials[i].sample), 0) // the samples are of the vocabulary's kind
		t.network.forward(&p, bag)
		t.trials[i].scores = p.scores
	})
	for _, trial := range t.trials {
		if winner(trial.scores) != trial.class {
			errors++
		}
	}
	return errors, len(t.trials)
}

// model returns what has been learned.
func (t *trainer) model(temperature float64, usePose bool) *Model {
	m := &Model{
		classes: t.classes, vocabulary: t.vocabulary, exemplars: t.exemplars(usePose),
		width: t.network.segments.width, members: []member{t.network.member(temperature)},
	}
	for _, p := range t.sampler.pools[:len(t.classes)] {
		m.samples = append(m.samples, p.given)
	}
	if usePose {
		m.lookalikes = t.findLookalikes()
	}
	return m
}
