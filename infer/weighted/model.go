package weighted

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/internal/vector"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// A Model is a weighted threshold-testable model. It implements [infer.Model].
type Model struct {
	classes []string
	samples []int // of each class
	*vocabulary
	// width is the number of detectors.
	width int
	// segmentWeights has a row for each segment: what it adds to each detector.
	segmentWeights []int8
	// classWeights has a row for each class, and then one for "no class" if the
	// model has seen scribbles: what each detector adds to its log-odds.
	classWeights []float32
}

// outputs returns the number of rows of classWeights.
func (m *Model) outputs() int { return len(m.classWeights) / m.width }

// Classes returns the labels, sorted.
func (m *Model) Classes() []string { return m.classes }

// Summary describes the model to a person.
func (m *Model) Summary() infer.Summary {
	summary := infer.Summary{Scale: infer.Probability, Settings: []infer.Fact{
		{Name: "reads", Value: m.kind.String()},
		{Name: "k", Value: m.k},
		{Name: "r", Value: m.r},
		{Name: "segments", Value: len(m.keys)},
		{Name: "detectors", Value: m.width},
	}}
	for _, count := range m.samples {
		summary.Classes = append(summary.Classes, []infer.Fact{{Name: "samples", Value: count}})
	}
	return summary
}

// AppendBinary appends what [Decode] reads.
func (m *Model) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer(data)
	w.Strings(m.classes)
	for _, count := range m.samples {
		w.Int(count)
	}
	m.write(&w)
	w.Int(m.width)
	for _, weights := range []any{m.segmentWeights, m.classWeights} {
		encoded, err := binary.Append(nil, binary.LittleEndian, weights)
		if err != nil {
			return nil, fmt.Errorf("encoding the weights: %w", err)
		}
		w.Bytes(encoded)
	}
	return w, nil
}

// maxWeight is far above any trained class weight, and keeps every score finite.
const maxWeight = 1e9

// Decode reads what [Model.AppendBinary] writes.
func Decode(data []byte) (*Model, error) {
	r := wire.NewReader(data)
	m := &Model{classes: r.Strings()}
	for i := range m.classes {
		m.samples = append(m.samples, r.Int())
		r.Require(i == 0 || m.classes[i-1] < m.classes[i])
	}
	m.vocabulary, m.width = readVocabulary(r), r.Int()
	segmentBytes, classBytes := r.Bytes(), r.Bytes()
	r.Require(len(m.classes) > 0 && m.width > 0 && m.width%vector.Block == 0 && len(segmentBytes) == len(m.keys)*m.width)
	r.Require(len(classBytes) == 4*m.width*len(m.classes) || len(classBytes) == 4*m.width*(len(m.classes)+1))
	if err := r.Close(); err != nil {
		return nil, err
	}
	m.segmentWeights, m.classWeights = make([]int8, len(segmentBytes)), make([]float32, len(classBytes)/4)
	_, segmentErr := binary.Decode(segmentBytes, binary.LittleEndian, m.segmentWeights)
	_, classErr := binary.Decode(classBytes, binary.LittleEndian, m.classWeights)
	wild := func(weight float32) bool { return !(math.Abs(float64(weight)) <= maxWeight) }
	if segmentErr != nil || classErr != nil || slices.ContainsFunc(m.classWeights, wild) {
		return nil, wire.ErrDamaged
	}
	return m, nil
}
