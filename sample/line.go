package sample

// A Line is the chain codes of a line of writing, counted on a grid. It holds, for
// each column from the left, each of its rows and each of the eight directions, the
// square root of the length of outline that runs that way there.
type Line []float32

// The size of a column of a [Line].
const (
	LineRows   = 16
	LineColumn = LineRows * 8
)

// Columns returns the length of the line, in cells.
func (l Line) Columns() int { return len(l) / LineColumn }

// A LineExample is a line and its text.
type LineExample struct {
	Line Line
	Text []Target
}

// A Target is a glyph of a [LineExample].
type Target struct {
	// Label is the class. One that a model lacks stands for writing of no class.
	Label string
	// Left and Right are the columns between which it is to be read. Both are 0 if its place is not known.
	Left, Right float32
}
