package glyphgram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/compose"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/infer/line"
	"github.com/glyphgram/glyphgram/internal/dice"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/sample"
)

// LineOptions are the settings of [TrainLines].
type LineOptions struct {
	// From, if not nil, is the model to adapt. The new one has its classes too.
	From *Model
	// Ink, if set, says whether ink is dark or light.
	Ink ink.Polarity
	// Effort multiplies the time of training. Zero means 1.
	Effort float64
	// Seed chooses the lines that are composed, and the distortions.
	Seed uint64
	Job
}

// TrainLines learns a model that reads lines, from pictures that are labelled with their whole text.
//
// If each label is one character, or the name of a folder that its picture lies in, the
// pictures are single glyphs. It then composes lines of them, and the model classifies too.
//
// Even without From, it starts from what [Digits] knows of strokes, paper and ruling.
func TrainLines(ctx context.Context, items Items, options LineOptions) (*Model, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	var all []source.Item
	uncounted := options.Job
	uncounted.Tally = new(Tally)
	err := Each(ctx, uncounted, transcribed(items), func(item source.Item) error {
		if item.Sample != nil {
			return itemError(item, errNotImage)
		}
		all = append(all, item)
		return nil
	})
	if options.count(Tally{Failed: uncounted.Tally.Failed}); err != nil {
		return nil, err
	}

	learner := line.Learner{From: cmp.Or(options.From, Digits()).lines(), Workers: options.Workers}
	if options.From != nil {
		learner.Classes, learner.Usages = options.From.LineClasses(), options.From.lines().Usages()
	}
	if options.Progress != nil {
		learner.Progress = func(done, total int, _ float64) { options.Progress(done, total) }
	}
	plan := options.planFromTexts
	if !slices.ContainsFunc(all, func(item source.Item) bool { return !isOneGlyph(item) }) {
		plan = options.planFromGlyphs
	}
	model, err := plan(ctx, all, &learner)
	if err != nil {
		return nil, err
	}
	learner.Examples = int(math.Ceil(cmp.Or(options.Effort, 1) * float64(min(learner.Examples, mostLines))))
	lines, err := learner.Learn(ctx)
	if err != nil {
		return nil, err
	}
	model.lines = func() *line.Model { return lines }
	return model, nil
}

func (o LineOptions) check() error {
	const maxEffort = 1000
	switch _, err := (extract.Settings{Ink: o.Ink}).Resolve(); {
	case err != nil:
		return &SettingsError{Err: err}
	case !(o.Effort >= 0 && o.Effort <= maxEffort):
		return settingsErrorf("the effort must be from 0 to %d, not %v", maxEffort, o.Effort)
	case o.From != nil && o.From.lines == nil:
		return settingsErrorf("the model to adapt does not read lines")
	}
	return nil
}

// isOneGlyph also holds for a blank field, which may lie among pictures of either kind.
func isOneGlyph(item source.Item) bool {
	return len(characters(item.Text())) <= 1 || strings.Contains("/"+item.Path, "/"+item.Label+"/")
}

// The lines learned from grow as the square root of the pictures, or of the symbols.
// The factors keep training to a minute or two on two cores, and are not tuned for accuracy.
const (
	linesPerRootPicture = 5000
	linesPerRootSymbol  = 12_000
	mostLines           = 1_000_000
)

var errNothingToLearn = errors.New("there is no usable image to learn from")

// planFromGlyphs has the learner compose lines, and returns a model that classifies their glyphs.
func (o LineOptions) planFromGlyphs(ctx context.Context, items []source.Item, learner *line.Learner) (*Model, error) {
	type found struct {
		item source.Item
		compose.Specimen
	}
	stream := pipeline.MapWith(ctx, pipeline.Of(items...), o.Workers, func() func(source.Item) (found, error) {
		finder := ink.Finder{Polarity: o.Ink}
		return func(item source.Item) (found, error) {
			return readItem(item, func(img image.Image) (found, error) {
				switch glyph, err := finder.Find(img); {
				case errors.Is(err, ink.ErrNoInk):
					return found{item: item}, nil
				case err != nil:
					return found{}, err
				default:
					return found{item, compose.NewSpecimen(glyph.Bits)}, nil
				}
			})
		}
	})
	specimens, inked := map[string][]compose.Specimen{}, []source.Item{}
	err := Each(ctx, o.Job, stream, func(f found) error {
		if f.Specimen == (compose.Specimen{}) || f.item.Label == "" {
			o.skipAfterAll(f.item.Name, "it is blank")
		} else {
			specimens[f.item.Label], inked = append(specimens[f.item.Label], f.Specimen), append(inked, f.item)
		}
		return nil
	})
	if err != nil || len(inked) == 0 {
		return nil, cmp.Or(err, errNothingToLearn)
	}

	alphabet := compose.NewAlphabet(specimens, learner.Classes)
	learner.Classes = slices.AppendSeq(learner.Classes, maps.Keys(specimens))
	learner.Examples = int(linesPerRootSymbol * math.Sqrt(float64(len(specimens))))
	learner.NewSource = func() line.Source { return compose.Examples(o.Seed, alphabet.Line) }
	job := Job{Workers: o.Workers, Notice: o.Notice, Progress: o.Progress}
	if o.From != nil && o.From.Algorithm() == Weighted {
		return o.From.Extend(ctx, pipeline.Of(inked...), job)
	}
	return Train(ctx, pipeline.Of(inked...), TrainOptions{Extractor: extract.Settings{Ink: o.Ink}, Learner: Learner{Seed: o.Seed, Effort: o.Effort}, Job: job})
}

// A labelledLine is a line cut from a picture, with its text.
type labelledLine struct {
	strip strip.Strip
	text  []sample.Target
}

// planFromTexts has the learner distort real lines, and returns a model with no part yet.
func (o LineOptions) planFromTexts(ctx context.Context, items []source.Item, learner *line.Learner) (*Model, error) {
	stream := pipeline.MapWith(ctx, pipeline.Of(items...), o.Workers, func() func(source.Item) ([]labelledLine, error) {
		var finder strip.Finder
		return func(item source.Item) ([]labelledLine, error) {
			return readItem(item, func(img image.Image) ([]labelledLine, error) { return cutLines(&finder, img, item.Text(), o.Ink) })
		}
	})
	var lines []labelledLine
	classes := map[string]bool{}
	err := Each(ctx, o.Job, stream, func(found []labelledLine) error {
		lines = append(lines, found...)
		for _, l := range found {
			for _, target := range l.text {
				classes[target.Label] = true
			}
		}
		return nil
	})
	if err != nil || len(lines) == 0 {
		return nil, cmp.Or(err, errNothingToLearn)
	}

	learner.Classes = slices.AppendSeq(learner.Classes, maps.Keys(classes))
	learner.Examples = int(linesPerRootPicture * math.Sqrt(float64(len(lines))))
	learner.NewSource = func() line.Source {
		var counter strip.Counter
		var d dice.Dice
		return func(n int, dst *sample.LineExample) {
			d.Seed(o.Seed<<32 + uint64(n))
			l := &lines[d.Between(0, len(lines)-1)]
			counter.Distort(&l.strip, d.Uint64(), d.From(0.5, 1.4), &dst.Line)
			dst.Text = l.text
		}
	}
	return newModel(nil), nil
}

// longestText bounds the table in which a text is laid on its line, which grows with the square of its length.
const longestText = 500

// cutLines returns the fullest lines of a picture, one for each line of its text.
func cutLines(finder *strip.Finder, img image.Image, text string, polarity ink.Polarity) ([]labelledLine, error) {
	defer finder.Release()
	texts := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	bands := finder.FindLines(img, len(texts))
	if len(bands) < len(texts) && text != "" {
		return nil, fmt.Errorf("its label has %d lines, but %d were found in it", len(texts), len(bands))
	}
	lines := make([]labelledLine, len(bands))
	for i, band := range bands {
		for _, character := range characters(texts[i]) {
			lines[i].text = append(lines[i].text, sample.Target{Label: character})
		}
		if len(lines[i].text) > longestText {
			return nil, fmt.Errorf("a line of its label is longer than %d characters", longestText)
		}
		finder.Cut(band, polarity == ink.Light || polarity != ink.Dark && finder.IsLight(band), &lines[i].strip)
	}
	return lines, nil
}
