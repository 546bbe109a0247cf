package glyphgram

import (
	"context"
	"errors"

	"github.com/rivo/uniseg"

	"github.com/glyphgram/glyphgram/infer"
)

// EvaluateLines is like [Evaluate], but reads each picture and compares the whole text with its label.
func EvaluateLines(ctx context.Context, model *Model, items Items, job Job, observers ...func(Prediction)) (*Evaluation, error) {
	options := model.options
	options.Top = max(options.Top, 1) // shows a text that was held back
	model, err := model.With(options)
	if err != nil {
		return nil, err
	}
	e := &Evaluation{Scale: infer.Probability}
	err = Each(ctx, job, model.ReadAll(ctx, transcribed(items), job.Workers), func(t Transcript) error {
		p := t.Prediction()
		label := characters(p.Item.Label)
		e.Characters, e.Edits = e.Characters+len(label), e.Edits+editDistance(label, characters(t.Text))
		e.add(p, observers...)
		return nil
	})
	if err == nil && e.Total == 0 {
		err = errors.New("there is no usable image to evaluate")
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

// CharacterErrorRate returns the edits that turn the texts read into their labels, for
// each character of those. An undecided reading has lost every character.
func (e *Evaluation) CharacterErrorRate() float64 { return share(e.Edits, e.Characters) }

// characters splits a text as a reader would, with each accent on its letter.
func characters(text string) (all []string) {
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		all = append(all, graphemes.Str())
	}
	return all
}

func editDistance(a, b []string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0]++
		for j := range b {
			if a[i] != b[j] {
				diagonal = 1 + min(diagonal, row[j], row[j+1])
			}
			diagonal, row[j+1] = row[j+1], diagonal
		}
	}
	return row[len(b)]
}
