package vector

// The product is computed in tiles of this many rows and columns.
const (
	TileRows    = 4
	TileColumns = 32
)

// A Matrix is a view of numbers: element (i, j) is Data[i*Down+j*Across].
type Matrix struct {
	Data          []float32
	Rows, Columns int
	Down, Across  int
}

// Dense returns the matrix whose rows lie one after another in data.
func Dense(data []float32, columns int) Matrix {
	return Matrix{data, len(data) / columns, columns, columns, 1}
}

// Transposed returns the view with rows and columns exchanged.
func (m Matrix) Transposed() Matrix { return Matrix{m.Data, m.Columns, m.Rows, m.Across, m.Down} }

// CopyTo writes the rows one after another into dst, and returns them.
func (m Matrix) CopyTo(dst []float32) Matrix {
	for i := range m.Rows {
		row := dst[i*m.Columns:][:m.Columns]
		for j := range row {
			row[j] = m.Data[i*m.Down+j*m.Across]
		}
	}
	return Dense(dst[:m.Rows*m.Columns], m.Columns)
}

// used returns the part of Data that holds the elements.
func (m Matrix) used() []float32 { return m.Data[:(m.Rows-1)*m.Down+(m.Columns-1)*m.Across+1] }

// MatMul adds the product of a and b to dst, one term after another. The size of
// dst is a whole number of tiles, and in dst and b Across is 1.
func MatMul(dst, a, b Matrix) {
	if dst.Rows%TileRows != 0 || dst.Columns%TileColumns != 0 || dst.Across != 1 || b.Across != 1 ||
		a.Rows != dst.Rows || b.Columns != dst.Columns || a.Columns != b.Rows {
		panic("vector: the matrices do not fit together")
	}
	if dst.Rows > 0 && dst.Columns > 0 && b.Rows > 0 {
		kernels.Best.matMul(dst.used(), a.used(), b.used(), dst.Rows, b.Rows, dst.Columns, dst.Down, a.Down, a.Across, b.Down)
	}
}
