// Package line reads a line of writing from its chain codes, without cutting it into glyphs.
//
// A [Model] is a small convolutional network that slides along a [sample.Line]. For
// each frame, which is two columns, it gives the probability of each class, of no
// known class, and of a blank between glyphs. A [Learner] trains it by connectionist
// temporal classification (Graves, Fernández, Gomez and Schmidhuber), and a [Reader]
// searches the frames for the likeliest texts that a pattern allows.
package line

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/glyphgram/glyphgram/infer/pattern"
	"github.com/glyphgram/glyphgram/internal/vector"
	"github.com/glyphgram/glyphgram/internal/wire"
	"github.com/glyphgram/glyphgram/sample"
)

// A Model never changes, and serves any number of goroutines.
type Model struct {
	classes []string
	usages  []Usage
	layers  []layer // the last gives the outputs
	// These are made for reading, on first use.
	rounded       func() []roundedLayer
	usageAutomata func() []*pattern.Automaton
}

// The outputs of a frame.
const (
	blank = iota
	noClass
	firstClass
)

// frameColumns is the product of the layers' strides.
const frameColumns = 2

// hiddenLayers see runs of codes, then strokes, then whole glyphs, and at last the
// neighbours that tell a 1 from the side of a box. Stored models depend on them.
var hiddenLayers = []shape{
	{height: 4, width: 3, rowStride: 2, stride: 1, dilation: 1, hiddenUnits: 32},
	{height: 4, width: 4, rowStride: 2, stride: frameColumns, dilation: 1, hiddenUnits: 64},
	{height: 4, width: 3, rowStride: 4, stride: 1, dilation: 1, hiddenUnits: 160},
	{height: 1, width: 3, rowStride: 1, stride: 1, dilation: 1, hiddenUnits: 160},
	{height: 1, width: 3, rowStride: 1, stride: 1, dilation: 3, hiddenUnits: 160},
	{height: 1, width: 3, rowStride: 1, stride: 1, dilation: 1, hiddenUnits: 160},
}

// newModel returns a model whose layers have no weights yet.
func newModel(classes []string) *Model {
	m := &Model{classes: classes}
	m.rounded, m.usageAutomata = sync.OnceValue(m.roundLayers), sync.OnceValue(m.compileUsages)
	output := shape{1, 1, 1, 1, 1, roundUp(m.outputs(), vector.TileColumns)}
	rows, channels := sample.LineRows, sample.LineColumn/sample.LineRows
	for _, s := range append(slices.Clone(hiddenLayers), output) {
		m.layers = append(m.layers, layer{shape: s, rows: rows, channels: channels})
		rows, channels = rows/s.rowStride, s.hiddenUnits
	}
	return m
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Classes returns the labels, sorted.
func (m *Model) Classes() []string { return m.classes }

func (m *Model) outputs() int { return firstClass + len(m.classes) }

// forward fills a plane with the line, and one more for each layer.
func (m *Model) forward(planes []plane, line sample.Line) {
	planes[0].reset(roundUp(line.Columns(), frameColumns*vector.TileRows), sample.LineColumn)
	copy(planes[0].values(), line)
	for i := range m.layers {
		if i > 0 {
			vector.Gate(planes[i].values(), planes[i].values())
		}
		m.layers[i].forward(&planes[i+1], &planes[i])
	}
}

// A stored weight is the upper half of a float32.
func shorten(weight float32) uint16 { return uint16((math.Float32bits(weight) + 1<<15) >> 16) }
func lengthen(half uint16) float32  { return math.Float32frombits(uint32(half) << 16) }

// layout numbers the shapes of the layers, and the way in which lines are counted for them.
const layout = 1

// Encode returns what [Decode] reads.
func (m *Model) Encode() []byte {
	var w wire.Writer
	w.Int(layout)
	w.Strings(m.classes)
	writeUsages(&w, m.usages)
	for _, l := range m.layers {
		var halves []byte
		for _, weight := range l.weights {
			halves = binary.LittleEndian.AppendUint16(halves, shorten(weight))
		}
		w.Bytes(halves)
	}
	return w
}

// maxWeight is far above any trained weight, and keeps every sum finite.
const maxWeight = 100

// Decode reads what [Model.Encode] writes.
func Decode(data []byte) (*Model, error) {
	r := wire.NewReader(data)
	r.Require(r.Int() == layout)
	m := newModel(r.Strings())
	m.usages = readUsages(r)
	r.Require(len(m.classes) > 0)
	for i, label := range m.classes {
		r.Require(label != "" && (i == 0 || m.classes[i-1] < label))
	}
	for i := range m.layers {
		l, halves := &m.layers[i], r.Bytes()
		if r.Require(len(halves) == 2*l.size()); r.Err() != nil {
			break
		}
		l.weights = make([]float32, l.size())
		for j := range l.weights {
			weight := lengthen(binary.LittleEndian.Uint16(halves[2*j:]))
			r.Require(weight >= -maxWeight && weight <= maxWeight)
			l.weights[j] = weight
		}
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return m, nil
}
