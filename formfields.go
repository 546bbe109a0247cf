package glyphgram

import (
	"errors"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/glyphgram/glyphgram/layout"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// A Field is a place on a form, and how to read it.
type Field struct {
	layout.Field
	// Model, if not nil, reads the field in place of the form's.
	Model *Model
	// Pattern, if not empty, takes the place of [ClassifyOptions.Pattern].
	Pattern string
}

// TickModel is the word for a tick box in the model column of a fields file.
const TickModel = "tick"

var errNoBoxes = errors.New("no boxes found on it; list its fields in a fields file")

// FindFields returns the boxes of a blank form in reading order, named f01, f02 and so on. A row of
// boxes for one glyph each is one field, and so is a line to write on. Small squares and rings are tick boxes.
func FindFields(blank image.Image) ([]Field, error) {
	studied, err := studyBlank(blank)
	if err != nil {
		return nil, err
	}
	return fieldsOf(studied)
}

func studyBlank(blank image.Image) (*layout.Blank, error) {
	if blank == nil {
		return nil, errNilImage
	}
	return layout.NewBlank(blank)
}

func fieldsOf(blank *layout.Blank) (fields []Field, _ error) {
	boxes := blank.Fields()
	if len(boxes) == 0 {
		return nil, errNoBoxes
	}
	digits := max(len(strconv.Itoa(len(boxes))), 2)
	for i, box := range boxes {
		box.Name = fmt.Sprintf("f%0*d", digits, i+1)
		fields = append(fields, Field{Field: box})
	}
	return fields, nil
}

// misspelt matches the headings that were plainly meant for a column whose loss would go unnoticed.
var misspelt = regexp.MustCompile(`^(model+s?|modle|pat+ern?s?|regexp?)$`)

// LoadFields reads a fields file: a CSV with the columns name, x, y, width and height, and optionally model
// and pattern. A model is [TickModel], or a name for [LoadNamed] that is relative to the file's folder.
func LoadFields(path string) ([]Field, error) {
	rows, err := source.ReadTable(path, "name", "x", "y", "width", "height")
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s: it lists no fields", path)
	}
	for heading := range rows[0].Cells {
		if heading != "model" && heading != "pattern" && misspelt.MatchString(heading) {
			return nil, fmt.Errorf("%s: the column %q would be ignored; call it model or pattern", path, heading)
		}
	}
	fields, models := make([]Field, len(rows)), map[string]*Model{"": nil}
	for i, row := range rows {
		field, model := &fields[i], row.Cells["model"]
		field.Name, field.Pattern, field.Tick = row.Cells["name"], row.Cells["pattern"], strings.EqualFold(model, TickModel)
		field.Box, err = boxOf(row.Cells)
		if _, isLoaded := models[model]; err == nil && !isLoaded && !field.Tick {
			models[model], err = loadNamed(filepath.Dir(path), model)
		}
		if err == nil && field.Name == "" {
			err = errors.New("the field has no name")
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, row.Line, err)
		}
		field.Model = models[model]
	}
	return fields, nil
}

// pixels matches a number as a spreadsheet may write it, but none whose comma or point could group thousands.
var pixels = regexp.MustCompile(`^[-+]?\d{1,6}([.,](\d\d?|\d{4,}))?$|^\d([.,]\d+)?[eE]\+?0?[0-5]$`)

func boxOf(cells map[string]string) (image.Rectangle, error) {
	var numbers [4]int
	for i, heading := range []string{"x", "y", "width", "height"} {
		if !pixels.MatchString(cells[heading]) {
			return image.Rectangle{}, fmt.Errorf("%s is %q; want a number of pixels, such as 1250", heading, cells[heading])
		}
		number, _ := strconv.ParseFloat(strings.Replace(cells[heading], ",", ".", 1), 64)
		numbers[i] = int(math.Round(number))
	}
	corner := image.Pt(numbers[0], numbers[1])
	return image.Rectangle{corner, corner.Add(image.Pt(numbers[2], numbers[3]))}, nil
}
