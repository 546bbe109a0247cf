package glyphgram

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/ecgi"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/infer/weighted"
)

// A Learner names a learning algorithm and its settings. The zero value is the
// most accurate. Setting a field that the algorithm does not have is an error.
type Learner struct {
	Algorithm Algorithm
	// K is the longest segment and R the threshold of counting, for [Weighted] and [TTSS].
	K, R int
	// Seed chooses the distortions and the order of samples for [Weighted].
	Seed uint64
	// Effort multiplies the time for which [Weighted] trains. Zero means 1.
	Effort float64
	// Stochastic makes [TTSS] and [ECGI] decide by probability instead of distance.
	Stochastic bool
	// Order is the order in which [ECGI] takes the samples.
	Order infer.Order
	// Substitutions makes [ECGI] on trees use López and España's tables, in which
	// like leaves cost less to exchange.
	Substitutions bool
}

// An Algorithm is a way to learn automata.
type Algorithm string

// The learning algorithms.
const (
	Weighted Algorithm = "weighted" // weighted threshold-testable model of strings or trees; the default
	TTSS     Algorithm = "ttss"     // Ruiz, España and García's (k,r)-TTSSI, for strings
	ECGI     Algorithm = "ecgi"     // error-correcting inference of strings or trees
)

// Algorithms lists the learning algorithms, the default first.
func Algorithms() []Algorithm {
	var algorithms []Algorithm
	for _, m := range methods {
		algorithms = append(algorithms, m.algorithm)
	}
	return slices.Compact(algorithms)
}

// A method is an algorithm as it is implemented for strings, trees or both.
type method struct {
	name           string // in model files
	algorithm      Algorithm
	strings, trees bool
	settings       []string // those of [Learner.given] that it has
	distorts       bool     // it reads views and wants distorted copies
	learner        func(Learner) checkedLearner
	decode         func([]byte) (infer.Model, error)
}

// A checkedLearner can refuse its settings before any sample is read.
type checkedLearner interface {
	infer.Learner
	Validate() error
}

// methods lists the learners, with those of one algorithm together. New ones need an entry here.
var methods = []method{
	{
		name: "weighted", algorithm: Weighted, strings: true, trees: true, distorts: true,
		settings: []string{"k", "r", "seed", "effort"},
		learner: func(l Learner) checkedLearner {
			return weighted.Learner{K: l.K, R: l.R, Seed: l.Seed, Effort: l.Effort}
		},
		decode: decoder(weighted.Decode),
	},
	{
		name: "ttss", algorithm: TTSS, strings: true,
		settings: []string{"k", "r", "stochastic"},
		learner:  func(l Learner) checkedLearner { return ttss.Learner{K: l.K, R: l.R, Stochastic: l.Stochastic} },
		decode:   decoder(ttss.Decode),
	},
	{
		name: "ecgi", algorithm: ECGI, strings: true,
		settings: []string{"order", "stochastic"},
		learner:  func(l Learner) checkedLearner { return ecgi.Learner{Order: l.Order, Stochastic: l.Stochastic} },
		decode:   decoder(ecgi.Decode),
	},
	{
		name: "tree-ecgi", algorithm: ECGI, trees: true,
		settings: []string{"order", "stochastic", "substitutions"},
		learner:  newTreeECGI,
		decode:   decoder(treeecgi.Decode),
	},
}

func decoder[M infer.Model](decode func([]byte) (M, error)) func([]byte) (infer.Model, error) {
	return func(data []byte) (infer.Model, error) { return decode(data) }
}

func newTreeECGI(l Learner) checkedLearner {
	learner := treeecgi.Learner{Order: l.Order, Stochastic: l.Stochastic}
	if l.Substitutions {
		// The tables share no symbol, so together they serve either kind of tree.
		learner.Substitutions = treeecgi.QuadtreeTable()
		maps.Copy(learner.Substitutions, treeecgi.DirectionTable())
	}
	return learner
}

// given lists the settings that are not zero.
func (l Learner) given() []string {
	var names []string
	for name, set := range map[string]bool{
		"k": l.K != 0, "r": l.R != 0, "seed": l.Seed != 0, "effort": l.Effort != 0,
		"stochastic": l.Stochastic, "order": l.Order != "", "substitutions": l.Substitutions,
	} {
		if set {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// method returns the implementation for strings or for trees, if it has all the given settings.
func (l Learner) method(trees bool) (*method, error) {
	algorithm := cmp.Or(l.Algorithm, Weighted)
	if !slices.Contains(Algorithms(), algorithm) {
		return nil, settingsErrorf("unknown learner %q: want one of %v", algorithm, Algorithms())
	}
	i := slices.IndexFunc(methods, func(m method) bool {
		return m.algorithm == algorithm && (trees && m.trees || !trees && m.strings)
	})
	if i < 0 {
		return nil, settingsErrorf("the %s learner does not read %s", algorithm, kindName(trees))
	}
	for _, name := range l.given() {
		if !slices.Contains(methods[i].settings, name) {
			return nil, settingsErrorf("%q does not apply to the %s learner on %s", name, algorithm, kindName(trees))
		}
	}
	if err := methods[i].learner(l).Validate(); err != nil {
		return nil, &SettingsError{err}
	}
	return &methods[i], nil
}

func kindName(trees bool) string {
	if trees {
		return "trees"
	}
	return "strings"
}

// A SettingsError is a fault in what the caller asked for, rather than in the data.
type SettingsError struct{ Err error }

func (e *SettingsError) Error() string { return e.Err.Error() }
func (e *SettingsError) Unwrap() error { return e.Err }

func settingsErrorf(format string, args ...any) error {
	return &SettingsError{fmt.Errorf(format, args...)}
}
