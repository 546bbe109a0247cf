package glyphgram

import (
	"cmp"
	"slices"

	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/infer/line"
)

// A view is a line as the line model reads it on one grid.
type view struct {
	counter strip.Counter
	*line.Reader
}

// A candidate is a text, as the view that gave it the most read it.
type candidate struct {
	line.Hypothesis
	view *view
	text string
	// pooled is its mean probability over the views.
	pooled float64
}

// A poll is what the views of a line say on average.
type poll struct {
	candidates     []candidate // likeliest first
	blank, unknown float64
	views          int
}

// add takes in what one more view says.
func (p *poll) add(found []candidate, blank, unknown float64) {
	p.views++
	share := 1 / float64(p.views)
	p.blank += float64(share * (blank - p.blank))
	p.unknown += float64(share * (unknown - p.unknown))
	for i := range p.candidates {
		p.candidates[i].pooled = float64(p.candidates[i].pooled * (1 - share))
	}
	for _, c := range found {
		c.pooled = float64(c.pooled * share)
		i := slices.IndexFunc(p.candidates, func(other candidate) bool { return other.text == c.text })
		if i < 0 {
			p.candidates = append(p.candidates, c)
			continue
		}
		known := &p.candidates[i]
		if known.pooled += c.pooled; c.Probability > known.Probability {
			known.Hypothesis, known.view = c.Hypothesis, c.view
		}
	}
	p.sort()
}

func (p *poll) sort() {
	slices.SortStableFunc(p.candidates, func(a, b candidate) int { return cmp.Compare(b.pooled, a.pooled) })
}

// reweigh multiplies n probabilities by their factors, and scales them to the sum that
// they had. One whose factor is 0 stays as it is.
func reweigh(n int, at func(i int) (probability *float64, factor float64)) {
	var before, after float64
	for i := range n {
		if p, factor := at(i); factor > 0 {
			before, after = before+*p, after+float64(factor**p)
		}
	}
	for i := 0; i < n && after > 0; i++ {
		if p, factor := at(i); factor > 0 {
			*p *= factor * before / after
		}
	}
}
