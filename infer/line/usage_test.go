package line

import (
	"regexp"
	"testing"
)

func TestOddsAreThoseOfTheFirstUsageThatMatches(t *testing.T) {
	m := newModel(abc)
	for i, texts := range []string{`z+`, `^(?:ab?)$`, `a.*`, `c*`} {
		m.usages = append(m.usages, Usage{regexp.MustCompile(texts), float64(i + 2)})
	}
	for text, want := range map[string]float64{"ab": 3, "abc": 4, "": 5, "cc": 5, "ca": 1} {
		var glyphs []Glyph
		for _, r := range text {
			glyphs = append(glyphs, Glyph{Class: int(r - 'a')})
		}
		if got := m.Odds(glyphs); got != want {
			t.Errorf("%q has the odds %v, want %v", text, got, want)
		}
	}
}
