package glyphgram

import (
	_ "embed"
	"sync"

	"github.com/glyphgram/glyphgram/infer/line"
)

//go:generate go run ./tools/gendigits digits.model
//go:embed digits.model
var digitsGlyphs []byte

//go:generate go run ./tools/genlines models/digits.lines
//go:embed models/digits.lines
var digitsLines []byte

var digits builtin

// Digits returns the built-in model of the handwritten digits 0 to 9. It was
// trained on the training set of MNIST, by LeCun, Cortes and Burges.
func Digits() *Model { return digits.load(digitsGlyphs, digitsLines) }

// A builtin is an embedded model, which is decoded on first use. It has no
// initializer, so a program links the files only of those that it calls.
type builtin struct {
	once  sync.Once
	model *Model
}

// load joins a model file that has a glyph part with the bytes of a line part, which are
// not touched until a line is read.
func (b *builtin) load(glyphFile, lines []byte) *Model {
	b.once.Do(func() {
		if b.model = must(Decode(glyphFile)); len(lines) > 0 {
			b.model.lines = sync.OnceValue(func() *line.Model { return must(line.Decode(lines)) })
		}
	})
	return b.model
}

func must[M any](model M, err error) M {
	if err != nil {
		panic("glyphgram: a built-in model does not match this build; run go generate: " + err.Error())
	}
	return model
}
