package line

import (
	"regexp"

	"github.com/glyphgram/glyphgram/infer/pattern"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// A Usage is a kind of text, such as a date, that is more or less usual than its glyphs
// alone suggest. The network sees only a few glyphs at once, so it cannot know that a
// slanting stroke is a 1 in an amount, and a slash in a date.
type Usage struct {
	// Texts is matched from end to end, as by [pattern.Compile].
	Texts *regexp.Regexp
	Odds  float64
}

// Usages returns those of the model.
func (m *Model) Usages() []Usage { return m.usages }

// Odds returns those of the first usage that matches a text, or else 1.
func (m *Model) Odds(text []Glyph) float64 {
	for i, automaton := range m.usageAutomata() {
		if automaton == nil {
			continue
		}
		state := pattern.Start
		for j := 0; j < len(text) && state != pattern.Dead; j++ {
			state = automaton.Step(state, text[j].Class)
		}
		if automaton.Accepts(state) {
			return m.usages[i].Odds
		}
	}
	return 1
}

// compileUsages gives nil for a usage that is no pattern of the model's classes.
func (m *Model) compileUsages() []*pattern.Automaton {
	automata := make([]*pattern.Automaton, len(m.usages))
	for i, usage := range m.usages {
		automata[i], _ = pattern.Compile(usage.Texts.String(), m.classes)
	}
	return automata
}

func writeUsages(w *wire.Writer, usages []Usage) {
	w.Int(len(usages))
	for _, usage := range usages {
		w.String(usage.Texts.String())
		w.Float(usage.Odds)
	}
}

func readUsages(r *wire.Reader) (usages []Usage) {
	const mostOdds, mostUsages = 1e6, 16 // each takes time to compile
	for range r.Len() {
		texts, err := regexp.Compile(r.String())
		odds := r.Float()
		r.Require(err == nil && odds >= 1/mostOdds && odds <= mostOdds && len(usages) < mostUsages)
		usages = append(usages, Usage{texts, odds})
	}
	return usages
}
