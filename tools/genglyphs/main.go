// Genglyphs trains the glyph part of a built-in model, digits, letters or alnum,
// and saves it to a file. It learns from the training parts of MNIST, the NIST
// digits, EMNIST's letters and Omniglot's Balinese, from free fonts and from the
// project's own drawings.
//
// GLYPHGRAM_TESTDATA names the folder of data sets. MNIST is downloaded.
package main

import (
	"context"
	"errors"
	"image"
	"log"
	"math/rand/v2"
	"os"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/tools/internal/typeface"
)

const (
	digits  = "0123456789"
	letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	// These are unlike any digit, in print and in either case by hand.
	printedUnlikeDigits = "ACEFHKLMNPRUVWXYacdefhkmnprtuvwxy"
	writtenUnlikeDigits = "ACEFHKMNPRTUVWXY"
	digitsUnlikeLetters = "3478"
)

// recipes holds what each model learns from.
var recipes = map[string]func(*stock){
	"digits": func(s *stock) {
		s.addDigits()
		s.addBrokenDigits()
		s.scan(s.emnist, onlyAsStrays(writtenUnlikeDigits), 0.3, nil)
		s.print([]rune(printedUnlikeDigits), 4000, stray)
	},
	"letters": func(s *stock) {
		s.addLetters()
		s.scan(s.mnist, onlyAsStrays(digitsUnlikeLetters), 0.1, nil)
		s.print([]rune(digitsUnlikeLetters), 600, stray)
	},
	"alnum": func(s *stock) {
		s.addDigits()
		s.addLetters()
	},
}

// effort is how many times longer than by default a model is trained.
const effort = 4

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 || recipes[os.Args[1]] == nil {
		log.Fatal("usage: genglyphs digits|letters|alnum MODEL")
	}
	if err := generate(context.Background(), recipes[os.Args[1]], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, recipe func(*stock), path string) error {
	s := &stock{data: os.Getenv("GLYPHGRAM_TESTDATA"), random: rand.New(rand.NewPCG(0, 0))}
	if s.data == "" {
		return errors.New("GLYPHGRAM_TESTDATA must name the folder of data sets that docs/results.md lists")
	}
	if s.families, s.err = typeface.Training(); s.err != nil {
		return s.err
	}
	if s.findScans(ctx); s.err != nil {
		return s.err
	}
	recipe(s)
	if s.addStrays(); s.err != nil {
		return s.err
	}
	model, err := glyphgram.Train(ctx, pipeline.Of(s.items...), glyphgram.TrainOptions{
		AsGiven: true, Learner: glyphgram.Learner{Effort: effort, ShapeOnly: true},
	})
	if err != nil {
		return err
	}
	return model.Save(path)
}

// A stock collects the examples for one model.
type stock struct {
	data                          string
	mnist, nist, emnist, balinese string
	families                      []typeface.Family
	random                        *rand.Rand

	items []source.Item
	err   error // the first
}

// add ignores a nil picture and an empty label.
func (s *stock) add(label string, picture image.Image) {
	if picture != nil && label != "" {
		s.items = append(s.items, source.Image(label, label, picture))
	}
}

func stray(string) string { return infer.NoClassLabel }
