// Package ttss infers locally threshold testable languages in strict sense, after
// Ruiz, España and García, "Locally Threshold Testable Languages in Strict Sense:
// Application to the Inference Problem".
//
// A (k,r)-TTSS language is given by the first and the last k-1 symbols that its
// strings may have, and by a level below r that the count of each restricted
// segment, of up to k symbols, may not pass. Greater k and r give smaller
// languages. With r = 1 these are the k-testable languages in strict sense.
//
// [Smallest] returns the smallest such [Language] that contains some strings. Its
// automaton can be vast, so the [Learner] uses the paper's TTSSI algorithm, whose
// automaton is the part of it that the strings pass through. The [Model] has one
// for each class. The language at the least edit distance wins, then the one that
// needs the fewest substitutions, and after that it is a tie (section 6). In a
// stochastic model the greatest posterior probability wins.
package ttss

import (
	"cmp"
	"context"
	"fmt"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/internal/stringmodel"
	"github.com/glyphgram/glyphgram/internal/wire"
)

// The defaults are the best settings in Table 3 of the paper.
const (
	DefaultK = 4
	DefaultR = 5
)

const (
	// MaxK bounds k, since a string brings up to k segments for each symbol.
	MaxK = 64
	// MaxR bounds r. No string that can be learned from reaches it.
	MaxR = automaton.MaxLength + 1
)

func checkSettings(k, r int) error {
	if k < 1 || k > MaxK {
		return fmt.Errorf("k is %d, but must be from 1 to %d", k, MaxK)
	}
	if r < 1 || r > MaxR {
		return fmt.Errorf("r is %d, but must be from 1 to %d", r, MaxR)
	}
	return nil
}

// A Learner infers an automaton for each class by (k,r)-TTSSI. The zero value
// uses the defaults.
type Learner struct {
	// K is the greatest length of a segment, and R the threshold for its count.
	K, R int
	// Stochastic classifies by probabilities of arcs and edits, not by distance.
	Stochastic bool
}

// Validate reports a setting that is out of range.
func (l Learner) Validate() error { return checkSettings(cmp.Or(l.K, DefaultK), cmp.Or(l.R, DefaultR)) }

// Learn returns a [*Model].
func (l Learner) Learn(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	l.K, l.R = cmp.Or(l.K, DefaultK), cmp.Or(l.R, DefaultR)
	return (&Model{stringmodel.New(l.Stochastic), l}).Extend(ctx, set)
}

// automata brings the methods that all string models share.
type automata = stringmodel.Model

// A Model is the TTSSI automaton of each class. It implements [infer.Incremental]
// and [infer.Exporter], with the formats of [automaton.Automaton.Export].
type Model struct {
	*automata
	learner Learner
}

// Automaton returns the automaton of a class, or nil if there is no such class.
func (m *Model) Automaton(class int) *automaton.Automaton { return m.automata.Automaton(class) }

// Extend returns the model that all the samples would have given at once, byte
// for byte. For a stochastic model that holds for the automata and their counts;
// the error rules add the new samples' counts to the old.
func (m *Model) Extend(ctx context.Context, set *infer.TrainingSet) (infer.Model, error) {
	grown, err := stringmodel.Grow(ctx, m.automata, set, m.learner.ttssi)
	if err != nil {
		return nil, err
	}
	return &Model{grown, m.learner}, nil
}

// Summary gives k, r and the sizes of the automata.
func (m *Model) Summary() infer.Summary {
	summary := m.automata.Summary()
	summary.Settings = append([]infer.Fact{{Name: "k", Value: m.learner.K}, {Name: "r", Value: m.learner.R}}, summary.Settings...)
	return summary
}

// AppendBinary appends the model as [Decode] reads it.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	body, err := m.automata.AppendBinary(nil)
	w := wire.Writer(b)
	w.Int(m.learner.K)
	w.Int(m.learner.R)
	w.Bytes(body)
	return w, err
}

// Decode reads what [Model.AppendBinary] wrote.
func Decode(data []byte) (*Model, error) {
	r := wire.NewReader(data)
	learner, body := Learner{K: r.Int(), R: r.Int()}, r.Bytes()
	r.Require(checkSettings(learner.K, learner.R) == nil)
	if err := r.Close(); err != nil {
		return nil, err
	}
	model, err := stringmodel.Decode(body, func(class stringmodel.Class) error {
		_, err := learner.readUnrestricted(class)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Model{model, learner}, nil
}
