package glyphgram

import (
	"image"
	"slices"

	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/strip"
	"github.com/glyphgram/glyphgram/internal/exact"
	"github.com/glyphgram/glyphgram/internal/grey"
	"github.com/glyphgram/glyphgram/layout"
)

// read reads a picture, and answers as the options say.
func (r *lineReader) read(img image.Image) Reading {
	defer r.finder.Release()
	reading, options := r.readPicture(img), r.model.options
	if isGuess(reading) {
		reading = Reading{Undecided: NoClass, Confidence: reading.Confidence, Ranking: reading.Ranking}
	}
	for i := range reading.Glyphs {
		reading.Glyphs[i].Box = reading.Glyphs[i].Box.Intersect(img.Bounds())
	}
	reading.holdTo(options.MinConfidence)
	if reading.Ranking = reading.Ranking[:min(options.Top, len(reading.Ranking))]; options.Top == 0 {
		reading.Ranking = nil
	}
	return reading
}

// sheetRows is the height from which a picture may be a sheet or a photo of one, and more than a field.
const sheetRows = 150

// readPicture reads a picture as a field. It is read again without its ruling, if it has any, where that gives
// no known class, or no likely text on a sheet.
func (r *lineReader) readPicture(img image.Image) Reading {
	reading := r.readField(img)
	if reading.Undecided == NoClass || !reading.isLikelyText() && img.Bounds().Dy() >= sheetRows {
		if cell, isRuled := new(layout.Finder).Unruled(img, r.model.options.Ink); isRuled {
			return r.readUnruled(cell)
		}
	}
	return r.reconsider(reading, img)
}

func (r *lineReader) readUnruled(cell layout.Cell) Reading {
	if cell.Picture == nil {
		return joinLines(nil)
	}
	if r.model.options.Ink == ink.Light {
		grey.Invert(cell.Picture, cell.Picture)
	}
	reading := r.reconsider(r.readField(cell.Picture), cell.Picture)
	if reading.isBlank() {
		return Reading{Undecided: NoClass} // since there is a stroke, and no ruling
	}
	reading.moveTo(cell)
	return reading
}

// reconsider lets the glyph part classify a picture that may be of one glyph.
func (r *lineReader) reconsider(reading Reading, img image.Image) Reading {
	if r.second == nil || !mayBeOneGlyph(reading, img.Bounds().Size()) {
		return reading
	}
	return r.second.reconsider(reading, img, r.fits)
}

// readField reads the lines that the finder sees, or all of the picture as one if it may have misjudged that.
func (r *lineReader) readField(img image.Image) Reading {
	bands := r.finder.Find(img)
	reading := r.readBands(bands)
	if len(bands) == 0 {
		return reading
	}
	// Half a glyph can look like a whole one, so a crop that may be tight has the benefit of the doubt.
	const benefit = 0.1
	band, mayBeTight := r.finder.Whole()
	// Bright specks can hide faint writing from the finder.
	mayBeHidden := reading.isBlank() && len(bands) == 1 && bands[0].Height < band.Height/2
	if mayBeTight || mayBeHidden {
		whole := r.readEitherPolarity(band)
		isLikelier := whole.isLikelyText() && (reading.Text == "" || whole.Confidence+benefit > reading.Confidence)
		if isLikelier || mayBeHidden && len(whole.Glyphs) > 1 {
			return whole
		}
	}
	return reading
}

func (r *lineReader) readBands(bands []strip.Band) Reading {
	var lines []Reading
	for _, band := range bands {
		lines = append(lines, r.readBand(band)...)
	}
	// Blank lines count only if there are no others.
	if slices.ContainsFunc(lines, func(line Reading) bool { return !line.isBlank() }) {
		return joinLines(slices.DeleteFunc(lines, Reading.isBlank))
	}
	return joinLines(lines[:min(1, len(lines))])
}

// isGuess reports whether a reading is too unlikely, for its length, to be of text or of blank paper.
func isGuess(reading Reading) bool {
	const leastForBlank, leastForGlyph = 0.7, 0.58
	if reading.isBlank() {
		return reading.Confidence < leastForBlank
	}
	return reading.Undecided == "" && reading.Confidence < exact.Pow(leastForGlyph, float64(len(reading.Glyphs)+2))
}

// fits reports whether the options allow a class as a whole text.
func (r *lineReader) fits(class int) bool {
	return (r.allowed == nil || r.allowed[class]) && r.automaton.AcceptsAlone(class)
}

// readBand returns the lines of a band: itself, its parts, or none if it is a stray mark.
func (r *lineReader) readBand(band strip.Band) []Reading {
	// A band with less than this share of the main line's writing must be plainly a line.
	const slight = 0.3
	whole := r.readEitherPolarity(band)
	if whole.isLikelyText() {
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
	if reading.Undecided == NoClass || light && (reading.isBlank() || reading.Confidence < likely) {
		// Most ink is dark, so that needs less proof.
		if negative := r.readLine(band, !light); negative.Text != "" && (negative.Confidence >= likely || light && negative.Confidence > reading.Confidence) {
			return negative
		}
	}
	return reading
}
