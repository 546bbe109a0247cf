package weighted

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/segment"
	"github.com/glyphgram/glyphgram/internal/vector"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// A Model is a weighted threshold-testable model. It implements [infer.Rehearser].
type Model struct {
	classes    []string
	samples    []int // of each class
	vocabulary *segment.Vocabulary
	// width is the number of hidden units of each member.
	width int
	// members has one network, or two in a model of version 1.
	members    []member
	lookalikes []lookalikes
	// exemplars holds a few samples of each output, as JSON Lines. Version 1 has none.
	exemplars []byte
}

// A member holds the weights from one training run. The model's scores are the
// mean of its members'.
type member struct {
	// segmentWeights has a row for each segment: what it adds to each hidden unit.
	segmentWeights []int8
	// classWeights has a row for each class, and then for as many of the
	// strayLabels as the model knows: what each hidden unit adds to its log-odds.
	classWeights []float32
}

// strayLabels name the outputs that follow those of the classes.
var strayLabels = [...]string{infer.NoClassLabel, infer.SeveralGlyphsLabel}

// outputs returns the number of rows of a member's classWeights.
func (m *Model) outputs() int { return len(m.members[0].classWeights) / m.width }

// Classes returns the labels, sorted.
func (m *Model) Classes() []string { return m.classes }

// Knows reports whether a symbol was in the strings that the model learned.
func (m *Model) Knows(symbol string) bool { return m.vocabulary.Knows(symbol) }

// Summary describes the model to a person.
func (m *Model) Summary() infer.Summary {
	summary := infer.Summary{Scale: infer.Probability, Settings: []infer.Fact{
		{Name: "reads", Value: m.vocabulary.Kind.String()},
		{Name: "k", Value: m.vocabulary.K},
		{Name: "r", Value: m.vocabulary.R},
		{Name: "segments", Value: m.vocabulary.Len()},
		{Name: "hidden units", Value: len(m.members) * m.width},
	}}
	if len(m.lookalikes) > 0 {
		summary.Settings = append(summary.Settings, infer.Fact{Name: infer.PoseFact, Value: m.describeLookalikes()})
	}
	for _, count := range m.samples {
		summary.Classes = append(summary.Classes, []infer.Fact{{Name: "samples", Value: count}})
	}
	return summary
}

// version is that of a model's bytes. It follows a 0, where version 1 had the
// number of classes.
const version = 2

// AppendBinary appends what [Decode] reads.
func (m *Model) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer(data)
	w.Int(0)
	w.Int(version)
	w.Strings(m.classes)
	for _, count := range m.samples {
		w.Int(count)
	}
	m.vocabulary.Encode(&w)
	w.Int(m.width)
	w.Int(len(m.members))
	for _, member := range m.members {
		for _, weights := range []any{member.segmentWeights, member.classWeights} {
			encoded, err := binary.Append(nil, binary.LittleEndian, weights)
			if err != nil {
				return nil, fmt.Errorf("encoding the weights: %w", err)
			}
			w.Bytes(encoded)
		}
	}
	w.Int(len(m.lookalikes))
	for i := range m.lookalikes {
		m.lookalikes[i].encode(&w)
	}
	w.Bytes(m.exemplars)
	return w, nil
}

// maxWeight is far above any trained class weight, and keeps every score finite.
const maxWeight = 1e9

// Decode reads what [Model.AppendBinary] writes.
func Decode(data []byte) (*Model, error) {
	r, old := wire.NewReader(data), !bytes.HasPrefix(data, []byte{0})
	if !old {
		r.Int() // the 0
		r.Require(r.Int() == version)
	}
	m := &Model{classes: r.Strings()}
	for i := range m.classes {
		m.samples = append(m.samples, r.Int())
		r.Require(i == 0 || m.classes[i-1] < m.classes[i])
	}
	m.vocabulary, m.width = segment.Decode(r, !old), r.Int()
	r.Require(len(m.classes) > 0 && m.width > 0 && m.width%vector.Block == 0)
	const mostMembers = 2
	members := mostMembers
	if !old {
		members = r.Below(mostMembers + 1)
	}
	m.members = make([]member, members)
	r.Require(members > 0)
	wild := func(weight float32) bool { return !(math.Abs(float64(weight)) <= maxWeight) }
	for i := range m.members {
		m.members[i] = member{readWeights[int8](r), readWeights[float32](r)}
		segments, classes := m.members[i].segmentWeights, m.members[i].classWeights
		r.Require(len(segments) == m.vocabulary.Len()*m.width && len(classes) == len(m.members[0].classWeights))
		r.Require(r.Err() == nil && len(classes)%m.width == 0 && m.outputs() >= len(m.classes) && m.outputs() <= len(m.classes)+len(strayLabels))
		r.Require(!slices.ContainsFunc(classes, wild))
	}
	if !old {
		for range r.Len() {
			m.lookalikes = append(m.lookalikes, decodeLookalikes(r, len(m.classes)))
		}
		m.exemplars = r.Bytes()
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return m, nil
}

func readWeights[Weight int8 | float32](r *wire.Reader) []Weight {
	data := r.Bytes()
	weights := make([]Weight, len(data)/binary.Size(Weight(0)))
	read, err := binary.Decode(data, binary.LittleEndian, weights)
	r.Require(err == nil && read == len(data))
	return weights
}
