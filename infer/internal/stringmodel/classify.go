package stringmodel

import (
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/internal/classes"
	"github.com/glyphgram/glyphgram/infer/internal/trellis"
	"github.com/glyphgram/glyphgram/sample"
)

// temperature divides the log-likelihoods before they become posteriors. The
// error rules take each symbol's fate for independent, which overstates the
// evidence. On NIST validation digits the log-loss is least near 3 for TTSS and
// near 4 for ECGI.
const temperature = 3

// A scorer is the part of a classifier that goroutines share.
type scorer struct {
	costs *trellis.Costs
	plans []*trellis.Plan
	sizes []classes.Size
}

func (m *Model) newScorer() *scorer {
	s := &scorer{costs: m.costs(), sizes: m.sizes()}
	for _, class := range m.classes {
		s.plans = append(s.plans, NewPlan(class.Automaton, m.stochastic()).Compact())
	}
	return s
}

type classifier struct {
	*scorer
	model      *Model
	batch, tie trellis.Batch
	tied       []int
	tiedPlans  []*trellis.Plan
}

// NewClassifier returns a classifier for use by one goroutine at a time. Its
// distances are always exact.
func (m *Model) NewClassifier() infer.Classifier {
	return &classifier{scorer: m.scorer(), model: m}
}

func (c *classifier) Classify(samples []sample.Sample, verdicts []infer.Verdict) {
	c.batch.Words = c.batch.Words[:0]
	for i := range samples {
		if verdicts[i].Err = checkSample(&samples[i]); verdicts[i].Err == nil {
			c.batch.Add(c.model.alphabet, samples[i].String)
		}
	}
	least, words := c.batch.Measure(c.costs, c.plans...), c.batch.Words
	for i := range samples {
		v := &verdicts[i]
		if v.Class, v.Scores = infer.Tie, v.Scores[:0]; v.Err != nil {
			continue
		}
		for _, cost := range least[:len(c.plans)] {
			v.Scores = append(v.Scores, float64(cost))
		}
		if c.model.stochastic() {
			v.Class = c.likeliest(v.Scores)
		} else {
			v.Class = c.nearest(v.Scores, words[0])
		}
		least, words = least[len(c.plans):], words[1:]
	}
}

// nearest applies the paper's rule: the least distance, then the fewest
// substitutions at that distance.
func (c *classifier) nearest(distances []float64, word []int32) int {
	class, distance := classes.Least(distances)
	if class != infer.Tie || distance == 0 {
		return class
	}
	c.tied, c.tiedPlans = c.tied[:0], c.tiedPlans[:0]
	for class, d := range distances {
		if d == distance {
			c.tied, c.tiedPlans = append(c.tied, class), append(c.tiedPlans, c.plans[class])
		}
	}
	c.tie.Words = append(c.tie.Words[:0], word)
	costs := trellis.FewestSubstitutions(c.model.alphabet, min(len(word), int(distance)))
	if i, _ := classes.Least(c.tie.Measure(costs, c.tiedPlans...)); i != infer.Tie {
		return c.tied[i]
	}
	return infer.Tie
}

// likeliest turns the costs of the likeliest paths into posterior probabilities.
func (c *classifier) likeliest(scores []float64) int {
	for class := range scores {
		scores[class] /= costsPerNat
	}
	return classes.Posteriors(scores, c.sizes, temperature)
}
