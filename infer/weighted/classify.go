package weighted

import (
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/internal/vector"
	"github.com/glyphgram/glyphgram/sample"
)

// sureAbove is the confidence from which a glance settles the matter. That is 97 in
// 100 of MNIST's last 10,000 training images, and looking again at the rest of
// them mends no more errors.
const sureAbove = 0.98

// A Classifier holds the working memory for classifying with one model. It
// serves one goroutine at a time.
type Classifier struct {
	model  *Model
	bag    segment.Bag
	hidden []float32
	// scores are the log-odds from one member and view, and total is their sum.
	scores, total []float32
	// shifts holds what the sample's pose has added to the total of each class.
	shifts        []float32
	probabilities []float64
}

// NewClassifier returns a [*Classifier].
func (m *Model) NewClassifier() infer.Classifier { return m.newClassifier() }

func (m *Model) newClassifier() *Classifier {
	return &Classifier{
		model:  m,
		hidden: make([]float32, m.width),
		scores: make([]float32, m.outputs()),
		shifts: make([]float32, len(m.classes)),
		total:  make([]float32, m.outputs()),
	}
}

// Classify gives each sample's probability of being of each class.
func (c *Classifier) Classify(samples []sample.Sample, verdicts []infer.Verdict) {
	for i := range samples {
		c.classify(&samples[i], &verdicts[i])
	}
}

// Glance judges a sample by its string or tree alone, with one member. If it is
// sure, [Classifier.Classify] gives the same verdict whatever the sample's views
// are, so they need not be extracted.
func (c *Classifier) Glance(s *sample.Sample, v *infer.Verdict) (sure bool) {
	c.judge(s, v, 1, 1)
	return v.Err != nil || v.Class >= 0 && v.Scores[v.Class] >= sureAbove
}

// classify returns the numbers of views and of members that the verdict rests on.
func (c *Classifier) classify(s *sample.Sample, v *infer.Verdict) (views, voters int) {
	if c.Glance(s, v) {
		return 1, 1
	}
	views, voters = c.model.vocabulary.Views(s), len(c.model.members)
	if views*voters > 1 {
		c.judge(s, v, views, voters)
	}
	return views, voters
}

// judge gives the verdict of the mean scores of the first views and members.
func (c *Classifier) judge(s *sample.Sample, v *infer.Verdict, views, voters int) {
	m := c.model
	clear(c.total)
	for view := range views {
		if v.Err = m.vocabulary.Read(&c.bag, s, view); v.Err != nil {
			return
		}
		scale := scaleOf(&c.bag) / float32(views*voters)
		for _, member := range m.members[:voters] {
			c.activate(member)
			vector.Dots(c.scores, member.classWeights, c.hidden)
			for i, score := range c.scores {
				c.total[i] += float32(scale * score)
			}
		}
	}
	for i := range m.lookalikes {
		m.lookalikes[i].decide(c.total, c.shifts, s.Pose)
	}
	c.probabilities = softmax(c.probabilities, c.total, 1)
	v.Scores = append(v.Scores[:0], c.probabilities[:len(m.classes)]...)
	v.Class = m.answer(c.total, c.probabilities)
}

// answer returns the likeliest of the classes, unless none of them is likelier still.
func (m *Model) answer(scores []float32, probabilities []float64) int {
	var strays [len(strayLabels)]float64
	copy(strays[:], probabilities[len(m.classes):])
	noClass, several := strays[0], strays[1]
	best := slices.Max(probabilities[:len(m.classes)])
	switch {
	case best >= noClass+several:
		return winner(scores[:len(m.classes)])
	case several > noClass:
		return infer.SeveralGlyphs
	}
	return infer.NoClass
}

// activate sets the hidden units to a member's response to the bag.
func (c *Classifier) activate(m member) {
	vector.SumBytes(c.hidden, m.segmentWeights, c.bag.Rows)
	vector.Gate(c.hidden, c.hidden)
}

// winner returns the index of the greatest score, or [infer.Tie].
func winner(scores []float32) int {
	best, class := float32(math.Inf(-1)), infer.Tie
	for i, score := range scores {
		if score > best {
			best, class = score, i
		} else if score == best {
			class = infer.Tie
		}
	}
	return class
}

// softmax returns, in the memory of dst, the probabilities whose log-odds are
// the scores times factor.
func softmax(dst []float64, scores []float32, factor float64) []float64 {
	dst = slices.Grow(dst[:0], len(scores))[:len(scores)]
	best, sum := slices.Max(scores), 0.0
	for i, score := range scores {
		dst[i] = exact.Exp(factor * float64(score-best))
		sum += dst[i]
	}
	for i := range dst {
		dst[i] /= sum
	}
	return dst
}
