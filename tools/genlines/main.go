// Genlines trains the built-in line models on lines that it composes, and saves them
// in the folder that it is given. That takes about 50 minutes of one core.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/glyphgram/glyphgram/extract/compose"
	"github.com/glyphgram/glyphgram/infer/line"
	"github.com/glyphgram/glyphgram/internal/dice"
)

const (
	marks       = ".,-/:"
	letterMarks = ".,-"
)

// A stage is a run of training.
type stage struct {
	file string
	script
	classes string
	lines   int
	rate    float32
	seed    uint64
}

// The stages with a file each go on from the first.
var stages = []stage{
	{"", script{withDigits: true}, digits + marks + "x", 1_600_000, 0.008, 0},
	{"digits.lines", script{withDigits: true, strayLetters: 0.06, defocused: 0.22}, digits + marks + "x", 280_000, 0.0015, 1},
	{"letters.lines", script{withLetters: true}, capitals + letterMarks, 300_000, 0.005, 0},
	{"alnum.lines", script{withDigits: true, withLetters: true}, capitals + digits + marks, 300_000, 0.005, 0},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: genlines FOLDER")
	}
	if err := generate(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, folder string) error {
	stock, err := newStock(ctx)
	if err != nil {
		return err
	}
	base, err := stages[0].train(ctx, stock, nil)
	if err != nil {
		return err
	}
	for _, s := range stages[1:] {
		model, err := s.train(ctx, stock, base)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, s.file), model.Encode(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (s stage) train(ctx context.Context, stock *stock, from *line.Model) (*line.Model, error) {
	learner := line.Learner{Classes: strings.Split(s.classes, ""), From: from, Examples: s.lines, Rate: s.rate, Progress: logLoss()}
	learner.NewSource = func() line.Source {
		return compose.Examples(s.seed, func(d *dice.Dice) compose.Line { return stock.newLine(d, s.script) })
	}
	if s.withDigits {
		learner.Usages = numberUsages()
	}
	return learner.Learn(ctx)
}

// logLoss prints the mean loss of each twentieth of the training.
func logLoss() func(done, total int, loss float64) {
	var sum float64
	return func(done, total int, loss float64) {
		if sum += loss; done%(total/20) == 0 {
			log.Printf("%d%%: loss %.3f", 100*done/total, sum/float64(total/20))
			sum = 0
		}
	}
}
