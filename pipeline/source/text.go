package source

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source/internal/textfile"
	"github.com/glyphgram/glyphgram/sample"
)

// A Row is a row of a table: its Line, and its Cells by their headings in lower case.
type Row = textfile.Row

// ReadTable reads a CSV file as [Read] does. Its header is the first line that has
// all the required headings, which are in lower case.
func ReadTable(path string, required ...string) ([]Row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return textfile.ReadTable(file, path, required...)
}

func (r *reader) textOptions(f file) textfile.Options {
	r.usedLabelColumn = true
	return textfile.Options{
		LabelColumn: r.LabelColumn, HeaderRows: r.HeaderRows, ImageSize: r.ImageSize, Notation: r.Notation, IsImageName: isImageName,
		Extension: extension(strings.TrimSuffix(f.name, ".gz")), Class: cmp.Or(r.labelOf(f), composed(stem(f.base()))),
	}
}

func (r *reader) readText(f file) error {
	text, err := textfile.Open(f.stream, r.textOptions(f))
	switch {
	case errors.Is(err, textfile.ErrEmpty):
		r.found = true
		r.skip(f.name)
		r.notice(f.name, err.Error())
		return nil
	case !f.given && (text.Paths != nil || errors.Is(err, textfile.ErrUnknownTable)): // Any images that it lists are not in this tree.
		r.skip(f.name)
		return nil
	case err != nil:
		return err
	case text.Doubt != nil:
		r.doubtLabels(f.name, text.Doubt)
	case text.Notice != "":
		r.notice(f.name, text.Notice)
	}
	switch {
	case text.Pixels != nil:
		err = r.readPixels(f, text)
	case text.Paths != nil:
		r.findingPages(func() { r.readPaths(f, text) })
	default:
		if count := r.readSamples(f, text); text.Announced >= 0 && count != text.Announced && !r.stopped {
			err = fmt.Errorf("the first line announces %d strings, but there are %d", text.Announced, count)
		}
	}
	return cmp.Or(text.Err(), err)
}

func lineName(f file, number int) string { return f.name + ":" + strconv.Itoa(number) }

// readSamples yields a sample for each line, and counts the lines.
func (r *reader) readSamples(f file, text *textfile.File) (count int) {
	type parsed struct {
		textfile.Line
		sample *sample.Sample
	}
	lines := func(yield func(textfile.Line, error) bool) {
		text.Rows(func(l textfile.Line) bool { return yield(l, nil) })
	}
	parse := func(l textfile.Line) (p parsed, _ error) {
		if p.Line = l; l.Err == nil {
			p.sample, p.Err = text.Sample(l)
		}
		return p, nil
	}
	entry, wanted, started := f.entries(":"), false, false
	for p, err := range pipeline.Map(r.Context, lines, r.Workers, parse) {
		if r.fail(f.name, err); r.stopped || err != nil {
			break
		}
		if count++; p.Err != nil {
			r.fail(lineName(f, p.Number), p.Err)
			continue
		}
		if p.sample.Copy == 0 || !started {
			wanted, started = r.take(p.sample.Label), true
		}
		if wanted {
			e := entry(p.Number, Item{Label: p.sample.Label, Sample: p.sample})
			p.sample.Source = cmp.Or(p.sample.Source, e.Name)
			r.emit(e)
		}
	}
	return count
}

func (r *reader) readPixels(f file, text *textfile.File) error {
	set, err := r.findEMNIST(f)
	if err != nil {
		return err
	}
	entry := f.entries(":")
	for row := range text.Rows {
		if r.stopped {
			break
		} else if row.Err != nil {
			r.fail(lineName(f, row.Number), row.Err)
			continue
		}
		table, written, labelled := text.Pixels.Row(row)
		if labelled {
			f.label = set.name(textfile.Label(written))
		}
		if r.take(f.label) {
			r.emit(entry(row.Number, Item{Label: f.label, picture: pixelRow{row.Text, table, set.transposed}, written: written}))
		}
	}
	return nil
}
