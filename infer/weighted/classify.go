package weighted

import (
	"fmt"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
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
	model     *Model
	bag       segment.Bag
	detectors []float32
	// scores are the log-odds from one member and view, and total is their sum.
	scores, total []float32
}

// NewClassifier returns a [*Classifier].
func (m *Model) NewClassifier() infer.Classifier { return m.newClassifier() }

func (m *Model) newClassifier() *Classifier {
	return &Classifier{
		model:     m,
		detectors: make([]float32, m.width),
		scores:    make([]float32, m.outputs()),
		total:     make([]float32, m.outputs()),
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
	return v.Err != nil || v.Class != infer.Tie && v.Scores[v.Class] >= sureAbove
}

// classify returns the numbers of views and of members that the verdict rests on.
func (c *Classifier) classify(s *sample.Sample, v *infer.Verdict) (views, voters int) {
	if c.Glance(s, v) {
		return 1, 1
	}
	views = c.model.vocabulary.Views(s)
	c.judge(s, v, views, members)
	return views, members
}

// judge gives the verdict of the mean scores of the first views and members.
func (c *Classifier) judge(s *sample.Sample, v *infer.Verdict, views, voters int) {
	m := c.model
	clear(c.total)
	for view := range views {
		if v.Err = m.vocabulary.Read(&c.bag, s, view); v.Err != nil {
			return
		}
		scale := scaleOf(&c.bag)
		for _, member := range m.members[:voters] {
			c.detect(member)
			vector.Dots(c.scores, member.classWeights, c.detectors)
			for i, score := range c.scores {
				c.total[i] += scale * score
			}
		}
	}
	v.Scores = softmax(v.Scores, c.total, 1/float64(views*voters))[:len(m.classes)]
	v.Class = winner(c.total[:len(m.classes)])
}

// detect sets the detectors to a member's response to the bag.
func (c *Classifier) detect(m member) {
	vector.SumBytes(c.detectors, m.segmentWeights, c.bag.Rows)
	vector.Gate(c.detectors, c.detectors)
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
		dst[i] = math.Exp(factor * float64(score-best))
		sum += dst[i]
	}
	for i := range dst {
		dst[i] /= sum
	}
	return dst
}

// Explain gives each position's vote for class against rival. The votes add up
// to the margin, which is the logarithm of the ratio of their probabilities.
//
// That is exact because detectors have no bias: once it is known which of them
// fire, a score is a plain sum over the segments.
func (m *Model) Explain(s *sample.Sample, class, rival int) (infer.Reason, error) {
	if min(class, rival) < 0 || max(class, rival) >= len(m.classes) {
		return infer.Reason{}, fmt.Errorf("cannot compare classes %d and %d of %d", class, rival, len(m.classes))
	}
	c := m.newClassifier()
	var verdict infer.Verdict
	var reason infer.Reason
	views, voters := c.classify(s, &verdict)
	for view := range views {
		if err := m.vocabulary.Read(&c.bag, s, view); err != nil {
			return infer.Reason{}, err
		}
		votes := make([]float64, len(s.Tree)+segment.View(s, view).Len())
		share := float64(scaleOf(&c.bag)) / float64(views*voters)
		for _, member := range m.members[:voters] {
			c.detect(member)
			for i, row := range c.bag.Rows {
				vote := share * c.vote(member, int(row), class, rival)
				reason.Margin += vote
				// Only the empty string has no position to show a vote at.
				if at := int(c.bag.At[i]); at < len(votes) {
					votes[at] += vote
				}
			}
		}
		reason.Votes = append(reason.Votes, votes)
	}
	return reason, nil
}

// vote returns what a segment adds to the lead of class through the detectors that fire.
func (c *Classifier) vote(m member, row, class, rival int) (vote float64) {
	width := len(c.detectors)
	for i, weight := range m.segmentWeights[row*width:][:width] {
		if c.detectors[i] > 0 {
			vote += float64(weight) * float64(m.classWeights[class*width+i]-m.classWeights[rival*width+i])
		}
	}
	return vote
}
