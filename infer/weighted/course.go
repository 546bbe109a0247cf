package weighted

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
)

// A course is the plan of training that the members share.
type course struct {
	set        *infer.TrainingSet
	vocabulary *segment.Vocabulary
	labels     []string
	examples   [][]example // by class
	count      int         // of all examples
	// shares holds the running total of how often each class is drawn.
	shares []float64
	// Each member has so many detectors, and learns from so many patterns.
	detectors, steps int
	done             atomic.Int64
}

// An example is a sample of the training set with the distorted copies that follow it.
type example struct {
	first, copies int32
	// streak counts the times in a row that there was nothing to learn from it.
	streak uint8
}

// The number of steps is stepsScale times a small power of the number of
// examples, times the square root of the tens of classes. That is 1,100 passes
// over 100 digits and 25 over 60,000, after which accuracy rises only slowly.
const (
	stepsScale = 18_000
	stepsPower = 0.4
	minPasses  = 3
	// Samples that cannot be distorted are soon known by heart.
	maxPlainPasses     = 60
	maxDistortedPasses = 2000
)

// A member has this many detectors, and twice as many from manyClasses on.
const (
	memberDetectors = 128
	manyClasses     = 32
)

// classPower is the power of its size by which a class is drawn. It is small, so
// that a large class cannot crowd out a small one.
const classPower = 0.25

func newCourse(set *infer.TrainingSet, v *segment.Vocabulary, effort float64) *course {
	byLabel, count := map[string][]example{}, 0
	for i := range set.Samples {
		s := &set.Samples[i]
		examples := byLabel[s.Label]
		if s.Copy > 0 && i > 0 && set.Samples[i-1].Label == s.Label {
			examples[len(examples)-1].copies++
			continue
		}
		byLabel[s.Label] = append(examples, example{first: int32(i)})
		count++
	}
	c := &course{set: set, count: count, vocabulary: v, labels: slices.Sorted(maps.Keys(byLabel)), detectors: memberDetectors}
	if len(c.labels) >= manyClasses {
		c.detectors *= 2
	}
	total := 0.0
	for _, label := range c.labels {
		total += math.Pow(float64(len(byLabel[label])), classPower)
		c.examples, c.shares = append(c.examples, byLabel[label]), append(c.shares, total)
	}

	steps := stepsScale * math.Pow(float64(count), stepsPower) * math.Sqrt(max(1, float64(len(c.labels))/10))
	steps = min(steps, maxDistortedPasses*float64(count))
	if set.NewDistorter == nil {
		steps = min(steps, maxPlainPasses*float64(len(set.Samples)*v.Views(&set.Samples[0])))
	}
	c.steps = int(math.Ceil(effort * max(steps, minPasses*float64(count))))
	return c
}

// A deck deals the examples of a class in one random order after another.
type deck struct {
	examples []example
	// The examples from inPlay on are held out.
	next, inPlay int
}

// maxHeld is about the most examples that a member holds out. They are enough to
// fit one number.
const maxHeld = 3000

// newDeck returns a member's deck of a class, with a twentieth held out, or one
// example if it has at least four. Each member holds out another part of the same
// shuffle, so that every example is in play for some member all along.
func (c *course) newDeck(class, place int, seed uint64) deck {
	examples := slices.Clone(c.examples[class])
	shuffle(examples, rand.New(rand.NewPCG(seed, members)))
	held := min((len(examples)+16)/20, maxHeld/len(c.labels)+1)
	end := (place + 1) * held
	return deck{examples: slices.Concat(examples[end:], examples[:end]), inPlay: len(examples) - held}
}

func shuffle(examples []example, random *rand.Rand) {
	random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
}

// maxStreak bounds how seldom an easy example is dealt.
const maxStreak = 16

// deal returns the next example. It mostly passes over those that have long been
// easy, so that the time goes to hard ones and to rare styles.
func (d *deck) deal(random *rand.Rand) *example {
	for {
		if d.next == d.inPlay {
			shuffle(d.examples[:d.inPlay], random)
			d.next = 0
		}
		e := &d.examples[d.next]
		d.next++
		if random.IntN(1+int(e.streak)) == 0 {
			return e
		}
	}
}
