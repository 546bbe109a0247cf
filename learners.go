package glyphgram

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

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
	// ShapeOnly makes [Weighted] ignore size, place and slant even where only they tell two classes apart.
	ShapeOnly bool
	// Stochastic makes [TTSS] and [ECGI] decide by probability instead of distance.
	Stochastic bool
	// Order is the order in which [ECGI] takes the samples.
	Order infer.Order
	// Substitutions makes [ECGI] on trees use López and España's tables, in which
	// like leaves cost less to exchange.
	Substitutions bool

	// Custom is a learner of your own, which takes the place of all the above. It
	// is given distortions and strays. [DecodeCustom] opens its saved models.
	Custom infer.Learner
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
	distorts       bool // it reads views and wants distorted copies
	// learner takes the settings that the method has, and leaves the others.
	learner func(*Learner) infer.Learner
	modelType
}

// methods lists the learners, with those of one algorithm together. New ones need an entry here.
var methods = []method{
	{
		name: "weighted", algorithm: Weighted, strings: true, trees: true, distorts: true, modelType: modelTypeOf(weighted.Decode),
		learner: func(l *Learner) infer.Learner {
			return weighted.Learner{K: take(&l.K), R: take(&l.R), Seed: take(&l.Seed), Effort: take(&l.Effort), ShapeOnly: take(&l.ShapeOnly)}
		},
	},
	{
		name: "ttss", algorithm: TTSS, strings: true, modelType: modelTypeOf(ttss.Decode),
		learner: func(l *Learner) infer.Learner {
			return ttss.Learner{K: take(&l.K), R: take(&l.R), Stochastic: take(&l.Stochastic)}
		},
	},
	{
		name: "ecgi", algorithm: ECGI, strings: true, modelType: modelTypeOf(ecgi.Decode),
		learner: func(l *Learner) infer.Learner {
			return ecgi.Learner{Order: take(&l.Order), Stochastic: take(&l.Stochastic)}
		},
	},
	{name: "tree-ecgi", algorithm: ECGI, trees: true, modelType: modelTypeOf(treeecgi.Decode), learner: newTreeECGI},
}

// custom stands for every learner that is not among the methods.
var custom = method{name: "custom", algorithm: "custom", distorts: true, learner: func(l *Learner) infer.Learner { return take(&l.Custom) }}

// take returns a setting, and clears it.
func take[T any](setting *T) (value T) {
	value, *setting = *setting, value
	return value
}

func newTreeECGI(l *Learner) infer.Learner {
	learner := treeecgi.Learner{Order: take(&l.Order), Stochastic: take(&l.Stochastic)}
	if take(&l.Substitutions) {
		// The tables share no symbol, so together they serve either kind of tree.
		learner.Substitutions = treeecgi.QuadtreeTable()
		maps.Copy(learner.Substitutions, treeecgi.DirectionTable())
	}
	return learner
}

// A modelType recognises and decodes the models of one method.
type modelType struct {
	has    func(infer.Model) bool
	decode func([]byte) (infer.Model, error)
}

func modelTypeOf[M infer.Model](decode func([]byte) (M, error)) modelType {
	return modelType{
		has:    func(model infer.Model) bool { _, ok := model.(M); return ok },
		decode: func(data []byte) (infer.Model, error) { return decode(data) },
	}
}

func methodOf(model infer.Model) *method {
	if i := slices.IndexFunc(methods, func(m method) bool { return m.has(model) }); i >= 0 {
		return &methods[i]
	}
	return &custom
}

// resolve returns the implementation for strings or for trees, if it has all the
// given settings and they are in range.
func (l Learner) resolve(trees bool) (*method, infer.Learner, error) {
	m := &custom
	if l.Custom == nil {
		var err error
		if m, err = methodFor(cmp.Or(take(&l.Algorithm), Weighted), trees); err != nil {
			return nil, nil, err
		}
	}
	learner := m.learner(&l)
	if l != (Learner{}) {
		return nil, nil, settingsErrorf("%q does not apply to the %s learner on %s", l.firstSetting(), m.algorithm, kindName(trees))
	}
	if checked, ok := learner.(interface{ Validate() error }); ok {
		if err := checked.Validate(); err != nil {
			return nil, nil, &SettingsError{Err: err}
		}
	}
	return m, learner, nil
}

// firstSetting names the first field that is set.
func (l Learner) firstSetting() string {
	for field, value := range reflect.ValueOf(l).Fields() {
		if !value.IsZero() {
			return strings.ToLower(field.Name)
		}
	}
	return ""
}

func methodFor(algorithm Algorithm, trees bool) (*method, error) {
	if !slices.Contains(Algorithms(), algorithm) {
		return nil, settingsErrorf("unknown learner %q: want one of %v", algorithm, Algorithms())
	}
	i := slices.IndexFunc(methods, func(m method) bool {
		return m.algorithm == algorithm && (trees && m.trees || !trees && m.strings)
	})
	if i < 0 {
		return nil, settingsErrorf("the %s learner does not read %s", algorithm, kindName(trees))
	}
	return &methods[i], nil
}

func kindName(trees bool) string {
	if trees {
		return "trees"
	}
	return "strings"
}
