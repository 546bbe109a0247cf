package glyphgram

import (
	"context"
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/layout"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// TableOptions are the settings of [Model.ReadTable].
type TableOptions struct {
	// Grid is the table's size, for where it cannot be seen.
	Grid layout.Size
}

// A TableReading is a model's answer for a page with a table.
type TableReading struct {
	// Rows holds the cells from the top left. Rows differ in length only on plain paper
	// whose items do not stand in columns.
	Rows [][]CellReading
	// Turns is the number of quarter turns clockwise that set the page upright.
	Turns int
	// Others bounds each smaller table on the page, which was left out.
	Others []image.Rectangle
}

// A CellReading is a cell and its text. The boxes of the cell and of its glyphs are in the page's coordinates.
type CellReading struct {
	layout.Cell
	Reading
}

// ReadTable reads each cell of the largest ruled table in a picture, or else each item in
// its rows of writing. An empty cell has the empty text. A page that lies on its side or upside down
// is turned if only that makes it legible. A picture with no table and no writing gives [layout.ErrNoTable].
func (m *Model) ReadTable(img image.Image, options TableOptions) (*TableReading, error) {
	if img == nil {
		return nil, errNilImage
	}
	r, err := m.newTableReader(options)
	if err != nil {
		return nil, err
	}
	return r.read(new(layout.Finder), img)
}

// A TableTranscript is the reading of an item of a stream.
type TableTranscript struct {
	Item source.Item
	*TableReading
}

// ReadTables reads a stream of pages, in order, on the given number of workers; 0 means one for each processor.
func (m *Model) ReadTables(ctx context.Context, items Items, options TableOptions, workers int) pipeline.Stream[TableTranscript] {
	r, err := m.newTableReader(options)
	if err != nil {
		return func(yield func(TableTranscript, error) bool) { yield(TableTranscript{}, err) }
	}
	return pipeline.MapWith(ctx, items, workers, func() func(source.Item) (TableTranscript, error) {
		finder := new(layout.Finder)
		return func(item source.Item) (TableTranscript, error) {
			table, err := readItem(item, func(img image.Image) (*TableReading, error) { return r.read(finder, img) })
			return TableTranscript{item, table}, err
		}
	})
}

// A tableReader may serve many goroutines.
type tableReader struct {
	finding layout.Options
	// model reads the cells. judge tells which way up they are, and sets no answer aside.
	model, judge *Model
}

func (m *Model) newTableReader(options TableOptions) (r tableReader, err error) {
	if !m.readsPictures() {
		return r, &SettingsError{Err: errNoExtractor}
	}
	r.finding = layout.Options{Grid: options.Grid, Ink: m.options.Ink}
	if err := r.finding.Validate(); err != nil {
		return r, &SettingsError{Err: err}
	}
	ofCells := m.options
	ofCells.Ink = ink.Dark // whatever the page's
	if r.model, err = m.With(ofCells); err == nil {
		r.judge, err = m.With(ClassifyOptions{Ink: ink.Dark, Only: m.options.Only})
	}
	return r, err
}

func (r tableReader) read(finder *layout.Finder, img image.Image) (*TableReading, error) {
	table, err := finder.Table(img, r.finding)
	if err != nil {
		return nil, err
	}
	table, turns := r.upright(finder, img, table)
	reading := &TableReading{Rows: make([][]CellReading, len(table.Rows)), Turns: turns, Others: table.Others}
	for i, row := range table.Rows {
		reading.Rows[i] = make([]CellReading, len(row))
		for j, cell := range row {
			if reading.Rows[i][j], err = r.model.readCell(cell); err != nil {
				return nil, err
			}
		}
	}
	return reading, nil
}

func (m *Model) readCell(cell layout.Cell) (CellReading, error) {
	if cell.Picture == nil {
		return CellReading{cell, Reading{Confidence: 1}}, nil
	}
	reading, err := m.Read(cell.Picture)
	if reading.isBlank() {
		// The cell has a stroke and no ruling, so the line part took a glyph for a rule.
		reading = Reading{Undecided: NoClass}
		if glyph, err := m.readGlyph(cell.Picture); err == nil && glyph.Text != "" && glyph.Confidence >= sureOfGlyph {
			reading = glyph
		}
	}
	reading.moveTo(cell)
	return CellReading{cell, reading}, err
}

// A table is tried each way up unless its legibility is at least legible. It is turned only if it
// then is, and has gained leastGain: a few glyphs look like others when turned, but a whole table does not.
const legible, leastGain = 0.8, 0.15

// upright returns the table as it is found with the page turned the right way up.
func (r tableReader) upright(finder *layout.Finder, img image.Image, table *layout.Table) (best *layout.Table, turns int) {
	best, least := table, r.legibility(table)
	if least+leastGain > 1 {
		return table, 0
	}
	least = max(least+leastGain, legible)
	for finding := r.finding; finding.Turns < 3; {
		finding.Turns++
		if turned, err := finder.Table(img, finding); err == nil {
			if legibility := r.legibility(turned); legibility >= least {
				best, turns, least = turned, finding.Turns, legibility
			}
		}
	}
	return best, turns
}

// legibility returns the mean confidence of a sample of the cells, or 0 if they are too few or too alike to tell by.
func (r tableReader) legibility(table *layout.Table) float64 {
	const mostCells, leastTexts = 16, 4
	written := slices.DeleteFunc(slices.Concat(table.Rows...), func(c layout.Cell) bool { return c.Picture == nil })
	cells, texts, sum := min(len(written), mostCells), map[string]bool{}, 0.0
	for i := range cells {
		// The added i keeps the sample from falling all in one column.
		cell := written[(i*len(written)/cells+i%(len(written)/cells))%len(written)]
		if reading, err := r.judge.Read(cell.Picture); err == nil && reading.Text != "" {
			texts[reading.Text], sum = true, sum+reading.Confidence
		}
	}
	if len(texts) < leastTexts {
		return 0
	}
	return sum / float64(cells)
}
