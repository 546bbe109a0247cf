package glyphgram

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/strip"
)

// read finds the lines of a picture, reads them, and answers as the options say.
func (r *lineReader) read(img image.Image) Reading {
	defer r.finder.Release()
	var lines []Reading
	for _, band := range r.finder.Find(img) {
		lines = append(lines, r.readBand(band)...)
	}
	// Blank lines count only if there are no others.
	isBlank := func(line Reading) bool { return line.Text == "" && line.Undecided == "" }
	if len(lines) > 0 && !slices.ContainsFunc(lines, func(line Reading) bool { return !isBlank(line) }) {
		lines = lines[:1]
	} else {
		lines = slices.DeleteFunc(lines, isBlank)
	}
	reading, options := joinLines(lines), r.model.options
	for i := range reading.Glyphs {
		reading.Glyphs[i].Box = reading.Glyphs[i].Box.Intersect(img.Bounds())
	}
	if reading.Undecided == "" && reading.Confidence < options.MinConfidence {
		reading.Text, reading.Glyphs, reading.Undecided = "", nil, LowConfidence
	}
	if reading.Ranking = reading.Ranking[:min(options.Top, len(reading.Ranking))]; options.Top == 0 {
		reading.Ranking = nil
	}
	return reading
}

// likely is the confidence from which a way of looking at a picture needs no rival.
const likely = 0.6

// readBand returns the lines of a band: itself, its parts, or none if it is a stray mark.
func (r *lineReader) readBand(band strip.Band) []Reading {
	// A band with less than this share of the main line's writing must be plainly a line.
	const slight = 0.3
	whole := r.readEitherPolarity(band)
	if whole.Text != "" && whole.Confidence >= likely {
		return []Reading{whole}
	}
	var parts []Reading
	for _, part := range band.Parts {
		parts = append(parts, r.readBand(part)...)
	}
	switch divided := joinLines(parts); {
	case divided.Text != "" && (whole.Text == "" || divided.Confidence > whole.Confidence), divided.Undecided == NoFit && whole.Text == "":
		return parts
	case band.Weight < slight && whole.Undecided != NoFit:
		return nil
	}
	return []Reading{whole}
}

// readEitherPolarity tries the negative of a band that reads badly, unless the ink's shade is given.
func (r *lineReader) readEitherPolarity(band strip.Band) Reading {
	if given := r.model.options.Ink; given == ink.Dark || given == ink.Light {
		return r.readLine(band, given == ink.Light)
	}
	light := r.finder.IsLight(band)
	reading := r.readLine(band, light)
	if reading.Undecided == NoClass || light && reading.Confidence < likely {
		// Most ink is dark, so that needs less proof.
		if negative := r.readLine(band, !light); negative.Text != "" && (negative.Confidence >= likely || light && negative.Confidence > reading.Confidence) {
			return negative
		}
	}
	return reading
}
