package glyphgram

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/infer"
)

// A Model is the settings of an extractor and the automata learned from its
// samples. It never changes, and any number of goroutines may use it at once.
type Model struct {
	method    *method
	automata  infer.Model
	extractor string // as in sample.Sample.Extractor; "" if the samples were not from images
	settings  extract.Settings
	scale     infer.Scale
	options   ClassifyOptions
	readers   *sync.Pool // of *reader
}

func newModel(method *method, automata infer.Model, extractor string) (*Model, error) {
	m := &Model{method: method, automata: automata, extractor: extractor, scale: automata.Summary().Scale, readers: new(sync.Pool)}
	if extractor != "" {
		var err error
		if m.settings, err = extract.ParseSettings(extractor); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Classes returns the labels that the model knows, sorted.
func (m *Model) Classes() []string { return slices.Clone(m.automata.Classes()) }

// Algorithm returns the algorithm that learned the model.
func (m *Model) Algorithm() Algorithm { return m.method.algorithm }

// Extractor returns the settings that turn images into the model's samples. It
// reports false for a model learned from plain strings or trees.
func (m *Model) Extractor() (extract.Settings, bool) { return m.settings, m.extractor != "" }

// Scale tells whether the model scores classes by distance or by probability.
func (m *Model) Scale() infer.Scale { return m.scale }

// Summary returns the learner's settings and the size of each class's automaton.
func (m *Model) Summary() infer.Summary { return m.automata.Summary() }

// Export writes the automaton of a class in a notation that other tools read.
func (m *Model) Export(w io.Writer, label string, format infer.Format) error {
	exporter, ok := m.automata.(infer.Exporter)
	if !ok {
		return fmt.Errorf("a %s model has no automaton for each class to export; train one with %s or %s", m.Algorithm(), TTSS, ECGI)
	}
	class, ok := slices.BinarySearch(m.automata.Classes(), label)
	if !ok {
		return fmt.Errorf("the model has no class %q", label)
	}
	return exporter.Export(w, class, format)
}
