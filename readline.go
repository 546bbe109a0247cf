package glyphgram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/infer/line"
	"github.com/glyphgram/glyphgram/infer/pattern"
	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/sample"
)

// lineViews differ in what is a matter of chance, so that its errors average out.
var lineViews = [...]strip.View{
	{},
	{Zoom: -0.1, Stretch: 0.12, Contrast: -0.15, Shear: -0.08},
	{Zoom: 0.14, Stretch: -0.05, Contrast: 0.2, Shear: 0.08},
}

// wideViews take their place where the first shows glyphs far wider than tall, as in a
// stretched picture of a display.
var wideViews = [len(lineViews)]strip.View{
	{},
	{Zoom: -0.1, Stretch: -0.2, Contrast: -0.15, Shear: -0.08},
	{Zoom: 0.05, Stretch: -0.35, Contrast: 0.2},
}

// settled is the probability from which nothing is worth another look.
const settled = 0.98

// planViews returns the views for a line, and the probability of a text at which to stop reading them.
// More views mended few more of the ORAND training cheques, and cost time on each.
func planViews(columns, glyphs int) (views *[len(lineViews)]strip.View, enough float64) {
	const (
		shortLine, wideGlyph      = 40, 10 // columns
		forEachGlyph, forEachWide = 0.76, 0.92
	)
	switch {
	case columns < shortLine:
		return &lineViews, settled
	case columns > wideGlyph*(glyphs+1):
		return &wideViews, exact.Pow(forEachWide, float64(glyphs))
	}
	return &lineViews, exact.Pow(forEachGlyph, float64(glyphs))
}

// A lineReader is the working memory with which one goroutine uses a model's line part.
type lineReader struct {
	model     *Model
	classes   []string
	automaton *pattern.Automaton
	allowed   []bool // by class, if only some are

	finder  strip.Finder
	strip   strip.Strip
	line    sample.Line
	views   [len(lineViews)]view
	divider strip.Divider
	second  *secondLook // nil if the model has no glyph part that can give one
}

func (m *Model) borrowLineReader() *lineReader {
	if r, ok := m.lineReaders.Get().(*lineReader); ok {
		return r
	}
	classes := m.lines().Classes()
	r := &lineReader{model: m, classes: classes, automaton: cmp.Or(m.pattern, pattern.Any(len(classes))), second: newSecondLook(m, classes)}
	for i := range r.views {
		r.views[i].Reader = m.lines().NewReader()
	}
	for i := 0; i < len(classes) && len(m.options.Only) > 0; i++ {
		r.allowed = append(r.allowed, slices.Contains(m.options.Only, classes[i]))
	}
	return r
}

func (r *lineReader) pollViews() (p poll) {
	views, sure := &lineViews, settled
	for i := range r.views {
		v := &r.views[i]
		v.counter.Count(&r.strip, views[i], &r.line)
		unknown, blank := v.Scan(r.line, r.allowed)
		var found []candidate
		for _, h := range v.Search(r.automaton) {
			found = append(found, candidate{h, v, r.spell(h.Text), h.Probability})
		}
		if r.model.pattern == nil {
			reweigh(len(found), func(i int) (*float64, float64) { return &found[i].pooled, r.model.lines().Odds(found[i].Text) })
		}
		p.add(found, blank, unknown)

		if i == 0 && len(found) > 0 {
			views, sure = planViews(r.line.Columns(), len(found[0].Text))
		}
		if max(p.blank, p.unknown) >= settled || len(p.candidates) > 0 && (1-p.unknown)*p.candidates[0].pooled >= sure {
			break
		}
	}
	return p
}

func (r *lineReader) spell(glyphs []line.Glyph) string {
	var text strings.Builder
	for _, glyph := range glyphs {
		text.WriteString(r.classes[glyph.Class])
	}
	return text.String()
}

// readLine reads a band as one line. Its ranking is whole, and its confidence is not yet held to the least.
func (r *lineReader) readLine(band strip.Band, light bool) Reading {
	r.finder.Cut(band, light, &r.strip)
	p := r.pollViews()
	// What fits the pattern competes with all that does not, at the odds that a writer breaks it.
	fitting, unfitting := 0.0, 1.0
	for _, c := range p.candidates {
		fitting += c.pooled
	}
	if r.model.pattern != nil {
		unfitting = line.Surprise
	}
	unfitting = float64(unfitting * max(0, 1-fitting))
	switch {
	case p.blank > 0.5 && r.strip.IsBusy(), p.unknown > 0.5:
		return Reading{Undecided: NoClass}
	case p.blank > 0.5:
		return Reading{Confidence: (1 - p.unknown) * p.blank, Ranking: []Score{{"", (1 - p.unknown) * p.blank}}}
	case r.model.pattern != nil && fitting < unfitting:
		return Reading{Undecided: NoFit}
	case fitting == 0:
		return Reading{Undecided: LowConfidence}
	}

	pieces := r.divide(&p.candidates[0])
	var factors [][]float64
	if first := p.candidates[0].text; r.second != nil && len(p.candidates) > 1 {
		factors = r.second.weigh(&r.divider, pieces, p.candidates)
		p.sort()
		if p.candidates[0].text != first {
			pieces = r.divide(&p.candidates[0])
		}
	}
	if r.second != nil {
		if p.unknown = r.second.suspect(&r.divider, pieces, p.candidates[0].Text, p.unknown); p.unknown > 0.5 {
			return Reading{Undecided: NoClass}
		}
	}
	reading := Reading{Text: p.candidates[0].text, Glyphs: r.glyphs(&p.candidates[0], pieces, factors)}
	for _, c := range p.candidates[:min(len(p.candidates), max(1, r.model.options.Top))] {
		reading.Ranking = append(reading.Ranking, Score{c.text, (1 - p.unknown) * c.pooled / (fitting + unfitting)})
	}
	reading.Confidence = reading.Ranking[0].Value
	return reading
}

func (r *lineReader) divide(c *candidate) []strip.Piece {
	columns := make([]float32, len(c.Text))
	for i, glyph := range c.Text {
		columns[i] = glyph.Column()
	}
	return r.divider.Divide(&r.strip, &c.view.counter, columns)
}

// glyphs describes the glyphs of a candidate, with the factors of any second look at each.
func (r *lineReader) glyphs(c *candidate, pieces []strip.Piece, factors [][]float64) []Glyph {
	const faintestRival = 0.001
	glyphs := make([]Glyph, len(c.Text))
	var odds []float64
	for i, read := range c.Text {
		if odds = c.view.Rivals(odds, c.Text, i); len(factors) == len(c.Text) && factors[i] != nil {
			reweigh(len(odds), func(class int) (*float64, float64) { return &odds[class], factors[i][class] })
		}
		g := &glyphs[i]
		g.Label, g.Confidence, g.Box = r.classes[read.Class], odds[read.Class], r.strip.InPicture(pieces[i])
		for class := 0; class < len(odds) && r.model.options.Top > 1; class++ {
			if class != read.Class && odds[class] >= faintestRival {
				g.Rivals = append(g.Rivals, Score{r.classes[class], odds[class]})
			}
		}
		slices.SortStableFunc(g.Rivals, byValue)
	}
	return glyphs
}
