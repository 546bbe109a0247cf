package line

import (
	"slices"

	"github.com/glyphgram/glyphgram/internal/quantised"
	"github.com/glyphgram/glyphgram/sample"
)

// A roundedLayer is a layer in 8 bits. Lines are read with these, and learned with floats.
type roundedLayer struct {
	*layer
	rounded *quantised.Layer
	windows [][]quantised.Run // for each row of the output
}

func (m *Model) roundLayers() (layers []roundedLayer) {
	for i := range m.layers {
		l := &m.layers[i]
		windows, size := make([][]quantised.Run, l.outputRows()), l.inputs()*l.hiddenUnits
		for t := range l.taps() {
			row := t.output / l.hiddenUnits
			windows[row] = append(windows[row], quantised.Run{Offset: int32(t.input), First: int32(t.first), Count: int32(t.count)})
		}
		layers = append(layers, roundedLayer{l, quantised.NewLayer(l.weights[:size], l.weights[size:][:l.hiddenUnits]), windows})
	}
	return layers
}

// activations are the memory in which a line passes through the rounded layers.
type activations struct {
	inputs quantised.Inputs
	sums   []float32
}

// run returns the sums of the last layer, frame after frame.
func (a *activations) run(layers []roundedLayer, line sample.Line) []float32 {
	values, columns := []float32(line), roundUp(line.Columns(), frameColumns*quantised.TileRows)
	for _, l := range layers {
		inSize, outSize := l.rows*l.channels, len(l.windows)*l.hiddenUnits
		a.inputs.Set(values, padding*inSize, (columns+padding)*inSize-len(values))
		columns /= l.stride
		a.sums = slices.Grow(a.sums[:0], columns*outSize)[:columns*outSize]
		for row, window := range l.windows {
			l.rounded.Apply(a.sums[row*l.hiddenUnits:], &a.inputs, quantised.Windows{Runs: window, Rows: columns, Down: l.stride * inSize, DstDown: outSize})
		}
		values = a.sums
	}
	return values
}
