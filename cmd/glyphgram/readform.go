package main

import (
	"bytes"
	"context"
	"io"

	"github.com/glyphgram/glyphgram"
)

// readForms takes each picture as a filled-in page of a form.
func (r *readRun) readForms(ctx context.Context, form *glyphgram.Form, inputs []string) error {
	if r.model.options.Top > 0 && r.format != "jsonl" {
		return usageErrorf("with --form, --top needs --format jsonl")
	}
	// A user's table may start with "source" too, so an earlier result is known by its whole header.
	var header bytes.Buffer
	_, _ = r.startPages(&header, form.Names())
	if header.Len() > 0 && existing(r.output) != nil && bytes.HasPrefix(head(r.output), header.Bytes()) {
		r.reading.Exclude = append(r.reading.Exclude, r.output)
	}
	pages := form.ReadAll(ctx, r.items(ctx, inputs), r.job().Workers)
	return r.writeReadings(func(w io.Writer, job glyphgram.Job) error {
		write, err := r.startPages(w, form.Names())
		if err != nil {
			return err
		}
		return glyphgram.Each(ctx, job, pages, func(page glyphgram.FormTranscript) error {
			for _, field := range page.Fields {
				r.review.AddPart(page.Item.Name, field.Name, field.View, field.Reading)
			}
			return write(page)
		})
	})
}

// startPages writes any header, and returns the function that writes a page's row.
func (r *readRun) startPages(w io.Writer, names []string) (func(glyphgram.FormTranscript) error, error) {
	if r.format == "jsonl" {
		return func(page glyphgram.FormTranscript) error {
			return writeJSON(w, struct {
				Source string     `json:"source"`
				Fields fieldsJSON `json:"fields"`
			}{page.Item.Name, page.Fields})
		}, nil
	}
	write := r.rowWriter(w)
	return func(page glyphgram.FormTranscript) error {
		cells := []string{page.Item.Name}
		for _, field := range page.Fields {
			cells = append(cells, cellText(field.Reading))
		}
		return write(cells...)
	}, write(append([]string{"source"}, names...)...)
}

// fieldsJSON is an object whose members keep the order of the fields, as a map's would not.
type fieldsJSON []glyphgram.FieldReading

func (fields fieldsJSON) MarshalJSON() ([]byte, error) {
	var object bytes.Buffer
	encoder, before := newJSONEncoder(&object), byte('{')
	for _, field := range fields {
		object.WriteByte(before)
		_ = encoder.Encode(field.Name) // any string can be encoded
		object.WriteByte(':')
		if err := encoder.Encode(cellJSON{newReadingJSON(field.Reading), boxJSON(field.Box)}); err != nil {
			return nil, err
		}
		before = ','
	}
	return append(object.Bytes(), '}'), nil
}
