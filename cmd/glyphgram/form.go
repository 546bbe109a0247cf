package main

import (
	"fmt"
	"image"
	"os"

	"github.com/spf13/cobra"

	"github.com/glyphgram/glyphgram"
)

// formFlags name a blank form and its fields file.
type formFlags struct{ blank, fields string }

func (f *formFlags) register(cmd *cobra.Command) {
	pathFlag(cmd, &f.blank, "form", "", "take each page as a filled-in copy of this `BLANK` form")
	pathFlag(cmd, &f.fields, "fields", "", "a CSV `FILE` that lists the form's fields (default: all its boxes)")
}

// open returns the blank, and the fields if there is a file of them.
func (f *formFlags) open() (blank image.Image, fields []glyphgram.Field, err error) {
	if f.fields != "" {
		if fields, err = glyphgram.LoadFields(f.fields); err != nil {
			return nil, nil, &glyphgram.SettingsError{Err: err}
		}
	}
	if f.blank == stdin {
		blank, err = glyphgram.OpenReader(os.Stdin)
		return blank, fields, f.blame(err)
	}
	blank, err = glyphgram.Open(f.blank)
	return blank, fields, err
}

// load returns the form, or nil if none is named. The batch then passes over its two files in a folder.
func (f *formFlags) load(b *batch, model *glyphgram.Model) (*glyphgram.Form, error) {
	switch flags := b.command.Flags(); {
	case f.blank == "" && f.fields != "":
		return nil, usageErrorf("--fields applies only with --form")
	case f.blank == "":
		return nil, nil
	case flags.Changed("table") || flags.Changed("grid"):
		return nil, usageErrorf("--form goes with neither --table nor --grid")
	}
	blank, fields, err := f.open()
	if err != nil {
		return nil, err
	}
	if b.reading.Exclude = append(b.reading.Exclude, f.blank); f.fields != "" {
		b.reading.Exclude = append(b.reading.Exclude, f.fields)
	}
	form, err := glyphgram.NewForm(blank, glyphgram.FormOptions{Fields: fields, Model: model})
	return form, f.blame(err)
}

// blame puts the name of the file at fault before an error, unless that is nil.
func (f *formFlags) blame(err error) error {
	switch {
	case err == nil:
		return nil
	case glyphgram.IsRefusal(err) && f.fields != "":
		return fmt.Errorf("%s: %w", f.fields, err)
	}
	return fmt.Errorf("%s: %w", f.blank, err)
}
