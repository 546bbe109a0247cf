package weighted

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/sample"
)

// A glyph is a sample of the training set and the distorted copies that follow it.
type glyph struct {
	first, copies int32
	// streak counts the times in a row that there was nothing to learn from it.
	streak uint8
}

// A course is what the trainers share.
type course struct {
	set        *infer.TrainingSet
	vocabulary *vocabulary
	labels     []string
	glyphs     [][]glyph // by class
	// shares holds the running total of how often each class is drawn.
	shares []float64
	steps  int
	done   atomic.Int64
}

const (
	stepsScale     = 18000
	stepsPower     = 0.4
	maxPasses      = 2000
	maxPlainPasses = 60
	minPasses      = 3
	detectors      = 128
	copyShare      = 0.25
	scribbleShare  = 0.03
	segmentDropout = 0.1
	// heldUntil is the share of training after which the held-out glyphs join in.
	heldUntil = 0.75
	maxStreak = 16
)

func newCourse(set *infer.TrainingSet, v *vocabulary, effort float64) *course {
	byLabel, count := map[string][]glyph{}, 0
	for i := range set.Samples {
		s := &set.Samples[i]
		glyphs := byLabel[s.Label]
		if s.Copy > 0 && i > 0 && set.Samples[i-1].Label == s.Label {
			glyphs[len(glyphs)-1].copies++
			continue
		}
		byLabel[s.Label] = append(glyphs, glyph{first: int32(i)})
		count++
	}
	c := &course{set: set, vocabulary: v, labels: slices.Sorted(maps.Keys(byLabel))}
	total := 0.0
	for _, label := range c.labels {
		total += math.Pow(float64(len(byLabel[label])), 0.25)
		c.glyphs, c.shares = append(c.glyphs, byLabel[label]), append(c.shares, total)
	}

	most := float64(maxPasses * count)
	if set.NewDistorter == nil {
		most = min(most, float64(maxPlainPasses*len(set.Samples)*v.views(&set.Samples[0])))
	}
	steps := max(minPasses*float64(count), min(stepsScale*math.Sqrt(float64(max(10, len(c.labels)))/10)*math.Pow(float64(count), stepsPower), most))
	c.steps = int(math.Ceil(effort * steps))
	return c
}

// A trainer trains one member.
type trainer struct {
	*course
	network  *network
	random   *rand.Rand
	distort  infer.Distorter
	scribble infer.Scribbler
	decks    []deck // by class
	trials   []trial

	bag   bag
	drawn sample.Sample
}

// A deck deals the glyphs of a class in one random order after another.
type deck struct {
	glyphs []glyph
	// The glyphs from inPlay on are held out.
	next, inPlay int
}

func newTrainer(c *course, member int, seed uint64) *trainer {
	t := &trainer{course: c, random: rand.New(rand.NewPCG(seed, uint64(member)))}
	outputs := len(c.labels)
	if c.set.NewDistorter != nil {
		t.distort = c.set.NewDistorter()
	}
	if c.set.NewScribbler != nil {
		t.scribble = c.set.NewScribbler()
		outputs++
	}
	t.network = newNetwork(len(c.vocabulary.keys), detectors*min(2, 1+len(c.labels)/32), outputs, t.random)
	for _, glyphs := range c.glyphs {
		// Each member holds out another part of the same shuffle, so that every
		// glyph is in play for some member all along.
		glyphs = slices.Clone(glyphs)
		shuffle(glyphs, rand.New(rand.NewPCG(seed, members)))
		held := min((len(glyphs)+16)/20, maxHeld/len(c.labels)+1)
		glyphs = append(glyphs[(member+1)*held:], glyphs[:(member+1)*held]...)
		t.decks = append(t.decks, deck{glyphs: glyphs, inPlay: len(glyphs) - held})
	}
	return t
}

const maxHeld = 3000

func shuffle(glyphs []glyph, random *rand.Rand) {
	random.Shuffle(len(glyphs), func(i, j int) { glyphs[i], glyphs[j] = glyphs[j], glyphs[i] })
}

func (d *deck) deal(random *rand.Rand) *glyph {
	for {
		if d.next == d.inPlay {
			shuffle(d.glyphs[:d.inPlay], random)
			d.next = 0
		}
		g := &d.glyphs[d.next]
		d.next++
		if random.IntN(1+int(g.streak)) == 0 {
			return g
		}
	}
}

func (t *trainer) train(ctx context.Context) error {
	const reportEvery = 4096
	for step := range t.steps {
		if step%reportEvery == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			t.set.Report(int(t.done.Add(int64(min(reportEvery, t.steps-step)))), members*t.steps)
		}
		if step == int(heldUntil*float64(t.steps)) {
			if err := t.tryHeldOut(); err != nil {
				return err
			}
		}
		if err := t.step(1 - float32(step)/float32(t.steps)); err != nil {
			return err
		}
	}
	return nil
}

// step learns from one pattern.
func (t *trainer) step(pace float32) error {
	if t.scribble != nil && t.random.Float64() < scribbleShare {
		t.scribble(t.random.Uint64(), &t.drawn)
		_, err := t.learn(&t.drawn, 0, len(t.labels), pace)
		return err
	}
	class := sort.SearchFloat64s(t.shares, t.random.Float64()*t.shares[len(t.shares)-1])
	g := t.decks[class].deal(t.random)
	i, view := int(g.first+t.random.Int32N(g.copies+1)), 0
	s := &t.set.Samples[i]
	if t.distort != nil && (g.copies == 0 || t.random.Float64() >= copyShare) {
		i, s = int(g.first), &t.drawn
		t.distort(i, t.random.Uint64(), s)
	} else {
		view = t.random.IntN(t.vocabulary.views(s))
	}
	learned, err := t.learn(s, view, class, pace)
	if err != nil {
		return fmt.Errorf("sample %d: %w", i+1, err)
	}
	if g.streak = min(g.streak+1, maxStreak); learned {
		g.streak = 0
	}
	return nil
}

func (t *trainer) learn(s *sample.Sample, view, class int, pace float32) (bool, error) {
	if err := t.vocabulary.read(&t.bag, s, view); err != nil {
		return false, err
	}
	if t.vocabulary.kind != plainStrings {
		t.dropSegments()
	}
	return t.network.learn(&t.bag, class, pace), nil
}

// dropSegments takes some segments out of the bag, so that no class comes to rest on a few.
func (t *trainer) dropSegments() {
	rows := t.bag.rows
	for range int(segmentDropout * float32(len(rows))) {
		last := len(rows) - 1
		rows[t.random.IntN(len(rows))] = rows[last]
		rows = rows[:last]
	}
	t.bag.rows = rows
}

// tryHeldOut scores the glyphs held out so far, and puts them in play.
func (t *trainer) tryHeldOut() error {
	for class := range t.decks {
		d := &t.decks[class]
		for _, g := range d.glyphs[d.inPlay:] {
			s := &t.set.Samples[g.first]
			scores, views := make([]float32, len(t.network.scores)), t.vocabulary.views(s)
			for view := range views {
				if err := t.vocabulary.read(&t.bag, s, view); err != nil {
					return fmt.Errorf("sample %d: %w", g.first+1, err)
				}
				t.network.score(&t.bag)
				for i, score := range t.network.scores {
					scores[i] += score / float32(views)
				}
			}
			t.trials = append(t.trials, trial{scores, class})
		}
		d.inPlay = len(d.glyphs)
	}
	return nil
}
