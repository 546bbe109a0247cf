package line

import (
	"regexp"

	"github.com/glyphgram/glyphgram/internal/wire"
)

// A Usage is a kind of text, such as a date, that is more or less usual than its glyphs
// alone suggest. The network sees only a few glyphs at once, so it cannot know that a
// slanting stroke is a 1 in an amount, and a slash in a date.
type Usage struct {
	Texts *regexp.Regexp
	Odds  float64
}

// Usages returns those of the model.
func (m *Model) Usages() []Usage { return m.usages }

// Odds returns those of the first usage that matches a text, or else 1.
func (m *Model) Odds(text string) float64 {
	for _, usage := range m.usages {
		if usage.Texts.MatchString(text) {
			return usage.Odds
		}
	}
	return 1
}

func writeUsages(w *wire.Writer, usages []Usage) {
	w.Int(len(usages))
	for _, usage := range usages {
		w.String(usage.Texts.String())
		w.Float(usage.Odds)
	}
}

func readUsages(r *wire.Reader) (usages []Usage) {
	const mostOdds = 1e6
	for range r.Len() {
		texts, err := regexp.Compile(r.String())
		odds := r.Float()
		r.Require(err == nil && odds >= 1/mostOdds && odds <= mostOdds)
		usages = append(usages, Usage{texts, odds})
	}
	return usages
}
