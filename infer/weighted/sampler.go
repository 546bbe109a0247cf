package weighted

import (
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/exact"
)

// An example is a sample of the training set with the distorted copies that follow it.
type example struct {
	first, copies int32
	// varied tells that it has copies or views.
	varied bool
	// streak counts the times in a row that there was nothing to learn from it.
	streak uint8
}

// A sampler chooses the examples to learn from, and keeps some back for a while.
type sampler struct {
	random *rand.Rand
	// pools has one for each class, and then one for each of the strayLabels.
	pools   []pool
	classes int
	// shares holds the running total of how often each pool is drawn from.
	shares []float64
	// examples is the number in all classes.
	examples   int
	favourites []favourite
}

type favourite struct {
	example
	output int
}

// favouriteShare of all draws go to the favourites, if there are any.
const favouriteShare = 0.1

// A pool gives the examples of one output in one random order after another.
type pool struct {
	examples []example
	// given counts those that were not made up.
	given int
	// The examples from inPlay on are held out.
	next, inPlay int
}

// classPower is the power of its size by which a class is drawn. It is small, so
// that a large class cannot crowd out a small one.
const classPower = 0.25

// Made-up strays of each kind are drawn this often for each example of a class.
// Among few examples, more would teach a model to doubt other hands.
var (
	straysAmongFew  = [len(strayLabels)]float64{0.006, 0.03}
	straysAmongMany = [len(strayLabels)]float64{0.025, 0.06}
)

// maxStreak bounds how seldom an easy example is drawn.
const maxStreak = 16

func newSampler(set *infer.TrainingSet, classes []string, random *rand.Rand) *sampler {
	s := &sampler{random: random, pools: make([]pool, len(classes)+len(strayLabels))}
	pools := map[string]*pool{}
	for output, label := range slices.Concat(classes, strayLabels[:]) {
		pools[label] = &s.pools[output]
	}
	for i := range len(set.Samples) + len(set.Strays) {
		p := pools[set.At(i).Label]
		if set.At(i).Copy > 0 && i > 0 && set.At(i-1).Label == set.At(i).Label {
			original := &p.examples[len(p.examples)-1]
			original.copies, original.varied = original.copies+1, true
			continue
		}
		if p.examples = append(p.examples, example{first: int32(i), varied: len(set.At(i).Views) > 0}); i < len(set.Samples) {
			p.given++
		}
	}
	// An output that nothing teaches would only take probability from the others.
	for len(s.pools[len(s.pools)-1].examples) == 0 {
		s.pools = s.pools[:len(s.pools)-1]
	}
	s.classes = len(classes)
	for _, p := range s.pools[:s.classes] {
		s.examples += p.given
	}
	strayShares := straysAmongFew
	if s.hasMany() {
		strayShares = straysAmongMany
	}
	total := 0.0
	for output := range s.pools {
		p := &s.pools[output]
		shuffle(p.examples, random)
		p.inPlay = len(p.examples)
		total += exact.Pow(float64(p.given), classPower)
		if output >= len(classes) && p.inPlay > 0 {
			total += float64(strayShares[output-len(classes)] * s.shares[len(classes)-1])
		}
		s.shares = append(s.shares, total)
	}
	return s
}

// manyExamples in a class show most ways to write it.
const manyExamples = 1000

func (s *sampler) hasMany() bool { return s.examples >= manyExamples*s.classes }

// holdOut keeps back a twentieth of the examples, until [sampler.release]. It
// leaves a small set whole, and a small class too.
func (s *sampler) holdOut() {
	const share, fewest, most = 20, 20, 3000 // the most are enough to fit one number
	const smallClass = 3
	all := s.examples
	if all < share*fewest {
		return
	}
	held, passed := min(all/share, most), 0
	for class := range s.classes {
		p := &s.pools[class]
		if p.given > smallClass {
			p.inPlay -= (passed+p.given)*held/all - passed*held/all
		}
		passed += p.given
	}
}

// favour has some examples drawn more often, whatever their classes.
func (s *sampler) favour(favoured func(example) bool) {
	for output, p := range s.pools {
		for _, e := range p.examples {
			if favoured(e) {
				s.favourites = append(s.favourites, favourite{e, output})
			}
		}
	}
}

func shuffle(examples []example, random *rand.Rand) {
	random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
}

// draw returns the next example. It mostly passes over those that have long been
// easy, so that the time goes to hard ones and to rare styles.
func (s *sampler) draw() (output int, e *example) {
	if len(s.favourites) > 0 && s.random.Float64() < favouriteShare {
		f := &s.favourites[s.random.IntN(len(s.favourites))]
		return f.output, &f.example
	}
	output = sort.SearchFloat64s(s.shares, (1-float64(s.random.Float64()))*s.shares[len(s.shares)-1])
	for p := &s.pools[output]; ; {
		if p.next == p.inPlay {
			shuffle(p.examples[:p.inPlay], s.random)
			p.next = 0
		}
		e = &p.examples[p.next]
		p.next++
		if s.random.IntN(1+int(e.streak)) == 0 {
			return output, e
		}
	}
}

// held returns the examples that are held out, with their classes.
func (s *sampler) held() (trials []trial) {
	for class, p := range s.pools {
		for _, e := range p.examples[p.inPlay:] {
			trials = append(trials, trial{sample: int(e.first), class: class})
		}
	}
	return trials
}

// release puts all examples in play.
func (s *sampler) release() {
	for i := range s.pools {
		s.pools[i].inPlay = len(s.pools[i].examples)
	}
}
