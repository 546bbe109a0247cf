// Package infer defines what all learners have in common. A [Learner] turns a
// [TrainingSet] into a [Model], whose [Classifier] gives a [Verdict] on samples.
//
// The learners are in the sub-packages: weighted for strings and trees, ttss and
// ecgi for strings, and treeecgi for trees. The automata of the last three are in
// automaton and treeautomaton.
//
// Some models can do more: an [Incremental] one goes on learning, and an
// [Exporter] writes its automata for other tools.
package infer

import (
	"context"
	"encoding"
	"errors"
	"io"

	"github.com/glyphgram/glyphgram/sample"
)

// A Learner infers a model. The same set gives the same model, byte for byte,
// with any number of workers.
type Learner interface {
	Learn(ctx context.Context, set *TrainingSet) (Model, error)
}

// A Model is an automaton for each class. It never changes, so any number of
// goroutines may share it. Its package has a Decode function that reads what
// AppendBinary writes.
type Model interface {
	encoding.BinaryAppender
	// Classes returns the labels, sorted. A class is known by its index here.
	Classes() []string
	// Summary describes the model to a person.
	Summary() Summary
	// NewClassifier returns a classifier for use by one goroutine at a time.
	NewClassifier() Classifier
	// Explain says why a sample belongs to class rather than to rival.
	Explain(s *sample.Sample, class, rival int) (Reason, error)
}

// An Incremental model can go on learning without its earlier samples.
type Incremental interface {
	Model
	// Extend returns a new model that has also seen set, which may bring new classes.
	Extend(ctx context.Context, set *TrainingSet) (Model, error)
}

// A Rehearser keeps a few of its samples, and must be shown them again beside new
// ones so as not to forget. See [TrainingSet.Recalled].
type Rehearser interface {
	Incremental
	Exemplars() ([]sample.Sample, error)
}

// An Exporter is a model whose automata other tools can read.
type Exporter interface {
	Model
	// Export writes the automaton of a class, or says which formats it has.
	Export(w io.Writer, class int, format Format) error
}

// A Format is a notation for automata.
type Format string

// The notations that models export.
const (
	DOT     Format = "dot"     // Graphviz
	ATT     Format = "att"     // AT&T text, an acceptor of strings
	Symbols Format = "symbols" // OpenFst's symbol table for ATT
	Timbuk  Format = "timbuk"  // tree automata
)

// A Classifier holds the working memory for classifying with one model.
type Classifier interface {
	// Classify sets verdicts[i], which must exist, for each samples[i], reusing the memory of its Scores.
	// It takes many at once so that they can share a pass over the automata; a
	// verdict never depends on the other samples.
	Classify(samples []sample.Sample, verdicts []Verdict)
}

// A Glancer is a classifier that reads a sample's views only when its string
// leaves doubt, so that most glyphs need just one grid.
type Glancer interface {
	Classifier
	// Glance reads only the string or tree. If it is sure, it has set the verdict
	// that Classify would give.
	Glance(s *sample.Sample, verdict *Verdict) (sure bool)
}

// A Verdict is a model's answer for one sample.
type Verdict struct {
	// Class is the winner, or [Tie], [NoClass] or [SeveralGlyphs].
	Class int
	// Scores has a value for each class, as [Summary.Scale] defines.
	Scores []float64
	// Err is set, and the rest is void, if the model cannot read the sample.
	Err error
}

// The classes of a [Verdict] that names none of the model's.
const (
	Tie           = -1 // there is no single winner
	NoClass       = -2 // the sample is likeliest to be of no class
	SeveralGlyphs = -3 // it is likeliest to show more than one glyph
)

// Errors for a pattern of the wrong kind.
var (
	ErrWantString = errors.New("the sample is a tree, but the model reads strings")
	ErrWantTree   = errors.New("the sample is a string, but the model reads trees")
)

// A Scale says what a model's scores are.
type Scale int

const (
	// Distance scores are edit distances to each class's language; the least wins.
	Distance Scale = iota
	// Probability scores add up to at most 1, the rest being the chance that the
	// sample is of no class; the greatest wins.
	Probability
)

// A Summary describes a model.
type Summary struct {
	Scale Scale
	// Settings lists the learner's settings and the sizes of the whole model.
	Settings []Fact
	// Classes lists, for each class, the same facts in the same order, starting
	// with "samples".
	Classes [][]Fact
}

// PoseFact names the setting, if a model has it, that says in words which classes
// it tells apart by their size, place or slant.
const PoseFact = "pose"

// A Fact is a named number, switch or word.
type Fact struct {
	Name  string
	Value any
}
