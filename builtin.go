package glyphgram

import (
	_ "embed"
	"sync"
)

//go:generate go run ./tools/gendigits digits.model
//go:embed digits.model
var digitsGlyphs []byte

var digits builtin

// Digits returns the built-in model of the handwritten digits 0 to 9. It was
// trained on the training set of MNIST, by LeCun, Cortes and Burges.
func Digits() *Model { return digits.load(digitsGlyphs, nil) }

// A builtin is an embedded model, which is decoded on first use. It has no
// initializer, so a program links the files only of those that it calls.
type builtin struct {
	once  sync.Once
	model *Model
}

// load joins a model file with a glyph part and one, or nil, with a line part.
// The second is not touched until a line is read.
func (b *builtin) load(glyphFile, lineFile []byte) *Model {
	b.once.Do(func() {
		b.model = mustDecode(glyphFile)
		if lineFile != nil {
			b.model.lines = sync.OnceValue(func() *linePart { return mustDecode(lineFile).lines() })
		}
	})
	return b.model
}

func mustDecode(file []byte) *Model {
	model, err := Decode(file)
	if err != nil {
		panic("glyphgram: a built-in model does not match this build; run go generate: " + err.Error())
	}
	return model
}
