package weighted

import (
	"bytes"
	"fmt"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/sample"
)

// Explain gives each position's vote for class against rival. The votes add up
// to the margin, which is the logarithm of the ratio of their probabilities.
//
// That is exact because hidden units have no bias: once it is known which of them
// fire, a score is a plain sum over the segments.
func (m *Model) Explain(s *sample.Sample, class, rival int) (infer.Reason, error) {
	if min(class, rival) < 0 || max(class, rival) >= len(m.classes) {
		return infer.Reason{}, fmt.Errorf("cannot compare classes %d and %d of %d", class, rival, len(m.classes))
	}
	c := m.newClassifier()
	c.bag.Locate = true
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
			c.activate(member)
			for i, row := range c.bag.Rows {
				vote := float64(share * c.vote(member, int(row), class, rival))
				reason.Margin += vote
				// Only the empty string has no position to show a vote at.
				if at := int(c.bag.At[i]); at < len(votes) {
					votes[at] += vote
				}
			}
		}
		reason.Votes = append(reason.Votes, votes)
	}
	if shift := float64(c.shifts[class] - c.shifts[rival]); shift != 0 {
		reason.Margin += shift
		spread(shift, reason.Votes[0], s.String.Text)
	}
	return reason, nil
}

// vote returns what a segment adds to the lead of class through the hidden units that fire.
func (c *Classifier) vote(m member, row, class, rival int) (vote float64) {
	width := len(c.hidden)
	for i, weight := range m.segmentWeights[row*width:][:width] {
		if c.hidden[i] > 0 {
			vote += float64(float64(weight) * float64(m.classWeights[class*width+i]-m.classWeights[rival*width+i]))
		}
	}
	return vote
}

// spread shares out the vote of a glyph's pose, which all its outline has alike.
func spread(vote float64, votes []float64, text []byte) {
	codes := len(votes) - bytes.Count(text, []byte{sample.Separator})
	for i := range votes {
		if i >= len(text) || text[i] != sample.Separator {
			votes[i] += vote / float64(codes)
		}
	}
}
