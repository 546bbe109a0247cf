package glyphgram

import (
	_ "embed"
	"sync"

	"github.com/glyphgram/glyphgram/infer/line"
)

//go:generate go run ./tools/genglyphs digits models/digits.model
//go:generate go run ./tools/genglyphs letters models/letters.model
//go:generate go run ./tools/genglyphs alnum models/alnum.model
var (
	//go:embed models/digits.model
	digitsGlyphs []byte
	//go:embed models/letters.model
	lettersGlyphs []byte
	//go:embed models/alnum.model
	alnumGlyphs []byte
)

//go:generate go run ./tools/genlines models
var (
	//go:embed models/digits.lines
	digitsLines []byte
	//go:embed models/letters.lines
	lettersLines []byte
	//go:embed models/alnum.lines
	alnumLines []byte
)

var digits, letters, alnum builtin

// Digits returns the built-in model of the digits 0 to 9: written, printed or on
// seven segments. docs/results.md credits the data of all built-in models.
func Digits() *Model { return digits.load(digitsGlyphs, digitsLines) }

// Letters returns the built-in model of the letters A to Z, written or printed. It
// reads either case, and answers in capitals.
func Letters() *Model { return letters.load(lettersGlyphs, lettersLines) }

// Alnum returns the built-in model of the classes of both [Digits] and [Letters].
func Alnum() *Model { return alnum.load(alnumGlyphs, alnumLines) }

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
		b.model = must(Decode(glyphFile))
		b.model.lines = sync.OnceValue(func() *line.Model { return must(line.Decode(lines)) })
	})
	return b.model
}

func must[M any](model M, err error) M {
	if err != nil {
		panic("glyphgram: a built-in model does not match this build; run go generate: " + err.Error())
	}
	return model
}
