package line

import (
	"iter"
	"slices"

	"github.com/glyphgram/glyphgram/internal/vector"
)

// A shape is the size of a convolution's window, in cells of its input, and of its output.
type shape struct {
	height, width         int
	rowStride, stride     int
	dilation, hiddenUnits int
}

// A layer is a convolution along the line, and down it while it has several rows.
type layer struct {
	shape
	rows, channels int // of the input
	// weights has a column for each unit. Its rows go by the window's column, row
	// and channel; then comes the bias, and zeros that fill the last tile.
	weights []float32
}

func (l *layer) inputs() int { return l.width * l.height * l.channels }

func (l *layer) size() int { return (l.inputs() + vector.TileRows) * l.hiddenUnits }

func (l *layer) outputRows() int { return l.rows / l.rowStride }

// A plane holds a number for each column, row and channel, with blank columns on
// each side for the windows that reach past the ends.
type plane struct {
	padded     []float32
	columnSize int
}

const padding = 4 // columns

func (p *plane) reset(columns, columnSize int) {
	size := (columns + 2*padding) * columnSize
	p.padded, p.columnSize = slices.Grow(p.padded[:0], size)[:size], columnSize
	clear(p.padded)
}

func (p *plane) values() []float32 {
	return p.padded[padding*p.columnSize : len(p.padded)-padding*p.columnSize]
}

func (p *plane) columns() int { return len(p.values()) / p.columnSize }

// strip returns, for every stride-th column, so many values from an offset on.
func (p *plane) strip(offset, values, stride int) vector.Matrix {
	return vector.Matrix{
		Data: p.padded[padding*p.columnSize+offset:],
		Rows: p.columns() / stride, Columns: values, Down: stride * p.columnSize, Across: 1,
	}
}

// A tap is one column of the window at one row of the output. Along the whole
// line it is a single matrix product, with no copy of the input.
type tap struct {
	input, output int // offsets in the planes
	first, count  int // rows of the weights
}

func (l *layer) taps() iter.Seq[tap] {
	return func(yield func(tap) bool) {
		for row := range l.outputRows() {
			top := row*l.rowStride - (l.height-l.rowStride)/2
			from, to := max(top, 0), min(top+l.height, l.rows)
			for j := range l.width {
				column := (j - (l.width-l.stride)/2) * l.dilation
				t := tap{
					input: (column*l.rows + from) * l.channels, output: row * l.hiddenUnits,
					first: (j*l.height + from - top) * l.channels, count: (to - from) * l.channels,
				}
				if !yield(t) {
					return
				}
			}
		}
	}
}

// rowsOf returns some rows of a table that is laid out as the weights are.
func (l *layer) rowsOf(table []float32, first, count int) vector.Matrix {
	return vector.Dense(table[first*l.hiddenUnits:][:count*l.hiddenUnits], l.hiddenUnits)
}

// biasInput is the constant input of the bias, and of the rows that fill its tile.
var biasInput = []float32{1, vector.TileRows - 1: 0}

// forward sets out to the weighted sums of in.
func (l *layer) forward(out, in *plane) {
	out.reset(in.columns()/l.stride, l.outputRows()*l.hiddenUnits)
	sums := vector.Dense(out.values(), l.hiddenUnits)
	vector.MatMul(sums, vector.Matrix{Data: biasInput, Rows: sums.Rows, Columns: 1}, l.rowsOf(l.weights, l.inputs(), 1))
	for t := range l.taps() {
		vector.MatMul(out.strip(t.output, l.hiddenUnits, 1), in.strip(t.input, t.count, l.stride), l.rowsOf(l.weights, t.first, t.count))
	}
}

// addGradient adds the gradient of the weights to sum, from that of the output.
func (l *layer) addGradient(sum []float32, out, in *plane) {
	slopes := vector.Dense(out.values(), l.hiddenUnits)
	ones := vector.Matrix{Data: biasInput, Rows: vector.TileRows, Columns: slopes.Rows, Down: 1}
	vector.MatMul(l.rowsOf(sum, l.inputs(), vector.TileRows), ones, slopes)
	for t := range l.taps() {
		vector.MatMul(l.rowsOf(sum, t.first, t.count), in.strip(t.input, t.count, l.stride).Transposed(), out.strip(t.output, l.hiddenUnits, 1))
	}
}

// backward sets in to the gradient of the input, from that of the output and the transposed weights.
func (l *layer) backward(in, out *plane, transposed vector.Matrix) {
	in.reset(out.columns()*l.stride, l.rows*l.channels)
	for t := range l.taps() {
		weights := transposed
		weights.Data, weights.Columns = weights.Data[t.first:], t.count
		vector.MatMul(in.strip(t.input, t.count, l.stride), out.strip(t.output, l.hiddenUnits, 1), weights)
	}
}
