package glyphgram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/layout"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A Form reads filled-in copies of a printed form. It never changes, and any number of goroutines may use it at once.
type Form struct {
	blank  *layout.Blank
	fields []layout.Field
	// models has the model of each field, with its options. It is nil for a tick box.
	models        []*Model
	minConfidence float64
	finders       sync.Pool // of *layout.FormFinder
}

// FormOptions are the settings of [NewForm].
type FormOptions struct {
	// Fields are the fields to read. If there are none, they are those of [FindFields].
	Fields []Field
	// Model reads the fields that have none of their own; nil means [Digits]. Its
	// [ClassifyOptions] hold for every field.
	Model *Model
}

// Ticked is the text of a tick box that is ticked, crossed or filled. An empty one has the empty text.
const Ticked = "x"

// The reasons for giving no text that only a form has.
const (
	Hidden      Undecided = "hidden or outside the picture"
	UnclearMark Undecided = "unclear mark"
)

// NewForm studies a scan or a rendering of a blank form, and checks the fields against
// it. A fault in them is a [*SettingsError].
func NewForm(blank image.Image, options FormOptions) (*Form, error) {
	studied, err := studyBlank(blank)
	fields, model := options.Fields, options.Model
	if err == nil && len(fields) == 0 {
		fields, err = fieldsOf(studied)
	}
	if err != nil {
		return nil, err
	}
	if model == nil {
		model = Digits()
	}
	if model.options.Ink == ink.Light {
		return nil, settingsErrorf("a form must be dark on light paper")
	}
	f := &Form{blank: studied, minConfidence: model.options.MinConfidence}
	f.finders.New = func() any { return new(layout.FormFinder) }
	names, readers := map[string]bool{}, map[Field]*Model{}
	for _, field := range fields {
		// Fields that are read alike share a model, and so its working memory.
		kind := Field{layout.Field{Tick: field.Tick}, field.Model, field.Pattern}
		err := field.check(studied.Bounds(), names)
		if err == nil && readers[kind] == nil {
			readers[kind], err = field.reader(model)
		}
		if err != nil {
			return nil, settingsErrorf("field %q: %w", field.Name, err)
		}
		f.fields, f.models = append(f.fields, field.Field), append(f.models, readers[kind])
	}
	return f, nil
}

// check also adds the field's name to those that are taken.
func (f Field) check(page image.Rectangle, taken map[string]bool) error {
	const smallestSide = 4
	name := strings.ToLower(norm.NFC.String(f.Name))
	isTaken := taken[name]
	taken[name] = true
	switch {
	case name == "":
		return errors.New("it needs a name")
	case name == "source":
		return errors.New("that is the name of the column for the page's own name")
	case isTaken:
		return errors.New("an earlier field has that name too")
	case min(f.Box.Dx(), f.Box.Dy()) < smallestSide:
		return fmt.Errorf("its box is %d×%d pixels, too small to write in", f.Box.Dx(), f.Box.Dy())
	case !f.Box.In(page):
		return fmt.Errorf("its box, %v, is not within the blank's %d×%d pixels", f.Box, page.Dx(), page.Dy())
	}
	return nil
}

// reader returns the model for the field, or nil for a tick box.
func (f Field) reader(usual *Model) (*Model, error) {
	model, options := cmp.Or(f.Model, usual), usual.options
	switch {
	case f.Tick && (f.Pattern != "" || f.Model != nil):
		return nil, errors.New("a tick box takes no pattern and no model")
	case f.Tick:
		return nil, nil
	case !model.readsPictures():
		return nil, errNoExtractor
	case model.Scale() == infer.Probability:
		options.MinConfidence = 0 // the form applies it, once a field's picture and its rival have shared theirs
	}
	options.Pattern, options.Ink = cmp.Or(f.Pattern, options.Pattern), ink.Dark
	return model.With(options)
}

// Names returns those of the fields, in order.
func (f *Form) Names() []string {
	names := make([]string, len(f.fields))
	for i, field := range f.fields {
		names[i] = field.Name
	}
	return names
}

// A FieldReading is a field of a page and its text. The boxes of the field and of its glyphs are in the page's coordinates.
type FieldReading struct {
	Name string
	layout.Entry
	Reading
}

// Read returns the fields of a scan or a photo of the form, in order. The page may have any resolution
// and lie any way up. If it is not this form, the error wraps [layout.ErrOtherForm].
func (f *Form) Read(img image.Image) ([]FieldReading, error) {
	entries, err := f.entries(img)
	if err != nil {
		return nil, err
	}
	readings := make([]FieldReading, len(entries))
	for i, entry := range entries {
		readings[i] = FieldReading{Name: f.fields[i].Name, Entry: entry}
		switch {
		case entry.Hidden:
			readings[i].Undecided = Hidden
		case f.fields[i].Tick:
			readings[i].Reading = readTick(entry)
		default:
			if readings[i].Reading, err = f.models[i].readEntry(entry); err != nil {
				return nil, err
			}
		}
		readings[i].holdTo(f.minConfidence)
	}
	return readings, nil
}

// readEntry reads a field's picture and any rival of it. If their texts differ, they share the confidence.
func (m *Model) readEntry(entry layout.Entry) (Reading, error) {
	first, err := m.readCell(entry.Cell)
	if err != nil || entry.RivalOdds == 0 {
		return first.Reading, err
	}
	second, err := m.readCell(entry.Rival)
	if second.Text == "" || second.Text == first.Text {
		return first.Reading, err
	}
	best, weight, other := first.Reading, first.Confidence, float64(entry.RivalOdds*second.Confidence)
	if first.Text == "" {
		weight = 1 // a doubt, which the rival must outweigh
	}
	if other > weight {
		best, weight, other = second.Reading, other, weight
	}
	if other > 0 {
		share := weight / (weight + other)
		best.Confidence *= share
		for i := range best.Ranking {
			best.Ranking[i].Value *= share
		}
	}
	return best, nil
}

func (f *Form) entries(img image.Image) ([]layout.Entry, error) {
	if img == nil {
		return nil, errNilImage
	}
	finder := f.finders.Get().(*layout.FormFinder)
	defer f.finders.Put(finder)
	return finder.Entries(img, f.blank, f.fields)
}

func readTick(entry layout.Entry) Reading {
	const leastClear = 0.9
	reading := Reading{Confidence: max(entry.Ticked, 1-entry.Ticked)}
	switch {
	case reading.Confidence < leastClear:
		reading.Undecided = UnclearMark
	case entry.Ticked == reading.Confidence:
		reading.Text, reading.Glyphs = Ticked, []Glyph{{Label: Ticked, Confidence: reading.Confidence, Box: entry.Box}}
	}
	return reading
}

// A FormTranscript is the reading of an item of a stream.
type FormTranscript struct {
	Item   source.Item
	Fields []FieldReading
}

// ReadAll reads a stream of pages, in order, on the given number of workers; 0 means one for each processor.
func (f *Form) ReadAll(ctx context.Context, items Items, workers int) pipeline.Stream[FormTranscript] {
	return pipeline.Map(ctx, items, workers, func(item source.Item) (FormTranscript, error) {
		fields, err := readItem(item, f.Read)
		return FormTranscript{item, fields}, err
	})
}
