package glyphgram

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/line"
	"github.com/glyphgram/glyphgram/infer/pattern"
)

// A Model classifies glyphs, reads lines, or both. It never changes, and any
// number of goroutines may use it at once.
type Model struct {
	glyph *glyphPart         // nil if the model only reads lines
	lines func() *line.Model // nil if it only classifies

	options     ClassifyOptions
	excluded    []bool             // for each class of the automata, if options.Only is set
	pattern     *pattern.Automaton // over readClasses, if options.Pattern is set
	classifiers *sync.Pool         // of *classifier
	lineReaders *sync.Pool         // of *lineReader
}

// unknownBreadth is the most [sample.Pose.Breadth] for a model that may have had
// symbols in parts side by side. It admits the doubled letters of Omniglot's Korean.
const unknownBreadth = 2.3

// A glyphPart is the settings of an extractor and the automata learned from its samples.
type glyphPart struct {
	automata  infer.Model
	method    *method
	scale     infer.Scale
	extractor extract.Settings // zero if the samples were not from images
	blank     blankClass
	// maxBreadth is that of one glyph, or 0 in a model of format 1.
	maxBreadth float32
	notation   notation
}

// A blankClass is the class that images without ink are of. Its label is "" if there is none.
type blankClass struct {
	label  string
	images int
}

// ClassifyOptions change how a model answers. They are not saved with it.
type ClassifyOptions struct {
	// Top is the number of classes to list in [Result.Ranking].
	Top int
	// MinConfidence is the confidence below which an answer is undecided.
	MinConfidence float64
	// Only, if not empty, lists the classes that may be answered. Probabilities are
	// then those given that the glyph is of none of the others.
	Only []string
	// Ink, if set, says whether ink is dark or light, in place of the model's own setting.
	Ink ink.Polarity
	// Pattern, if not empty, is a regular expression that each line of [Model.Read] must match
	// from end to end. It settles doubtful glyphs; writing that plainly breaks it is undecided.
	Pattern string
}

var (
	errNoGlyphPart = errors.New("the model only reads lines, so it cannot classify")
	errNoExtractor = errors.New("the model was learned from plain strings or trees, so it cannot read images")
	errNilImage    = errors.New("the image is nil")
)

func newModel(glyph *glyphPart) *Model {
	return &Model{glyph: glyph, classifiers: new(sync.Pool), lineReaders: new(sync.Pool)}
}

func newGlyphPart(automata infer.Model, extractor extract.Settings) *glyphPart {
	return &glyphPart{automata: automata, method: methodOf(automata), scale: automata.Summary().Scale, extractor: extractor}
}

func (g *glyphPart) readsImages() bool { return g.extractor != extract.Settings{} }

func (g *glyphPart) breadthLimit() float32 { return cmp.Or(g.maxBreadth, unknownBreadth) }

// blankPlace returns where the blank class sorts among the automata's, if it is not one of them.
func (g *glyphPart) blankPlace() (place int, apart bool) {
	place, found := slices.BinarySearch(g.automata.Classes(), g.blank.label)
	return place, g.blank.label != "" && !found
}

// With returns a model that shares m's automata and answers as the options say.
func (m *Model) With(options ClassifyOptions) (*Model, error) {
	switch {
	case options.Top < 0:
		return nil, settingsErrorf("cannot list the top %d classes", options.Top)
	case !(options.MinConfidence >= 0 && options.MinConfidence <= 1):
		return nil, settingsErrorf("the least confidence must be from 0 to 1, not %g", options.MinConfidence)
	case options.MinConfidence > 0 && m.Scale() == infer.Distance:
		return nil, settingsErrorf("a least confidence does not apply to a model that scores by distance")
	case options.Ink != "" && m.glyph != nil && !m.glyph.readsImages():
		return nil, settingsErrorf("ink does not apply to a model that was not learned from images")
	}
	if _, err := (extract.Settings{Ink: options.Ink}).Resolve(); err != nil {
		return nil, &SettingsError{Err: err}
	}
	excluded, err := m.allBut(options.Only)
	if err != nil {
		return nil, err
	}
	options.Only = slices.Clone(options.Only)
	changed := *m
	changed.options, changed.excluded, changed.classifiers = options, excluded, new(sync.Pool)
	if changed.pattern, changed.lineReaders = nil, new(sync.Pool); options.Pattern != "" {
		if changed.pattern, err = pattern.Compile(options.Pattern, m.readClasses()); err != nil {
			return nil, &SettingsError{Err: err}
		}
	}
	return &changed, nil
}

// readClasses returns the labels that [Model.Read] gives.
func (m *Model) readClasses() []string {
	if m.lines == nil {
		return m.Classes()
	}
	return m.lines().Classes()
}

// LineClasses returns the characters that the model reads in a line, sorted, or nil
// if it has no line part.
func (m *Model) LineClasses() []string {
	if m.lines == nil {
		return nil
	}
	return slices.Clone(m.lines().Classes())
}

// allBut marks the automata's classes that are not among the labels, if there are any labels.
func (m *Model) allBut(labels []string) (excluded []bool, _ error) {
	known := m.Classes()
	for _, label := range labels {
		if !slices.Contains(known, label) && !slices.Contains(m.readClasses(), label) {
			return nil, settingsErrorf("the model has no class %q", label)
		}
	}
	if len(labels) > 0 && m.glyph != nil {
		for _, label := range m.glyph.automata.Classes() {
			excluded = append(excluded, !slices.Contains(labels, label))
		}
	}
	return excluded, nil
}

// Classes returns the labels that the model knows, sorted.
func (m *Model) Classes() []string {
	if m.glyph == nil {
		return m.LineClasses()
	}
	labels := slices.Clone(m.glyph.automata.Classes())
	if place, apart := m.glyph.blankPlace(); apart {
		return slices.Insert(labels, place, m.glyph.blank.label)
	}
	return labels
}

// Algorithm returns the algorithm that learned the model's glyphs, or "" if it only reads lines.
func (m *Model) Algorithm() Algorithm {
	if m.glyph == nil {
		return ""
	}
	return m.glyph.method.algorithm
}

// Extractor returns the settings that turn images into the model's samples. It
// reports false for a model that was not learned from images of glyphs.
func (m *Model) Extractor() (extract.Settings, bool) {
	if m.glyph == nil || !m.glyph.readsImages() {
		return extract.Settings{}, false
	}
	settings := m.glyph.extractor
	if m.options.Ink != "" {
		settings.Ink = m.options.Ink
	}
	return settings, true
}

// Scale tells whether the model scores classes by distance or by probability.
func (m *Model) Scale() infer.Scale {
	if m.glyph == nil {
		return infer.Probability
	}
	return m.glyph.scale
}

// Summary returns the learner's settings and the size of each class's automaton.
func (m *Model) Summary() infer.Summary {
	if m.glyph == nil {
		return infer.Summary{Scale: m.Scale(), Classes: make([][]infer.Fact, len(m.lines().Classes()))}
	}
	summary, blank := m.glyph.automata.Summary(), m.glyph.blank
	if blank.label != "" {
		summary.Settings = append(slices.Clip(summary.Settings), infer.Fact{Name: "blank", Value: blank.label})
	}
	if place, apart := m.glyph.blankPlace(); apart && len(summary.Classes) > 0 {
		facts := []infer.Fact{{Name: "samples", Value: blank.images}}
		summary.Classes = slices.Insert(slices.Clone(summary.Classes), place, facts)
	}
	return summary
}

// Export writes the automaton of a class in a notation that other tools read.
func (m *Model) Export(w io.Writer, label string, format infer.Format) error {
	if m.glyph == nil {
		return errNoGlyphPart
	}
	exporter, ok := m.glyph.automata.(infer.Exporter)
	if !ok {
		return fmt.Errorf("a %s model has no automaton for each class to export; train one with %s or %s", m.Algorithm(), TTSS, ECGI)
	}
	class, ok := slices.BinarySearch(exporter.Classes(), label)
	if !ok && label == m.glyph.blank.label && label != "" {
		return fmt.Errorf("the class %q is that of blank images, and has no automaton", label)
	} else if !ok {
		return fmt.Errorf("the model has no class %q", label)
	}
	return exporter.Export(w, class, format)
}
