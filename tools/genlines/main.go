// Genlines trains a built-in line model on lines that it composes. The name of the
// file says which; those with letters start from digits.lines in the same folder.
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
	first       = "digits.lines"
)

// A recipe takes about 1.3 ms of one core for each line.
type recipe struct {
	script
	classes string
	lines   int
	rate    float32
}

var recipes = map[string]recipe{
	first:           {script{withDigits: true}, digits + marks + "x", 1_600_000, 0.008},
	"letters.lines": {script{withLetters: true}, capitals + letterMarks, 300_000, 0.005},
	"alnum.lines":   {script{true, true}, capitals + digits + marks, 300_000, 0.005},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || recipes[filepath.Base(os.Args[1])].lines == 0 {
		log.Fatal("usage: genlines FOLDER/{digits,letters,alnum}.lines")
	}
	if err := generate(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, path string) error {
	r := recipes[filepath.Base(path)]
	s, err := newStock(ctx)
	if err != nil {
		return err
	}
	learner := line.Learner{Classes: strings.Split(r.classes, ""), Examples: r.lines, Rate: r.rate, Progress: logLoss()}
	learner.NewSource = func() line.Source {
		return compose.Examples(0, func(d *dice.Dice) compose.Line { return s.newLine(d, r.script) })
	}
	if r.withDigits {
		learner.Usages = numberUsages()
	}
	if r.withLetters {
		start, err := os.ReadFile(filepath.Join(filepath.Dir(path), first))
		if err != nil {
			return err
		}
		if learner.From, err = line.Decode(start); err != nil {
			return err
		}
	}
	model, err := learner.Learn(ctx)
	if err != nil {
		return err
	}
	return os.WriteFile(path, model.Encode(), 0o666)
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
