package infer

import "github.com/glyphgram/glyphgram/sample"

// A Reason tells why a model prefers one class to a rival. It points into the
// sample by position: the index of a symbol in a string, separators included,
// or of a node in a tree.
//
// A model that weighs evidence gives votes; one that measures distance gives edits.
type Reason struct {
	// Votes holds, for each position, its vote for the class (positive) or the
	// rival (negative). Votes[0] is for the sample's string or tree, and
	// Votes[1+i] for its view i, as far as the model read them.
	Votes [][]float64
	// Margin is the class's lead over the rival: the sum of all votes.
	Margin float64

	// Nearest is the string or tree of the class's language closest to the sample.
	Nearest *sample.Sample
	// Edits turn the sample into Nearest, in order of position.
	Edits []Edit
}

// An Edit is one step from a sample towards a language.
type Edit struct {
	Op Op
	// At is the position changed. An insertion goes before that symbol, or among
	// the children of that node.
	At int
	// Text is the symbol, or the subtree in bracket notation, that is put in.
	Text string
	Cost float64
}

// An Op is a kind of [Edit].
type Op string

// The edit operations. Deleting a node deletes its subtree.
const (
	Insert     Op = "insert"
	Delete     Op = "delete"
	Substitute Op = "substitute"
)
